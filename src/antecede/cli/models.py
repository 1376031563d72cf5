"""`antecede models`."""

from types import ModuleType
from typing import Annotated

import typer

from antecede.cli import options
from antecede.cli.tables import print_tables
from antecede.cli.terminal import say
from antecede.evaluation.tables import Table
from antecede.models import cache
from antecede.models.catalogue import NAMES, PARTS, model_folder
from antecede.models.manifest import Manifest

models = typer.Typer()


@models.callback(invoke_without_command=True)
def _list(context: typer.Context) -> None:
    """List the models, with their sizes, licences and scores."""
    if context.invoked_subcommand:
        return
    rows, scores = [], []
    for name in (*NAMES, *PARTS):
        folder = model_folder(name)
        manifest = Manifest.load(folder)
        size = sum(file.stat().st_size for file in folder.iterdir())
        is_ready = manifest.encoder.bundled or _graphs(manifest).is_ready(manifest.encoder)
        state = "ready" if is_ready else "499 MB to download"
        rows.append((name, f"{size / 1e6:.1f} MB", manifest.licence, state))
        scores += [(name, data, f"{100 * f1:.1f}") for data, f1 in manifest.dev_scores.items()]
    print_tables(
        [
            Table("model", ("size", "licence", "encoder"), rows),
            Table("model", ("development set", "score"), scores),
        ]
    )


@models.command()
def download(
    name: Annotated[str | None, typer.Argument(help="A model.", show_default="all")] = None,
    encoder: options.EncoderFolder = None,
) -> None:
    """Fetch what a model needs in order to work offline."""
    for model in [name] if name else (*NAMES, *PARTS):
        folder = model_folder(model)
        manifest = Manifest.load(folder)
        if not manifest.encoder.bundled:
            folder = _graphs(manifest).make_ready(manifest.encoder, encoder)
        say(f"{model} is ready to work offline. Its encoder is in {folder}.")


def _graphs(manifest: Manifest) -> ModuleType:
    """The module that builds the model's graphs in the cache."""
    from antecede.models import adapted, masked

    return {"choose": masked, "accurate": adapted}.get(manifest.method, cache)

"""`antecede models`."""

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
    from antecede.models import masked

    rows, scores = [], []
    for name in (*NAMES, *PARTS):
        folder = model_folder(name)
        manifest = Manifest.load(folder)
        size = sum(file.stat().st_size for file in folder.iterdir())
        is_ready = masked.is_ready if manifest.method == "choose" else cache.is_ready
        state = "ready" if is_ready(manifest.encoder) else "499 MB to download"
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
    from antecede.models import masked

    for model in [name] if name else (*NAMES, *PARTS):
        manifest = Manifest.load(model_folder(model))
        make_ready = masked.make_ready if manifest.method == "choose" else cache.encoder_folder
        folder = make_ready(manifest.encoder, encoder)
        say(f"{model} is ready to work offline. Its encoder is in {folder}.")

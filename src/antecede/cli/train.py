"""`antecede train`."""

import shlex
import sys
from enum import Enum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from antecede.cli import options
from antecede.cli.terminal import progress_bar, say
from antecede.core.errors import AntecedeError
from antecede.core.resolver import SCHEMES, Scheme
from antecede.models.catalogue import DEFAULT, PARTS
from antecede.models.manifest import Manifest
from antecede.resolvers.threads import thread_count


class Objective(str, Enum):
    rank = "rank"
    pair = "pair"


def train(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="[SCHEME=]PATH...",
            help="Gold files or folders. An epoch has all of the first, and a share of the rest.",
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model folder to write.")],
    dev: Annotated[
        list[str] | None,
        typer.Option(metavar="[SCHEME=]PATH", help="Gold data to score after each epoch."),
    ] = None,
    model: Annotated[str, typer.Option("--model", "-m", help="The model to start from.")] = DEFAULT,
    from_scratch: Annotated[
        bool, typer.Option("--from-scratch", help="Do not start from the model's weights.")
    ] = False,
    scheme: options.Scheme = options.SchemeChoice.ontonotes,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the data.")] = 8,
    learning_rate: Annotated[
        float | None, typer.Option(min=0, max=1, show_default="the method's own")
    ] = None,
    objective: Annotated[
        Objective | None,
        typer.Option(help="feedforward: rank candidates, or classify pairs.", show_default="rank"),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31)] = 0,
    device: Annotated[
        options.DeviceChoice | None, typer.Option(show_default="cuda where there is one")
    ] = None,
    threads: options.Threads = None,
    encoder: Annotated[
        str | None,
        typer.Option(
            metavar="NAME_OR_FOLDER",
            help="A folder with roberta-base's files. For span from scratch, any BERT or RoBERTa.",
        ),
    ] = None,
) -> None:
    """Adapt a model to your gold data, or train a new one. Run it again to resume."""
    if not find_spec("torch"):
        raise AntecedeError(
            "Training needs PyTorch. Install the train extra: in a checkout, "
            "pip install '.[train]'."
        )
    from antecede.training import run
    from antecede.training.corpus import Source
    from antecede.training.course import Settings

    settings = Settings(
        sources=[Source(*_with_scheme(path, scheme.scheme)) for path in paths],
        dev=[Source(*_with_scheme(path, scheme.scheme)) for path in dev or []],
        model=model,
        from_scratch=from_scratch,
        epochs=epochs,
        rate=learning_rate or None,
        seed=seed,
        encoder=encoder,
        objective=objective.value if objective else None,
    )
    statuses = run.train(
        settings,
        output,
        command=shlex.join(["antecede", *sys.argv[1:]]),
        device=device.value if device else None,
        threads=thread_count(threads),
    )
    with progress_bar() as bar:
        task = bar.add_task("Reading", total=None)
        for status in statuses:
            line = status.stage + ("" if status.loss is None else f", loss {status.loss:.3f}")
            bar.update(task, description=line, completed=status.done, total=status.total)
            if status.scores is not None:
                say(line + "".join(f", {k} {100 * v:.1f}" for k, v in status.scores.items()))
    option = PARTS.get(Manifest.load(output).method, "-m")
    say(f"Wrote {output}. Use it with {option} {shlex.quote(str(output))}.")


def _with_scheme(argument: str, default: Scheme) -> tuple[Path, Scheme]:
    for scheme in SCHEMES:
        if argument.startswith(f"{scheme}="):
            return Path(argument.removeprefix(f"{scheme}=")).expanduser(), scheme
    return Path(argument), default

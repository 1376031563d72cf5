"""`antecede pretrain`."""

import shlex
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from antecede.cli import options
from antecede.cli.inputs import Inputs
from antecede.cli.terminal import progress_bar, say
from antecede.core.document import Document
from antecede.core.errors import AntecedeError
from antecede.resolvers.threads import thread_count


def pretrain(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files or folders of unlabelled text.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The encoder folder to write.")],
    encoder: Annotated[
        str | None,
        typer.Option(
            metavar="NAME_OR_FOLDER",
            help="The BERT or RoBERTa to start from.",
            show_default="roberta-base",
        ),
    ] = None,
    format: options.From = None,
    words: Annotated[
        int | None, typer.Option(min=1, help="The size of a random sample.", show_default="all")
    ] = None,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the text.")] = 1,
    layers: Annotated[int, typer.Option(min=0, help="How many top layers change.")] = 2,
    learning_rate: Annotated[float, typer.Option(min=0, max=1)] = 0.0005,
    seed: Annotated[int, typer.Option(min=0, max=2**31)] = 0,
    device: Annotated[
        options.DeviceChoice | None, typer.Option(show_default="cuda where there is one")
    ] = None,
    threads: options.Threads = None,
) -> None:
    """Adapt an encoder to your unlabelled text, by masking spans. Run it again to resume."""
    inputs = Inputs(paths, format)
    if not find_spec("torch"):
        raise AntecedeError(
            "Pretraining needs PyTorch. Install the train extra: in a checkout, "
            "pip install '.[train]'."
        )
    from antecede.training.pretraining import run

    statuses = run.pretrain(
        _documents(inputs),
        run.Settings(encoder, words, epochs, layers, learning_rate, seed),
        output,
        device=device.value if device else None,
        threads=thread_count(threads),
    )
    with progress_bar() as bar:
        task = bar.add_task("Reading", total=None)
        for status in statuses:
            bar.update(task, description=status.stage, completed=status.done, total=status.total)
            if status.scores:
                losses = ", ".join(f"{name} {loss:.3f}" for name, loss in status.scores.items())
                say(f"{status.stage}, held-out loss: {losses}")
    use = f"antecede train -m span --encoder {shlex.quote(str(output))}"
    say(f"Wrote {output}. Use it with `{use}`.")


def _documents(inputs: Inputs) -> Iterator[Document]:
    for record in inputs.records():
        if not isinstance(record, Document):
            raise AntecedeError(str(record))
        yield record

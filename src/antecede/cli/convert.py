"""`antecede convert`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from antecede.cli.options import From
from antecede.core.errors import AntecedeError
from antecede.files import serialise, write
from antecede.formats import detection
from antecede.formats.files import results


def convert(
    source: Annotated[
        str, typer.Argument(metavar="IN", help="A file, a folder, or - for standard input.")
    ],
    target: Annotated[str, typer.Argument(metavar="OUT", help="A file, or - for standard output.")],
    from_: From = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help="The output's format.", show_default="extension"),
    ] = None,
) -> None:
    """Convert between formats.

    Reads and writes text, json, jsonl, conll, conllu and clusters. Reads gap, winobias and trees.
    Writes html.
    """
    try:
        if from_ is not None:
            detection.checked(from_)
        piped = target in ("-", "/dev/stdout")
        format = detection.for_output(Path(target), to or ("jsonl" if piped else None))
    except AntecedeError as error:
        raise typer.BadParameter(str(error)) from None
    if target == "-":
        sys.stdout.buffer.writelines(map(str.encode, serialise(results(source, from_), format)))
        sys.stdout.buffer.flush()
    else:
        write(results(source, from_), target, format)

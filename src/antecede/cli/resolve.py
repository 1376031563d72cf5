"""`antecede resolve`."""

import os
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from antecede.api import load
from antecede.cli import options
from antecede.cli.known import read_known
from antecede.cli.render import render
from antecede.cli.terminal import DocumentProgress, say
from antecede.core.document import Document
from antecede.core.errors import AntecedeError
from antecede.files import serialise
from antecede.formats import detection
from antecede.formats.atomic import write_pieces
from antecede.formats.files import BadRecord, documents
from antecede.models.catalogue import DEFAULT


def resolve(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH...]", help="Files or folders. With none, standard input."),
    ] = None,
    model: options.Model = DEFAULT,
    from_: options.From = None,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="FORMAT",
            help="The output's format.",
            show_default="extension; text on a terminal, jsonl in a pipe",
        ),
    ] = None,
    output: options.Output = None,
    singletons: options.Singletons = options.SingletonsChoice.drop,
    scheme: options.Scheme = options.SchemeChoice.ontonotes,
    threshold: options.Threshold = 0,
    known: options.Known = None,
    device: options.Device = options.DeviceChoice.cpu,
    threads: options.Threads = None,
    encoder: options.EncoderFolder = None,
) -> None:
    """Find the entities in texts."""
    try:
        if from_ is not None:
            detection.checked(from_)
        if output:
            format = detection.for_output(output, to)
        else:
            format = detection.checked(
                to or ("text" if sys.stdout.isatty() else "jsonl"), detection.WRITABLE
            )
    except AntecedeError as error:
        raise typer.BadParameter(str(error)) from None
    if not paths and sys.stdin.isatty():
        say("Type or paste a text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    entities = read_known(known)
    resolver = load(model, device=device.value, threads=threads, encoder=encoder)
    results = resolver.pipe(
        _documents(paths or ["-"], from_),
        singletons=singletons.value,
        scheme=scheme.scheme,
        threshold=threshold,
        known=entities,
        progress=DocumentProgress(),
    )
    if format == "text":
        colour = not output and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        pieces: Iterator[str] = ("".join(render(result, colour)) for result in results)
    else:
        pieces = serialise(results, format)
    if output:
        write_pieces(pieces, output)
        return
    for piece in pieces:
        sys.stdout.buffer.write(piece.encode())
        sys.stdout.buffer.flush()


def _documents(paths: list[str], format: str | None) -> Iterator[Document]:
    for path in paths:
        for document in documents(path, format):
            if isinstance(document, BadRecord):
                raise AntecedeError(str(document))
            yield document

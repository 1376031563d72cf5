"""The `antecede` command: its table of commands, and how faults reach the user."""

from __future__ import annotations

import os
import sys
import warnings
from importlib.metadata import version
from typing import Annotated

import typer

from antecede.cli.ask import ask
from antecede.cli.choose import choose
from antecede.cli.convert import convert
from antecede.cli.evaluate import evaluate
from antecede.cli.models import models
from antecede.cli.pretrain import pretrain
from antecede.cli.resolve import resolve
from antecede.cli.rewrite import rewrite
from antecede.cli.score import score
from antecede.cli.serve import serve
from antecede.cli.terminal import say
from antecede.cli.train import train
from antecede.core.errors import AntecedeError, AntecedeWarning

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (resolve, rewrite, ask, choose, serve, score, evaluate, convert, train, pretrain):
    app.command()(command)
app.add_typer(models, name="models")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"antecede {version('antecede')}")
        raise typer.Exit


@app.callback()
def _antecede(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Find the mentions in English text, and say which refer to the same thing."""


def main() -> None:
    warnings.simplefilter("default", AntecedeWarning)
    warnings.showwarning = lambda message, *_, **__: say(f"warning: {message}")
    try:
        app(prog_name="antecede")
    except AntecedeError as error:
        say(f"error: {error}")
        sys.exit(1)
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        say(f"error: {place}{error.strerror or error}.")
        sys.exit(1)

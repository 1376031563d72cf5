"""`antecede choose`."""

import json
import re
from dataclasses import asdict
from typing import Annotated

import typer

from antecede import choosing
from antecede.cli import options
from antecede.cli.tables import print_tables
from antecede.evaluation.tables import Table

_WORDS_SHOWN = 6


def choose(
    text: Annotated[str, typer.Argument(help="A sentence or a passage.")],
    candidates: Annotated[
        list[str],
        typer.Option("--option", metavar="PHRASE", help="What it may mean. Give two or more."),
    ],
    pronoun: Annotated[
        str, typer.Option(metavar="WORD", help="The pronoun, or _ for a blank in the text.")
    ] = "_",
    occurrence: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="Which one, if the text has the pronoun several times.",
            show_default="the first after the options",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the choice as JSON.")] = False,
    model: options.Model = "choose",
    device: options.Device = options.DeviceChoice.cpu,
    threads: Annotated[int | None, typer.Option(min=1, hidden=True)] = None,
    encoder: options.EncoderFolder = None,
) -> None:
    """Say which option a pronoun stands for, as in a Winograd schema."""
    del threads  # Every command takes it, but one question is one thread's work.
    with options.usage_errors():
        span = choosing.find_pronoun(
            text, pronoun, choosing.checked_options(candidates), occurrence
        )
    found = choosing.choose(
        text, span, candidates, model=model, device=device.value, encoder=encoder
    )
    if as_json:
        print(json.dumps(asdict(found)))
        return
    rows = [
        (option, f"{probability:.2f}", "chosen" if place == found.choice else "")
        for place, (option, probability) in enumerate(
            zip(candidates, found.probabilities, strict=True)
        )
    ]
    print_tables([Table("option", ("probability", ""), rows, _in_context(text, *span))])


def _in_context(text: str, start: int, end: int) -> str:
    """Shows which pronoun was taken."""
    before, after = re.split(r"\s+", text[:start]), re.split(r"\s+", text[end:])
    left = ["..."] * (len(before) > _WORDS_SHOWN) + before[-_WORDS_SHOWN:]
    right = after[:_WORDS_SHOWN] + ["..."] * (len(after) > _WORDS_SHOWN)
    return f"{' '.join(left)}[{text[start:end]}]{' '.join(right)}"

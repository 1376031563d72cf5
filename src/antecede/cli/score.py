"""`antecede score`."""

import json
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from antecede.cli import options
from antecede.cli.tables import print_tables
from antecede.evaluation.comparison import comparison, comparison_tables
from antecede.evaluation.scoring import annotated


class MatchChoice(str, Enum):
    exact = "exact"
    head = "head"
    partial = "partial"


def score(
    key: Annotated[Path, typer.Argument(help="The gold file or folder.")],
    response: Annotated[Path, typer.Argument(help="A system's file or folder.")],
    match: Annotated[
        MatchChoice, typer.Option(help="When two mentions are the same.")
    ] = MatchChoice.exact,
    singletons: options.Singletons = options.SingletonsChoice.keep,
    intervals: Annotated[
        bool, typer.Option("--intervals", help="Add a 95% bootstrap interval to each F1.")
    ] = False,
    against: Annotated[
        Path | None, typer.Option(help="A second response, to compare in a paired test.")
    ] = None,
    by_document: Annotated[
        bool, typer.Option("--by-document", help="Add the scores of each document.")
    ] = False,
    source_format: options.From = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print fractions as JSON.")] = False,
) -> None:
    """Score a response against a key: MUC, B-cubed, CEAF, BLANC, LEA and the CoNLL mean."""
    record = comparison(
        annotated(key, "key", source_format),
        annotated(response, "response", source_format),
        match=match.value,
        singletons=singletons.value,
        intervals=intervals,
        against=annotated(against, "second response", source_format) if against else None,
        by_document=by_document,
    )
    if as_json:
        print(json.dumps(record))
    else:
        print_tables(comparison_tables(record))

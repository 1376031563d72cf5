"""A response's scores with their intervals, a paired test and a breakdown by document."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from antecede.core.errors import AntecedeError
from antecede.core.resolver import Singletons
from antecede.core.result import Result
from antecede.evaluation.scoring import score
from antecede.evaluation.tables import Table, percent
from antecede.metrics.matching import Match
from antecede.metrics.scores import METRICS, Scores, pooled_scores

Record = dict[str, Any]

_TITLES = METRICS | {"conll": "CoNLL"}
_BY_DOCUMENT = ("muc", "bcub", "ceafe", "lea", "mentions", "conll")


def comparison(
    key: Sequence[Result],
    response: Sequence[Result],
    *,
    match: Match,
    singletons: Singletons,
    intervals: bool,
    against: Sequence[Result] | None,
    by_document: bool,
) -> Record:
    """What `antecede score --json` prints."""
    if (intervals or against is not None) and len(key) < 2:
        raise AntecedeError(
            f"Intervals and paired tests resample documents, and the key has {len(key)}. "
            "Score two or more documents, or leave out --intervals and --against."
        )
    scores = score(key, response, match=match, singletons=singletons)
    record = scores.to_dict()
    if intervals:
        from antecede.metrics import resampling

        record["intervals"] = resampling.intervals(scores._tallies)
    if against is not None:
        from antecede.metrics import resampling

        try:
            other = score(key, against, match=match, singletons=singletons)
        except AntecedeError as error:
            raise AntecedeError(f"The second response does not fit the key. {error}") from None
        record["against"] = _unsigned(other)
        record["p_values"] = resampling.p_values(scores._tallies, other._tallies)
    if by_document:
        record["documents"] = [
            {"id": gold.id, **_unsigned(pooled_scores([tally]))}
            for gold, tally in zip(key, scores._tallies, strict=True)
        ]
    return record


def comparison_tables(record: Record) -> list[Table]:
    tables = [_documents(record["documents"])] if "documents" in record else []
    tables.append(_metrics(record))
    if "against" in record:
        tables.append(_paired_test(record))
    return tables


def _metrics(record: Record) -> Table:
    columns = ["Recall", "Precision", "F1"]
    rows = [[title, *map(percent, record[name].values())] for name, title in METRICS.items()]
    rows.append(["CoNLL", "", "", percent(record["conll"])])
    if "intervals" in record:
        columns.append("95% interval")
        for row, name in zip(rows, _TITLES, strict=True):
            row.append(" to ".join(map(percent, record["intervals"][name])))
    return Table("Metric", columns, rows, record["signature"])


def _paired_test(record: Record) -> Table:
    rows = []
    for name, title in _TITLES.items():
        ours, theirs, p = _f1(record, name), _f1(record["against"], name), record["p_values"][name]
        difference = f"{100 * (ours - theirs):+.2f}"
        rows.append([title, percent(ours), percent(theirs), difference, f"{p:.4f}"])
    return Table("Paired test of F1", ["Response", "Against", "Difference", "p"], rows)


def _documents(documents: Sequence[Record]) -> Table:
    rows = [
        [
            f"#{number}" if document["id"] is None else str(document["id"]),
            *(percent(_f1(document, name)) for name in _BY_DOCUMENT),
        ]
        for number, document in enumerate(documents, 1)
    ]
    return Table("F1 by document", [_TITLES[name] for name in _BY_DOCUMENT], rows)


def _f1(record: Record, name: str) -> float:
    return float(record[name] if name == "conll" else record[name]["f1"])


def _unsigned(scores: Scores) -> Record:
    return {name: value for name, value in scores.to_dict().items() if name != "signature"}

"""A result's explanations as JSON."""

from __future__ import annotations

from collections.abc import Iterator

from antecede.core.explanation import Candidate, Explanation
from antecede.core.result import Result
from antecede.formats.records import Record

MOST_CANDIDATES = 40


def explanations(result: Result) -> Iterator[Explanation]:
    """Those of the entities' mentions, and of every other mention that had a candidate."""
    kept = {(m.start, m.end) for entity in result.entities for m in entity.mentions}
    for span, explanation in result._explanations.items():
        if span in kept or explanation.candidates:
            yield explanation


def first_candidates(explanation: Explanation, count: int) -> list[Candidate]:
    """So many of them, and the chosen one wherever it stands."""
    return [
        candidate
        for place, candidate in enumerate(explanation.candidates)
        if place < count or candidate is explanation.chosen
    ]


def explanation_records(result: Result) -> list[Record]:
    return [
        {
            "mention": [each.start, each.end],
            "chosen": each.chosen and [each.chosen.start, each.chosen.end],
            "reason": each.reason,
            "margin": _rounded(each.margin),
            "no_antecedent": _rounded(each.no_antecedent),
            "scale": each.scale,
            "candidates": list(map(_candidate, first_candidates(each, MOST_CANDIDATES))),
        }
        for each in explanations(result)
    ]


def _candidate(candidate: Candidate) -> Record:
    return {
        "start": candidate.start,
        "end": candidate.end,
        "text": candidate.text,
        "score": _rounded(candidate.score),
        "parts": {name: _rounded(value) for name, value in candidate.parts.items()},
        "ruled_out": candidate.ruled_out,
    }


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)

"""GAP (Webster et al. 2018): a decision for each of two names, counted as its own scorer does."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from antecede.core.document import Span
from antecede.core.errors import AntecedeError
from antecede.core.result import Result
from antecede.evaluation.pairing import label, pair_documents
from antecede.formats.gap import GapRow
from antecede.metrics.counts import Counts, pool

_FEMININE = frozenset({"she", "her", "hers", "herself"})
# From the end of a name: the rest of that name, a possessive ending, and then what is owned.
_OWNS = re.compile(r"(?:(?:[ -][A-Z][\w.]*)* ?(?:['’]s\b|(?<=[sxz])['’](?!'))|(?<=['’]s))\W+\w")


@dataclass(frozen=True)
class GapScores:
    """Fractions from 0 to 1. `ratio` is feminine over masculine F1, and None if either is 0."""

    recall: float
    precision: float
    f1: float
    masculine_f1: float
    feminine_f1: float
    ratio: float | None


def score_gap(gold: Sequence[Result], predicted: Sequence[Result]) -> GapScores:
    """`gold` is a GAP file as read, and `predicted` has a result for each of its texts."""
    masculine: list[Counts] = []
    feminine: list[Counts] = []
    for index, (key, result) in enumerate(zip(gold, pair_documents(gold, predicted), strict=True)):
        row = key.document._source
        if not isinstance(row, GapRow):
            raise AntecedeError(f"Document {label(key, index)} is not a row of GAP's TSV.")
        if result.text != key.text:
            raise AntecedeError(
                f"Document {label(key, index)}: the response has another text. "
                "Make the response from the key's text."
            )
        gender = feminine if key.text[slice(*row.pronoun)].lower() in _FEMININE else masculine
        for name, answer in zip(row.names, row.answers, strict=True):
            linked = is_linked(result, row.pronoun, name)
            gender.append(Counts(linked and answer, answer, linked and answer, linked))
    overall = pool(masculine + feminine).score()
    his, hers = pool(masculine).score().f1, pool(feminine).score().f1
    ratio = hers / his if his and hers else None
    return GapScores(overall.recall, overall.precision, overall.f1, his, hers, ratio)


def is_linked(result: Result, pronoun: Span, name: Span) -> bool:
    """Whether another mention in the pronoun's entity lies inside the name, or holds the name
    other than as a possessor, and does not hold the pronoun."""
    for entity in result.entities:
        spans = [(mention.start, mention.end) for mention in entity.mentions]
        if pronoun in spans and any(
            not _holds(span, pronoun) and stands_for(result.text, span, name) for span in spans
        ):
            return True
    return False


def stands_for(text: str, mention: Span, name: Span) -> bool:
    """Whether a mention lies inside a name, or holds it other than as a possessor."""
    return _holds(name, mention) or (
        _holds(mention, name) and not _OWNS.match(text, name[1], mention[1])
    )


def _holds(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]

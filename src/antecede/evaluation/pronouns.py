"""Pronoun accuracy: how often a third-person pronoun's chosen antecedent is a right one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from antecede.core.document import Span
from antecede.core.result import Result

THIRD_PERSON = frozenset(
    {"he", "him", "his", "himself", "she", "her", "hers", "herself", "it", "its", "itself"}
    | {"they", "them", "their", "theirs", "themselves", "themself"}
)


def pronoun_accuracy(gold: Iterable[Result], predicted: Iterable[Result]) -> float | None:
    """Over gold third-person pronouns that have an earlier mention, the share whose chosen
    antecedent has its head in an earlier mention of the gold entity. None if there are none.

    Each prediction is over the text of its gold document. No answer counts as wrong.
    """
    pairs = zip(gold, predicted, strict=True)
    verdicts = [right for pair in pairs for _, right in pronoun_verdicts(*pair)]
    return sum(verdicts) / len(verdicts) if verdicts else None


def pronoun_verdicts(gold: Result, predicted: Result) -> Iterator[tuple[Span, bool]]:
    """Each pronoun that `pronoun_accuracy` counts, and whether it is right."""
    heads = {(m.start, m.end): m._head for entity in predicted.entities for m in entity.mentions}
    antecedents = _antecedents(predicted)
    for entity in gold.entities:
        first = min((mention.start for mention in entity.mentions), default=0)
        for pronoun in entity.mentions:
            if pronoun.start == first or pronoun.text.lower() not in THIRD_PERSON:
                continue
            chosen = antecedents.get((pronoun.start, pronoun.end))
            head = chosen and (heads.get(chosen) or chosen)
            right = head is not None and any(
                start <= head[0] and head[1] <= end
                for mention in entity.mentions
                if mention.start < pronoun.start
                for start, end in mention._parts or [(mention.start, mention.end)]
            )
            yield (pronoun.start, pronoun.end), right


def _antecedents(result: Result) -> Mapping[Span, Span]:
    """A method that records no choices is taken to choose the entity's previous mention."""
    return result._antecedents or {
        (later.start, later.end): (earlier.start, earlier.end)
        for entity in result.entities
        for earlier, later in pairwise(entity.mentions)
    }

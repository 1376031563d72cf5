"""Where two models part ways."""

from __future__ import annotations

from antecede.core.document import Span
from antecede.core.result import Result
from antecede.evaluation.pronouns import THIRD_PERSON


class _Links:
    """A result's links by head word, since models differ on where a mention ends."""

    def __init__(self, result: Result) -> None:
        self.spans: dict[Span, Span] = {}
        self.entities: dict[Span, int] = {}
        self._heads: dict[Span, Span] = {}
        for number, entity in enumerate(result.entities):
            for mention in entity.mentions:
                span = mention.start, mention.end
                head = self._heads[span] = mention._head or span
                self.spans[head] = span
                self.entities[head] = self.entities[span] = number
        self.antecedents = {self._head(span): to for span, to in result._antecedents.items()}

    def _head(self, span: Span) -> Span:
        return self._heads.get(span, span)

    def is_borne_out(self, head: Span, other: _Links) -> bool:
        """Whether the other model has this mention and our antecedent in one entity."""
        to = self.antecedents[head]
        return other.entities.get(head, -1) in map(other.entities.get, (to, self._head(to)))


def disagreements(one: Result, other: Result, pronouns_only: bool) -> list[list[Span]]:
    """The mentions at which the entities split, each as the first and second model bound it.

    Links to two mentions of one entity agree, so a wrong turn is marked once, where it was taken.
    """
    ours, theirs = _Links(one), _Links(other)
    found = []
    for head in sorted({*ours.antecedents, *theirs.antecedents}):
        spans = [a.spans.get(head) or b.spans.get(head, head) for a, b in _both_ways(ours, theirs)]
        if pronouns_only and one.text[slice(*spans[0])].lower() not in THIRD_PERSON:
            continue
        if not any(
            head in a.antecedents and a.is_borne_out(head, b) for a, b in _both_ways(ours, theirs)
        ):
            found.append(spans)
    return found


def _both_ways(one: _Links, other: _Links) -> list[tuple[_Links, _Links]]:
    return [(one, other), (other, one)]

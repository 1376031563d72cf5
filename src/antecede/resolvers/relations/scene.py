"""The mentions of a result, and the links that the head finds among them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from itertools import count

import numpy as np

from antecede.core.document import Span
from antecede.core.result import Link, Result
from antecede.encoding.mentions import Column
from antecede.encoding.relations import BESIDE, Roster
from antecede.encoding.text import Floats, Text
from antecede.resolvers.cast import LIKELY
from antecede.resolvers.relations.head import Head, Notes, Weighed
from antecede.resolvers.relations.identity import span_of
from antecede.resolvers.scored import ScoredMention

# The least probability of each link, chosen on dev.
_BESIDE, _SPLIT, _LEAST_MEMBER, _BRIDGING = 0.5, 0.5, 0.25, 0.25


class Scene:
    """`spare` mentions join in where the result has none with their head or span. They are those
    that a scheme folds into another mention, or does not mark."""

    def __init__(
        self,
        head: Head,
        notes: Notes,
        text: Text,
        result: Result,
        spare: Iterable[ScoredMention] = (),
        dummies: Set[Span] = frozenset(),
    ) -> None:
        self._head, self._notes = head, notes
        document = text.document
        rows: dict[Span, tuple[int, int]] = {}
        self._types = {span_of(m): each.type for each in result.entities for m in each.mentions}
        for number, entity in enumerate(result.entities):
            for mention in entity.mentions:
                span = span_of(mention)
                rows[span] = document._token_span(*(mention._head or span))[0], number
        heads, numbers = {word for word, _ in rows.values()}, count(len(result.entities))
        for found in spare:
            if found.probability > LIKELY and found.head not in heads:
                rows.setdefault(found.span, (found.head, next(numbers)))
                heads.add(found.head)
        self.spans = sorted(rows.keys() - dummies, key=lambda span: (rows[span][0], span))
        tokens = (document._token_span(*span) for span in self.spans)
        self._roster = Roster(
            text,
            [(rows[span][0], a, b - 1) for span, (a, b) in zip(self.spans, tokens, strict=True)],
            [rows[span][1] for span in self.spans],
        )

    def links(self) -> Iterator[Link]:
        """At most one for each mention."""
        taken = set()
        for weighed in self._head.beside(self._notes, self._roster):
            if link := self._beside(weighed):
                taken.add(weighed.anaphor)
                yield link
        for weighed in self._head.across(self._notes, self._roster, self._roster.dependents()):
            if weighed.anaphor in taken:
                continue
            if link := self._split(weighed):
                yield link
            elif self._roster.sizes[weighed.anaphor] == 1:
                link = self._bridge(weighed)
                if (link.confidence or 0) >= _BRIDGING:
                    yield link

    def best_bridges(self, anaphors: Set[Span]) -> Iterator[Link]:
        """What each of these mentions would depend on, if it were a bridging anaphor."""
        numbers = np.flatnonzero([span in anaphors for span in self.spans])
        return map(self._bridge, self._head.across(self._notes, self._roster, numbers))

    def _beside(self, weighed: Weighed) -> Link | None:
        chances = _chances(weighed.scores.ravel(), weighed.own[0])
        row, kind = divmod(int(chances.argmax()), len(BESIDE))
        chance = float(chances.max())
        return self._link(weighed, [row], BESIDE[kind], chance) if chance >= _BESIDE else None

    def _bridge(self, weighed: Weighed) -> Link:
        chances = _chances(weighed.scores[:, 0] + weighed.scores[:, 2], weighed.own[0])
        return self._link(weighed, [int(chances.argmax())], "bridging", float(chances.max()))

    def _split(self, weighed: Weighed) -> Link | None:
        chance = float(_sigmoid(weighed.own[1]))
        if chance < _SPLIT:
            return None
        table, members = self._roster.table, _sigmoid(weighed.scores[:, 1])
        # A phrase that holds the anaphor is not part of what it stands for.
        members[
            table[weighed.candidates[:, 0], Column.LAST] >= table[weighed.anaphor, Column.HEAD]
        ] = 0
        rows = np.argsort(-members, kind="stable")[: max(2, (members > 0.5).sum())]
        # Beyond the best two, a member must be the same type of thing as both.
        types = [self._types.get(self.spans[number]) for number in weighed.candidates[rows, 0]]
        rows = rows[[place < 2 or {kind} == set(types[:2]) for place, kind in enumerate(types)]]
        if len(rows) < 2 or members[rows[-1]] < _LEAST_MEMBER:
            return None
        chance *= float(members[rows].mean())
        return self._link(weighed, rows.tolist(), "split", chance) if chance >= _SPLIT else None

    def _link(self, weighed: Weighed, rows: list[int], relation: str, chance: float) -> Link:
        antecedents = sorted(self.spans[number] for number in weighed.candidates[rows, 1])
        return Link(self.spans[weighed.anaphor], tuple(antecedents), relation, chance)


def _chances(scores: Floats, none: float) -> Floats:
    chances: Floats = np.exp(scores - np.logaddexp.reduce(scores, initial=none))
    return chances


def _sigmoid(logits: Floats) -> Floats:
    chances: Floats = np.exp(-np.logaddexp(0, -logits))
    return chances

"""From the spans that a network picks in a window, or that the caller gave, to mentions."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from antecede.core.document import Span, Syntax
from antecede.encoding.mentions import mention_table
from antecede.encoding.text import Floats, Ints, Text
from antecede.encoding.windows import Window
from antecede.resolvers.scored import ScoredMention

CERTAIN = 6.0
"""The logit of a mention that the caller gave."""


@dataclass(frozen=True)
class Tagging:
    """A network's labels for each word of its input. `steps` lead to the word's governor."""

    tags: list[str]
    relations: list[str]
    types: list[str]
    steps: Ints

    @classmethod
    def of(cls, labels: dict[str, list[str]], scores: Sequence[Floats], steps: Ints) -> Tagging:
        tags, relations, types = (
            [labels[name][number] for number in own.argmax(axis=1).tolist()]
            for name, own in zip(("tag", "relation", "entity"), scores, strict=True)
        )
        return cls(tags, relations, types, steps)

    def syntax(self, offset: int = 0) -> Syntax:
        governors = np.where(self.steps == 0, -1, offset + np.arange(len(self.steps)) + self.steps)
        return Syntax(self.tags, self.relations, governors.tolist())


@dataclass(frozen=True)
class Proposals:
    """One window's mentions, in the order of their heads. `spans` has each one's head, first and
    last word in the window, and `logits` that it is a mention."""

    offset: int
    tagging: Tagging
    spans: Ints
    logits: Floats
    places: list[Span]

    @classmethod
    def found(
        cls, text: Text, window: Window, tagging: Tagging, spans: Ints, logits: Floats
    ) -> Proposals:
        edges = (spans[:, 1:] + window.first).tolist()
        places = [text.document._char_span(first, last + 1) for first, last in edges]
        return cls(window.first, tagging, spans, logits, places)

    @classmethod
    def given(
        cls,
        given: list[tuple[Span, Span]],
        window: Window,
        tagging: Tagging,
        pick_heads: Callable[[list[Span]], list[int]],
    ) -> Proposals:
        """The caller's mentions that start in the window."""
        offset = window.first
        own = given[slice(*(bisect_left(given, ((edge,),)) for edge in (offset, window.stop)))]
        spans = [(first - offset, min(stop, window.stop) - offset) for (first, stop), _ in own]
        rows = sorted(
            (head, first, stop - 1, place)
            for head, (first, stop), (_, place) in zip(pick_heads(spans), spans, own, strict=True)
        )
        words = np.array([row[:3] for row in rows], np.int64).reshape(-1, 3)
        logits = np.full(len(rows), CERTAIN, dtype=np.float32)
        return cls(offset, tagging, words, logits, [row[3] for row in rows])

    @property
    def syntax(self) -> Syntax:
        return self.tagging.syntax(self.offset)

    @property
    def mentions(self) -> list[ScoredMention]:
        chances = (1 / (1 + np.exp(-self.logits))).tolist()
        return [
            ScoredMention(
                head, first, last + 1, place, chance, self.tagging.types[head - self.offset]
            )
            for (head, first, last), place, chance in zip(
                (self.spans + self.offset).tolist(), self.places, chances, strict=True
            )
        ]

    def table(self, text: Text) -> Ints:
        spans = self.spans + self.offset
        return mention_table(text, spans, spans[:, 0] + self.tagging.steps[self.spans[:, 0]])

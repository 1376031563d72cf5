"""The span ranker that `end-to-end` and `span` share: score all spans, prune, and link."""

from __future__ import annotations

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from antecede.core.document import Span, Syntax
from antecede.core.resolver import Options
from antecede.core.result import Result
from antecede.encoding.mentions import GOVERNOR_REACH, mention_table
from antecede.encoding.spans import pick_heads, prune
from antecede.encoding.text import Floats, Ints, Text
from antecede.encoding.windows import Window
from antecede.resolvers.base import ModelResolver, Reading
from antecede.resolvers.linking import Passage, link_passages
from antecede.resolvers.results import build_result
from antecede.resolvers.scored import ScoredMention

_CERTAIN = 6.0


class SpanRankingResolver(ModelResolver[Passage]):
    _parts: ClassVar[tuple[str, ...]]

    @abstractmethod
    def _embed(self, text: Text, window: Window) -> Floats:
        """A vector for each word of the window."""

    def _open(self) -> None:
        self._words, self._spans, self._links = map(self._graph, ("words", "spans", "links"))

    def _resolve(self, reading: Reading, passages: Iterator[Passage], options: Options) -> Result:
        syntax, mentions = link_passages(self._links, passages)
        given = reading.given is not None
        return build_result(reading.text, syntax, mentions, options, given, self._parts)

    def _read(self, reading: Reading, window: Window, options: Options) -> Passage:
        text, offset = reading.text, window.first
        embedded, states, logits, attention, pointed, *tagged, agreement = self._words.run(
            vectors=self._embed(text, window), words=text.table[offset : window.stop]
        )
        tags, relations, types = (
            [self._manifest.labels[name][number] for number in scores.argmax(axis=1).tolist()]
            for name, scores in zip(("tag", "relation", "entity"), tagged, strict=True)
        )
        steps = pointed.argmax(axis=1) - GOVERNOR_REACH
        governors = np.arange(offset, window.stop) + steps
        if reading.given is None:
            spans = prune(logits, attention)
            logits = logits[spans[:, 1], spans[:, 2] - spans[:, 1]]
            places = [text.document._char_span(a, b + 1) for _, a, b in (spans + offset).tolist()]
        else:
            spans, places = _given_spans(reading.given, window, attention)
            logits = np.full(len(spans), _CERTAIN, dtype=np.float32)
        mentions = [
            ScoredMention(head, first, last + 1, place, chance, types[head - offset])
            for (head, first, last), place, chance in zip(
                (spans + offset).tolist(), places, (1 / (1 + np.exp(-logits))).tolist(), strict=True
            )
        ]
        anaphors = antecedents = states[:0]
        if mentions:
            anaphors, antecedents = self._spans.run(
                embedded=embedded,
                states=states,
                attention=attention,
                agreement=agreement,
                spans=spans,
                logits=logits,
            )
        syntax = Syntax(tags, relations, np.where(steps == 0, -1, governors).tolist())
        table = mention_table(text, spans + offset, governors[spans[:, 0]])
        return Passage(syntax, mentions, table, anaphors, antecedents)


def _given_spans(
    given: list[tuple[Span, Span]], window: Window, attention: Floats
) -> tuple[Ints, list[Span]]:
    """The caller's mentions that start in the window, in the order of their heads."""
    offset = window.first
    own = given[slice(*(bisect_left(given, ((edge,),)) for edge in (offset, window.stop)))]
    spans = [(first - offset, min(stop, window.stop) - offset) for (first, stop), _ in own]
    rows = sorted(
        (head, first, stop - 1, place)
        for head, (first, stop), (_, place) in zip(
            pick_heads(spans, attention), spans, own, strict=True
        )
    )
    return np.array([row[:3] for row in rows], np.int64).reshape(-1, 3), [row[3] for row in rows]

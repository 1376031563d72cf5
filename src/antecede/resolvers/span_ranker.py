"""The span ranker that `end-to-end` and `span` share: score all spans, prune, and link."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar

from antecede.core.resolver import Options
from antecede.core.result import Result
from antecede.encoding.mentions import GOVERNOR_REACH
from antecede.encoding.spans import pick_heads, prune
from antecede.encoding.text import Floats, Text
from antecede.encoding.windows import Window
from antecede.resolvers.base import ModelResolver, Reading
from antecede.resolvers.linking import Passage, link_passages
from antecede.resolvers.proposals import Proposals, Tagging
from antecede.resolvers.results import build_result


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
        text = reading.text
        embedded, states, logits, attention, pointed, *tagged, agreement = self._words.run(
            vectors=self._embed(text, window), words=text.table[window.first : window.stop]
        )
        tagging = Tagging.of(self._manifest.labels, tagged, pointed.argmax(axis=1) - GOVERNOR_REACH)
        if reading.given is None:
            spans = prune(logits, attention)
            logits = logits[spans[:, 1], spans[:, 2] - spans[:, 1]]
            found = Proposals.found(text, window, tagging, spans, logits)
        else:
            found = Proposals.given(
                reading.given, window, tagging, lambda given: pick_heads(given, attention)
            )
        anaphors = antecedents = states[:0]
        if found.places:
            anaphors, antecedents = self._spans.run(
                embedded=embedded,
                states=states,
                attention=attention,
                agreement=agreement,
                spans=found.spans,
                logits=found.logits,
            )
        return Passage(found.syntax, found.mentions, found.table(text), anaphors, antecedents)

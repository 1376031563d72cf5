"""The question method's reader: a word network, run on plain windows and on questions alike."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from antecede.core.document import Span, Syntax
from antecede.core.resolver import SCHEMES, Scheme
from antecede.encoding.encoder import Encoder
from antecede.encoding.mentions import LIKELY_HEAD, Pointers, mention_table
from antecede.encoding.questions import Question
from antecede.encoding.text import Floats, Ints, Text
from antecede.encoding.windows import Window
from antecede.models.runtime import Graph
from antecede.resolvers.base import Reading
from antecede.resolvers.scored import ScoredMention
from antecede.resolvers.word_level import _given_spans

CERTAIN = 6.0
"""The logit of a mention that the caller gave."""
# Anything can be asked about, and ONNX Runtime's sigmoid is 0 not far below this.
_LEAST = -8.0


@dataclass(frozen=True)
class Proposals:
    """One window's mentions, in the order of their heads, and the syntax of its words."""

    mentions: list[ScoredMention]
    syntax: Syntax


@dataclass(frozen=True)
class Words:
    """What the reader made of one input. `steps` lead from each word to its governor."""

    states: Floats
    logits: Floats
    pointers: Pointers
    steps: Ints
    tags: list[str]
    relations: list[str]
    types: list[str]
    agreement: Floats
    scheme: Ints

    def syntax(self, offset: int = 0) -> Syntax:
        governors = np.where(self.steps == 0, -1, offset + np.arange(len(self.steps)) + self.steps)
        return Syntax(self.tags, self.relations, governors.tolist())

    def spans(self, size: int, known: Sequence[Span] = ()) -> tuple[Ints, list[int]]:
        """The head, first and last word of each likely mention in the first `size` words, and
        the row of each `known` span, which takes the place of the one found at its head."""
        heads = self.pointers.heads(known, self.logits)
        spans = self.pointers.spans(np.union1d(self._likely(size), heads).astype(np.int64))
        rows: list[int] = np.searchsorted(spans[:, 0], heads).tolist()
        for row, (first, stop) in zip(rows, known, strict=True):
            spans[row, 1:] = first, stop - 1
        return spans, rows

    def _likely(self, size: int) -> Ints:
        return np.flatnonzero(self.logits[:size] > LIKELY_HEAD)

    def sheet(
        self, text: Text, question: Question, spans: Ints, asked: int
    ) -> dict[str, NDArray[Any]]:
        """The inputs of the answer network, for the candidates at `spans` in the passage."""
        heads = spans[:, 0]
        places = question.words[spans]
        marked = min(question.marked[0] + heads[asked] - question.asked[0], question.marked[1] - 1)
        return {
            "states": self.states[: question.size],
            "question": self.states[question.size :],
            "marked": np.array([max(marked, question.marked[0]) - question.size], np.int64),
            "spans": spans,
            "asked": np.array([asked], np.int64),
            "logits": self.logits[heads].clip(_LEAST),
            "agreement": self.agreement[heads],
            "table": mention_table(text, places, places[:, 0] + self.steps[heads]),
            "scheme": self.scheme,
        }


class Reader:
    def __init__(self, encoder: Encoder, graph: Graph, labels: Mapping[str, Sequence[str]]) -> None:
        self._encoder, self._graph, self._labels = encoder, graph, labels

    def read(self, window: Window, rows: Ints, scheme: Scheme) -> Words:
        """One pass of the encoder and the word network."""
        number = np.array([SCHEMES.index(scheme)], dtype=np.int64)
        states, logits, starts, ends, steps, *chances, agreement = self._graph.run(
            vectors=self._encoder.vectors(window), words=rows, scheme=number
        )
        tags, relations, types = (
            [self._labels[name][label] for label in chance.argmax(axis=1).tolist()]
            for name, chance in zip(("tag", "relation", "entity"), chances, strict=True)
        )
        pointers = Pointers(starts, ends)
        return Words(states, logits, pointers, steps, tags, relations, types, agreement, number)

    def propose(self, reading: Reading, window: Window, scheme: Scheme) -> Proposals:
        text, offset = reading.text, window.first
        words = self.read(window, text.table[offset : window.stop], scheme)
        if reading.given is None:
            spans, _ = words.spans(window.stop - offset)
            logits = words.logits[spans[:, 0]]
            places = [text.document._char_span(a, b + 1) for _, a, b in (spans + offset).tolist()]
        else:
            spans, places = _given_spans(reading.given, window, words.pointers, words.logits)
            logits = np.full(len(spans), CERTAIN, dtype=np.float32)
        mentions = [
            ScoredMention(head, first, last + 1, place, chance, words.types[head - offset])
            for (head, first, last), place, chance in zip(
                (spans + offset).tolist(), places, (1 / (1 + np.exp(-logits))).tolist(), strict=True
            )
        ]
        return Proposals(mentions, words.syntax(offset))

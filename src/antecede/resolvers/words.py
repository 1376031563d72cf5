"""Runs the word network, which `word-level` and `question` share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from antecede.core.document import Span
from antecede.core.resolver import SCHEMES, Scheme
from antecede.encoding.mentions import LIKELY_HEAD, Pointers
from antecede.encoding.text import Floats, Ints
from antecede.encoding.windows import Window
from antecede.models.runtime import Graph
from antecede.resolvers.base import Reading
from antecede.resolvers.proposals import Proposals, Tagging


@dataclass(frozen=True)
class Words:
    """What the network made of one input."""

    states: Floats
    logits: Floats
    pointers: Pointers
    tagging: Tagging
    agreement: Floats
    scheme: Ints

    @classmethod
    def read(
        cls, graph: Graph, labels: dict[str, list[str]], vectors: Floats, rows: Ints, scheme: Scheme
    ) -> Words:
        number = np.array([SCHEMES.index(scheme)], dtype=np.int64)
        states, logits, starts, ends, steps, *chances, agreement = graph.run(
            vectors=vectors, words=rows, scheme=number
        )
        tagging = Tagging.of(labels, chances, steps)
        return cls(states, logits, Pointers(starts, ends), tagging, agreement, number)

    def spans(self, size: int, known: Sequence[Span] = ()) -> tuple[Ints, list[int]]:
        """The head, first and last word of each likely mention in the first `size` words, and
        the row of each `known` span, which takes the place of the one found at its head."""
        heads = self.pointers.heads(known, self.logits)
        likely = np.flatnonzero(self.logits[:size] > LIKELY_HEAD)
        spans = self.pointers.spans(np.union1d(likely, heads).astype(np.int64))
        rows: list[int] = np.searchsorted(spans[:, 0], heads).tolist()
        for row, (first, stop) in zip(rows, known, strict=True):
            spans[row, 1:] = first, stop - 1
        return spans, rows

    def propose(self, reading: Reading, window: Window) -> Proposals:
        if reading.given is not None:
            pick_heads = partial(self.pointers.heads, logits=self.logits)
            return Proposals.given(reading.given, window, self.tagging, pick_heads)
        spans, _ = self.spans(len(self.logits))
        return Proposals.found(reading.text, window, self.tagging, spans, self.logits[spans[:, 0]])

"""The question method's reader: a word network, run on plain windows and on questions alike."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from antecede.core.resolver import Scheme
from antecede.encoding.encoder import Encoder
from antecede.encoding.mentions import mention_table
from antecede.encoding.questions import Question
from antecede.encoding.text import Ints, Text
from antecede.encoding.windows import Window
from antecede.models.runtime import Graph
from antecede.resolvers.base import Reading
from antecede.resolvers.proposals import Proposals
from antecede.resolvers.words import Words

# Anything can be asked about, and ONNX Runtime's sigmoid is 0 not far below this.
_LEAST = -8.0


class Reader:
    def __init__(self, encoder: Encoder, graph: Graph, labels: dict[str, list[str]]) -> None:
        self._encoder, self._graph, self._labels = encoder, graph, labels

    def read(self, window: Window, rows: Ints, scheme: Scheme) -> Words:
        """One pass of the encoder and the word network."""
        return Words.read(self._graph, self._labels, self._encoder.vectors(window), rows, scheme)

    def propose(self, reading: Reading, window: Window, scheme: Scheme) -> Proposals:
        rows = reading.text.table[window.first : window.stop]
        return self.read(window, rows, scheme).propose(reading, window)


def answer_sheet(
    words: Words, text: Text, question: Question, spans: Ints, asked: int
) -> dict[str, NDArray[Any]]:
    """The inputs of the answer network, for the candidates at `spans` in the passage."""
    heads = spans[:, 0]
    places = question.words[spans]
    marked = min(question.marked[0] + heads[asked] - question.asked[0], question.marked[1] - 1)
    return {
        "states": words.states[: question.size],
        "question": words.states[question.size :],
        "marked": np.array([max(marked, question.marked[0]) - question.size], np.int64),
        "spans": spans,
        "asked": np.array([asked], np.int64),
        "logits": words.logits[heads].clip(_LEAST),
        "agreement": words.agreement[heads],
        "table": mention_table(text, places, places[:, 0] + words.tagging.steps[heads]),
        "scheme": words.scheme,
    }

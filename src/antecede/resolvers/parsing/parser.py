"""Runs the syntax network on a window: tags, entity types, names, trees and mention scores."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from antecede.core.document import Span
from antecede.core.errors import AntecedeError
from antecede.core.tree import Tree
from antecede.encoding.charts import Score, all_spans, pieces, word_features
from antecede.encoding.encoder import Encoder
from antecede.encoding.text import Floats, Ints, Text
from antecede.encoding.windows import Window
from antecede.models.catalogue import model_folder
from antecede.models.manifest import WIDTH, Manifest
from antecede.models.runtime import Graph
from antecede.resolvers.parsing.cky import decode

_NEVER = -20.0
_HOPELESS = -4.5
_MOST_SPANS = 1000


class Chances(NamedTuple):
    """That a span is a mention which refers, and that it is one which corefers."""

    referring: float
    coreferring: float


@dataclass(frozen=True)
class Parse:
    """Of the window that ends at token `stop`. Trees and spans count the document's tokens.

    `chances` leaves out the hopeless spans. It is None if the network has learnt no mentions.
    """

    stop: int
    trees: list[Tree]
    names: list[Span]
    types: list[str]
    chances: dict[Span, Chances] | None
    vectors: NDArray[np.float16] | None


class Parser:
    def __init__(
        self, model: str | os.PathLike[str], encoder: Encoder, device: str = "cpu"
    ) -> None:
        folder = model_folder(model)
        manifest = Manifest.load(folder)
        remedy = "Name a folder that `antecede train -m syntax` wrote."
        if manifest.method != "syntax":
            raise AntecedeError(f"{model} is a {manifest.method} model, not a parser. {remedy}")
        theirs, ours = manifest.encoder, encoder.spec
        if (theirs.key, theirs.layers) != (ours.key, ours.layers):
            raise AntecedeError(f"The parser {model} reads another encoder. {remedy}")
        self.encoder = encoder
        self._labels = manifest.labels
        self._chains = [chain.split() for chain in manifest.labels["phrase"]]
        self._learnt = [Score[name.upper()] for name in manifest.labels["scores"]]
        self._graph = Graph(folder / "parser.onnx", device, "Copy or train the parser again.")

    def trees(self, text: Text) -> list[Tree]:
        return [tree for w in self.encoder.windows(text) for tree in self.read(text, w).trees]

    def read(self, text: Text, window: Window, keep_vectors: bool = False) -> Parse:
        """A sentence that is longer than a window gets a tree for each of its pieces."""
        offset, labels = window.first, self._labels
        sentences = pieces(text, offset, window.stop)
        spans, vectors = all_spans(sentences), self.encoder.vectors(window)
        logits, tags, types, phrases, functions = self._graph.run(
            vectors=vectors, features=word_features(text, offset, window.stop), spans=spans
        )
        firsts, lengths = spans[:, 0], spans[:, 1] - spans[:, 0]
        chart = np.full((len(tags), lengths.max() + 1), _NEVER, dtype=np.float32)
        chart[firsts, lengths] = logits[:, Score.PHRASE]
        rows = np.flatnonzero(lengths == 0).tolist()

        def label(first: int, stop: int) -> tuple[Sequence[str], str]:
            row = rows[first] + stop - first - 1
            return self._chains[phrases[row]], labels["function"][functions[row]]

        leaves = [Tree(labels["tag"][t], n, n + 1) for n, t in enumerate(tags.tolist(), offset)]
        spans += (offset, offset + 1)
        is_name = (logits[:, Score.NAME] > 0) & (Score.NAME in self._learnt)
        return Parse(
            window.stop,
            decode(chart, sentences, leaves, label),
            [(first, stop) for first, stop in spans[is_name].tolist()],
            [labels["entity"][number] for number in types.tolist()],
            self._chances(spans, logits),
            vectors[:, -WIDTH:].astype(np.float16) if keep_vectors else None,
        )

    def _chances(self, spans: Ints, logits: Floats) -> dict[Span, Chances] | None:
        """A network that has learnt only one of the two kinds of mention gives it for both."""
        learnt = [each for each in (Score.REFERRING, Score.COREFERRING) if each in self._learnt]
        if not learnt:
            return None
        logits = logits[:, [learnt[0], learnt[-1]]]
        best = np.maximum(*logits.T)
        kept = np.flatnonzero(best > _HOPELESS)
        kept = kept[np.argsort(-best[kept], kind="stable")[:_MOST_SPANS]]
        chances = 1 / (1 + np.exp(-logits[kept].clip(_NEVER)))
        return {
            (first, stop): Chances(*pair)
            for (first, stop), pair in zip(spans[kept].tolist(), chances.tolist(), strict=True)
        }

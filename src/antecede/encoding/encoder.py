"""From words to contextual vectors, through the frozen int8 encoder."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from antecede.core.errors import AntecedeError
from antecede.encoding.text import Floats, Ints, Text
from antecede.encoding.windows import Window, cut_windows
from antecede.models import cache
from antecede.models.manifest import EncoderSpec
from antecede.models.runtime import Graph

# A word's vector comes from its first subwords, so that no address or hash fills a window.
SUBWORDS_A_WORD = 24


class Encoder:
    def __init__(
        self, spec: EncoderSpec, device: str = "cpu", source: str | os.PathLike[str] | None = None
    ) -> None:
        """For a bundled encoder, `source` is the model's folder."""
        self.spec, self.source = spec, source
        if spec.bundled and source:
            folder, remedy = Path(source), "Copy or train the model again."
        else:
            folder = cache.make_ready(spec, source)
            remedy = f"Delete {folder}, and it will be built again."
        self.folder = folder
        self._graph = Graph(folder / cache.GRAPH, device, remedy)
        try:
            tokenizer = Tokenizer.from_file(str(folder / cache.TOKENIZER))
        except Exception as error:  # The library raises plain exceptions.
            raise AntecedeError(f"Cannot open the tokenizer ({error}). {remedy}") from error
        tokenizer.encode_special_tokens = True  # A "<s>" in a user's text is only text.
        tokenizer.no_padding()
        tokenizer.no_truncation()

        @lru_cache(maxsize=20_000)
        def subwords(word: str) -> list[int]:
            ids: list[int] = tokenizer.encode(word[:200], add_special_tokens=False).ids
            if not ids and word.strip("\n"):  # BERT drops the characters that it cannot show.
                return [spec.architecture.unknown]
            return ids[:SUBWORDS_A_WORD]

        self._subwords = subwords
        self._lock = threading.Lock()
        self._table: tuple[NDArray[np.int8], Floats] | None = None

    def windows(self, text: Text, size: int | None = None) -> Iterator[Window]:
        return cut_windows(text, self._subwords, size or self.spec.window, self.spec.architecture)

    def vectors(self, window: Window) -> Floats:
        """[words, width]: the mean of each word's subwords, with the chosen layers side by side.

        A window runs alone and unpadded, since int8 scales are shared within a call.
        """
        return word_means(window, self.subword_vectors(window.ids))

    def subword_vectors(self, ids: Ints) -> Floats:
        """[subwords, width]."""
        layers = self._graph.run([f"layer{n}" for n in self.spec.layers], ids=ids)
        return np.concatenate([layer[0] for layer in layers], axis=1)

    def static(self, words: Sequence[str]) -> Floats:
        """[words, hidden]: the mean of each word's subwords in the input embedding table, as they
        are after a space. No layer runs. An empty word gives zeros."""
        table, scale = self._embedding_table()
        pieces = [self._subwords(f" {word}") if word else [] for word in words]
        counts = np.array([len(piece) for piece in pieces], np.int64)
        ids = np.array([subword for piece in pieces for subword in piece], np.int64)
        return _means(table[ids] * scale[ids], counts)

    def _embedding_table(self) -> tuple[NDArray[np.int8], Floats]:
        from antecede.models.graph import read_embeddings

        with self._lock:
            if self._table is None:
                self._table = read_embeddings(self.folder / cache.GRAPH)
            return self._table


def word_means(window: Window, subwords: Floats) -> Floats:
    """From a row for each of the window's subwords to one for each of its words."""
    owned = window.owners >= 0
    return _means(subwords[owned], np.bincount(window.owners[owned]))


def _means(subwords: Floats, counts: Ints) -> Floats:
    """The mean of each run of rows. A run of none gives zeros."""
    firsts = np.cumsum(counts) - counts
    vectors = np.zeros((len(counts), subwords.shape[1]), np.float32)
    vectors[counts == 1] = subwords[firsts[counts == 1]]
    for word in np.flatnonzero(counts > 1):
        vectors[word] = subwords[firsts[word] : firsts[word] + counts[word]].mean(axis=0)
    return vectors

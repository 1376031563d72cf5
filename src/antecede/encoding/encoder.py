"""From words to contextual vectors, through the frozen int8 encoder."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from tokenizers import Tokenizer

from antecede.core.errors import AntecedeError
from antecede.encoding.text import Floats, Text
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
        self.spec = spec
        folder = cache.encoder_folder(spec, source)
        remedy = f"Delete {folder}, and it will be built again."
        self._graph = Graph(folder / cache.GRAPH, device, remedy)
        try:
            tokenizer = Tokenizer.from_file(str(folder / cache.TOKENIZER))
        except Exception as error:  # The library raises plain exceptions.
            raise AntecedeError(f"Cannot open the tokenizer ({error}). {remedy}") from error
        tokenizer.encode_special_tokens = True  # A "<s>" in a user's text is only text.

        @lru_cache(maxsize=20_000)
        def subwords(word: str) -> list[int]:
            ids: list[int] = tokenizer.encode(word[:200], add_special_tokens=False).ids
            return ids[:SUBWORDS_A_WORD]

        self._subwords = subwords

    def windows(self, text: Text, size: int | None = None) -> Iterator[Window]:
        return cut_windows(text, self._subwords, size or self.spec.window)

    def vectors(self, window: Window) -> Floats:
        """[words, width]: the mean of each word's subwords, with the chosen layers side by side.

        A window runs alone and unpadded, since int8 scales are shared within a call.
        """
        layers = self._graph.run([f"layer{n}" for n in self.spec.layers], ids=window.ids)
        owned = window.owners >= 0
        subwords = np.concatenate([layer[0, owned] for layer in layers], axis=1)
        counts = np.bincount(window.owners[owned])
        firsts = np.cumsum(counts) - counts
        vectors: Floats = subwords[firsts]
        for word in np.flatnonzero(counts > 1):
            vectors[word] = subwords[firsts[word] : firsts[word] + counts[word]].mean(axis=0)
        return vectors

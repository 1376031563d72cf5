"""The word-level method on all twelve layers, with low-rank updates (Hu et al. 2022)."""

from __future__ import annotations

import numpy as np

from antecede.core.errors import AntecedeError
from antecede.encoding.encoder import word_means
from antecede.encoding.text import Floats
from antecede.encoding.windows import Window
from antecede.models import adapted, cache
from antecede.models.runtime import Graph
from antecede.models.updates import PRODUCTS, read_updates
from antecede.resolvers.word_level import WordLevelResolver


class AccurateResolver(WordLevelResolver):
    def _open(self) -> None:
        super()._open()
        self._updates = read_updates(self._folder)
        if len(self._updates) < 2 * len(PRODUCTS):
            raise AntecedeError(
                f"The updates in {self._folder} are not those of its method. "
                "Copy or train the model again."
            )
        folder = adapted.make_ready(self._manifest.encoder, self._encoder.source)
        remedy = f"Delete {folder}, and it will be built again."
        self._adapted = Graph(folder / cache.GRAPH, self._device, remedy)

    def _vectors(self, window: Window) -> Floats:
        layers = self._adapted.run(adapted.OUTPUTS, ids=window.ids, **self._updates)
        return word_means(window, np.concatenate([layer[0] for layer in layers], axis=1))

    def _base_vectors(self, window: Window, vectors: Floats) -> Floats:
        return self._encoder.vectors(window)

"""The word-level method on ten layers, the top four with low-rank updates (Hu et al. 2022).

Those four read the base graph's word vectors, not its subwords. So they run on fewer rows, and
train on the vectors that every other head has cached.
"""

from __future__ import annotations

import numpy as np

from antecede.core.errors import AntecedeError
from antecede.encoding.text import Floats
from antecede.encoding.windows import Window
from antecede.models import cache, upper
from antecede.models.arrays import read_arrays
from antecede.models.manifest import WIDTH
from antecede.models.runtime import Graph
from antecede.models.updates import products_of, read_updates
from antecede.resolvers.word_level import WordLevelResolver


class AccurateResolver(WordLevelResolver):
    def _open(self) -> None:
        super()._open()
        self._updates = read_updates(self._folder)
        self._edges = read_arrays(self._folder, upper.EDGES).get(upper.EDGES, np.zeros(0))
        updated = [name.removesuffix(".up") for name in self._updates if name.endswith(".up")]
        if updated != products_of(upper.LAYERS) or self._edges.shape != (2, WIDTH):
            raise AntecedeError(
                f"The updates in {self._folder} are not those of its method. "
                "Copy or train the model again."
            )
        folder = upper.make_ready(self._manifest.encoder, self._encoder.source)
        remedy = f"Delete {folder}, and it will be built again."
        self._upper = Graph(folder / cache.GRAPH, self._device, remedy)

    def _vectors(self, window: Window) -> Floats:
        lower = super()._vectors(window)
        hidden = np.concatenate([self._edges[:1], lower[:, -WIDTH:], self._edges[1:]])
        layers = self._upper.run(upper.OUTPUTS, hidden=hidden, **self._updates)
        return np.concatenate([lower, *(layer[0, 1:-1] for layer in layers)], axis=1)

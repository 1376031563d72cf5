"""The subwords of several windows, end to end, for an encoder that learns."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from antecede.encoding.windows import Window


class Subwords:
    """`places` count from each window's start, and `sizes` are the windows' lengths."""

    def __init__(self, windows: Sequence[Window], device: torch.device) -> None:
        self.sizes = [len(window.ids) for window in windows]
        firsts = np.cumsum([0, *(window.stop - window.first for window in windows)])
        columns = [
            (w.ids, np.arange(len(w.ids)), np.where(w.owners < 0, firsts[-1], w.owners + first))
            for w, first in zip(windows, firsts, strict=False)
        ]
        self.ids, self.places, self._owners = torch.from_numpy(np.hstack(columns)).to(device)

    def word_means(self, hidden: Tensor) -> Tensor:
        """From a row for each subword to one for each word."""
        counts = self._owners.bincount().clamp(min=1)
        sums = hidden.new_zeros(len(counts), hidden.shape[1]).index_add(0, self._owners, hidden)
        means: Tensor = sums / counts[:, None]
        return means[:-1]

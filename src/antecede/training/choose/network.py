"""The PyTorch twin of `models.masked`: the frozen language model under its updates."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from antecede.encoding.blanks import Frame
from antecede.encoding.text import Ints
from antecede.models.checkpoints import POSITIONS, TYPES, WORDS
from antecede.models.updates import LAYERS
from antecede.training.products import Product
from antecede.training.transformer import NamedWeights, UpdatedLayers

FROZEN_LAYERS = 6


class LanguageModel(UpdatedLayers):
    """It keeps each frame's output of the layers that have no updates, so they run only once."""

    def __init__(self, weights: Path, updates: NamedWeights, kind: type[Product]) -> None:
        super().__init__(weights, updates, kind)
        self._lower: dict[bytes, Tensor] = {}

    def states(self, frames: Sequence[Frame]) -> Tensor:
        """[frames, 768]: what the head makes of each frame's mask."""
        sizes = [len(frame.ids) for frame in frames]
        hidden = self._lower_states(frames, sizes)
        for layer in LAYERS[FROZEN_LAYERS:-1]:
            hidden = self.layer(layer, hidden, sizes)
        masks = np.cumsum(sizes) - sizes + [frame.mask for frame in frames]
        hidden = self.layer(LAYERS[-1], hidden, sizes, torch.from_numpy(masks).to(self.device))
        wide = functional.gelu(functional.linear(hidden, *self.pair("lm_head.dense")))
        return self.norm("lm_head.layer_norm", wide)

    def scores(self, states: Tensor, keys: Sequence[Ints]) -> Tensor:
        """[options], from the states of one question's frames."""
        table, priors = map(self.frozen, (WORDS, "lm_head.bias"))
        ids = [torch.from_numpy(each) for each in keys]
        return torch.stack([(states @ table[i].T + priors[i]).logsumexp(1).mean() for i in ids])

    def _lower_states(self, frames: Sequence[Frame], sizes: list[int]) -> Tensor:
        names = [frame.ids.tobytes() for frame in frames]
        if any(name not in self._lower for name in names):
            ids = torch.from_numpy(np.concatenate([frame.ids for frame in frames]))
            places = torch.cat([torch.arange(size) for size in sizes])
            positions = self.frozen(POSITIONS)[self.architecture.first_position + places]
            summed = self.frozen(WORDS)[ids] + positions + self.frozen(TYPES)
            hidden = self.norm("embeddings.LayerNorm", summed)
            for layer in LAYERS[:FROZEN_LAYERS]:
                hidden = self.layer(layer, hidden, sizes)
            self._lower.update(zip(names, torch.split(hidden.half().cpu(), sizes), strict=True))
        return torch.cat([self._lower[name] for name in names]).to(self.device, torch.float32)

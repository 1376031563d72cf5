"""The PyTorch twin of `models.masked`: the frozen language model, and its updates."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from antecede.encoding.blanks import Frame
from antecede.encoding.text import Ints
from antecede.models.checkpoints import POSITIONS, TYPES, WORDS
from antecede.models.graph import EPSILON, HEADS, Array
from antecede.models.manifest import ROBERTA_BASE, WIDTH
from antecede.models.masked import pretrained_tensor
from antecede.models.updates import LAYERS, PRODUCTS
from antecede.training.choose.products import RuntimeProduct, TorchProduct

RANK = 16
FROZEN_LAYERS = 6


class Updates(nn.Module):
    """The frozen weights stay outside, since the loop copies and saves its whole network."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        super().__init__()
        self._places = {name: place for place, name in enumerate(arrays)}
        self.matrices = nn.ParameterList(torch.tensor(array) for array in arrays.values())

    @classmethod
    def untrained(cls) -> Updates:
        """Updates that change nothing yet."""
        arrays = {}
        for name, (wide_in, wide_out) in PRODUCTS.items():
            if int(name.split(".")[2]) >= FROZEN_LAYERS:
                arrays[f"{name}.down"] = (torch.randn(wide_in, RANK) / wide_in**0.5).numpy()
                arrays[f"{name}.up"] = np.zeros((RANK, wide_out), np.float32)
        return cls(arrays)

    def arrays(self) -> dict[str, Array]:
        return {name: self[name].detach().numpy() for name in self._places}

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def __getitem__(self, name: str) -> Tensor:
        matrix: Tensor = self.matrices[self._places[name]]
        return matrix


class LanguageModel:
    """It keeps each frame's output of the layers that have no updates, so they run only once."""

    def __init__(self, weights: Path, updates: Updates, in_runtime: bool) -> None:
        self._read = partial(pretrained_tensor, weights)
        self._updates, self._device = updates, next(updates.parameters()).device
        self._tensors: dict[str, Tensor] = {}
        self._lower: dict[bytes, Tensor] = {}
        kind = RuntimeProduct if in_runtime else partial(TorchProduct, device=self._device)
        self._products = {
            name: kind(self._read(f"{name}.weight"), self._read(f"{name}.bias"))
            for name in PRODUCTS
        }

    def states(self, frames: Sequence[Frame]) -> Tensor:
        """[frames, 768]: what the head makes of each frame's mask."""
        lengths = torch.tensor([len(frame.ids) for frame in frames], device=self._device)
        masks = [frame.mask for frame in frames]
        # The products take the frames end to end. Only attention pads them.
        filled = torch.arange(int(lengths.max()), device=self._device) < lengths[:, None]
        hidden = self._lower_states(frames, filled)
        for layer in LAYERS[FROZEN_LAYERS:-1]:
            hidden = self._layer(layer, hidden, filled, hidden, filled)
        asked = hidden[lengths.cumsum(0) - lengths + lengths.new_tensor(masks)]
        hidden = self._layer(LAYERS[-1], hidden, filled, asked, filled[:, :1])
        wide = functional.gelu(functional.linear(hidden, *self._pair("lm_head.dense")))
        return self._norm("lm_head.layer_norm", wide)

    def scores(self, states: Tensor, keys: Sequence[Ints]) -> Tensor:
        """[options], from the states of one question's frames."""
        table, priors = map(self._frozen, (WORDS, "lm_head.bias"))
        ids = [torch.from_numpy(each) for each in keys]
        return torch.stack([(states @ table[i].T + priors[i]).logsumexp(1).mean() for i in ids])

    def _lower_states(self, frames: Sequence[Frame], filled: Tensor) -> Tensor:
        names = [frame.ids.tobytes() for frame in frames]
        if any(name not in self._lower for name in names):
            ids = torch.from_numpy(np.concatenate([frame.ids for frame in frames]))
            positions = ROBERTA_BASE.first_position + filled.nonzero()[:, 1]
            hidden = self._norm(
                "embeddings.LayerNorm",
                self._frozen(WORDS)[ids] + self._frozen(POSITIONS)[positions] + self._frozen(TYPES),
            )
            for layer in LAYERS[:FROZEN_LAYERS]:
                hidden = self._layer(layer, hidden, filled, hidden, filled)
            parts = torch.split(hidden.half().cpu(), [len(frame.ids) for frame in frames])
            self._lower.update(zip(names, parts, strict=True))
        return torch.cat([self._lower[name] for name in names]).to(self._device, torch.float32)

    def _layer(
        self, name: str, hidden: Tensor, filled: Tensor, asked: Tensor, asked_filled: Tensor
    ) -> Tensor:
        """The layer's output for the rows `asked`, which attend to all of `hidden`."""
        context = functional.scaled_dot_product_attention(
            _by_head(self._linear(f"{name}.attention.self.query", asked), asked_filled),
            _by_head(self._linear(f"{name}.attention.self.key", hidden), filled),
            _by_head(self._linear(f"{name}.attention.self.value", hidden), filled),
            filled[:, None, None],
        )
        rows = context.transpose(1, 2).reshape(-1, WIDTH).index_select(0, _places(asked_filled))
        attended = self._add_and_norm(f"{name}.attention.output", rows, asked)
        wide = functional.gelu(self._linear(f"{name}.intermediate.dense", attended))
        return self._add_and_norm(f"{name}.output", wide, attended)

    def _add_and_norm(self, name: str, rows: Tensor, residual: Tensor) -> Tensor:
        return self._norm(f"{name}.LayerNorm", self._linear(f"{name}.dense", rows) + residual)

    def _linear(self, name: str, rows: Tensor) -> Tensor:
        product: Tensor = self._products[name](rows)
        if f"{name}.down" in self._updates:
            product.addmm_(rows @ self._updates[f"{name}.down"], self._updates[f"{name}.up"])
        return product

    def _norm(self, name: str, rows: Tensor) -> Tensor:
        return functional.layer_norm(rows, (WIDTH,), *self._pair(name), eps=EPSILON)

    def _pair(self, name: str) -> tuple[Tensor, Tensor]:
        return self._frozen(f"{name}.weight"), self._frozen(f"{name}.bias")

    def _frozen(self, name: str) -> Tensor:
        if name not in self._tensors:
            self._tensors[name] = torch.from_numpy(self._read(name)).to(self._device)
        return self._tensors[name]


def _places(filled: Tensor) -> Tensor:
    return filled.flatten().nonzero()[:, 0]


def _by_head(rows: Tensor, filled: Tensor) -> Tensor:
    """[frames, heads, subwords, 64], with zeros for padding."""
    padded = rows.new_zeros(filled.numel(), WIDTH).index_copy_(0, _places(filled), rows)
    return padded.view(*filled.shape, HEADS, -1).transpose(1, 2)

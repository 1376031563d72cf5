"""BERT's layers in PyTorch, over sequences that lie end to end."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from antecede.models.graph import Array
from antecede.models.manifest import ROBERTA_BASE, Architecture
from antecede.models.masked import pretrained_tensor
from antecede.models.updates import PRODUCTS, products_of
from antecede.training.products import Product

RANK = 16


class Layers(ABC):
    """A subclass says where the weights are."""

    architecture: Architecture = ROBERTA_BASE

    @abstractmethod
    def linear(self, name: str, rows: Tensor) -> Tensor: ...

    @abstractmethod
    def pair(self, name: str) -> tuple[Tensor, Tensor]:
        """A weight and its bias."""

    def norm(self, name: str, rows: Tensor) -> Tensor:
        weight, bias = self.pair(name)
        return functional.layer_norm(rows, weight.shape, weight, bias, self.architecture.epsilon)

    def layer(
        self, name: str, hidden: Tensor, sizes: Sequence[int], asked: Tensor | None = None
    ) -> Tensor:
        """The layer's output for all rows, or for the one row of each sequence in `asked`."""
        rows, counts = (hidden, sizes) if asked is None else (hidden[asked], [1] * len(sizes))

        def by_head(part: str, source: Tensor, lengths: Sequence[int]) -> Sequence[Tensor]:
            product = self.linear(f"{name}.attention.self.{part}", source)
            heads = product.view(1, len(source), self.architecture.heads, -1)
            return [own.transpose(1, 2) for own in torch.split(heads, list(lengths), dim=1)]

        contexts = map(
            functional.scaled_dot_product_attention,
            by_head("query", rows, counts),
            by_head("key", hidden, sizes),
            by_head("value", hidden, sizes),
        )
        context = torch.cat([own.transpose(1, 2) for own in contexts], dim=1).view(rows.shape)
        attended = self._add_and_norm(f"{name}.attention.output", context, rows)
        wide = functional.gelu(self.linear(f"{name}.intermediate.dense", attended))
        return self._add_and_norm(f"{name}.output", wide, attended)

    def _add_and_norm(self, name: str, rows: Tensor, residual: Tensor) -> Tensor:
        return self.norm(f"{name}.LayerNorm", self.linear(f"{name}.dense", rows) + residual)


class NamedWeights(nn.Module):
    """Weights under a checkpoint's names, whose dots a module's own names cannot have."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        super().__init__()
        self._places = {name: place for place, name in enumerate(arrays)}
        self.matrices = nn.ParameterList(torch.tensor(array) for array in arrays.values())

    def arrays(self) -> dict[str, Array]:
        return {name: self[name].detach().numpy() for name in self._places}

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def __getitem__(self, name: str) -> Tensor:
        matrix: Tensor = self.matrices[self._places[name]]
        return matrix


def untrained_updates(layers: Sequence[str]) -> dict[str, Array]:
    """Low-rank updates (Hu et al. 2022) that change nothing yet."""
    arrays = {}
    for name in products_of(layers):
        wide_in, wide_out = PRODUCTS[name]
        arrays[f"{name}.down"] = (torch.randn(wide_in, RANK) / wide_in**0.5).numpy()
        arrays[f"{name}.up"] = np.zeros((RANK, wide_out), np.float32)
    return arrays


class UpdatedLayers(Layers):
    """roberta-base under `updates`. The frozen weights stay out of any module, since the loop
    copies and saves its whole network."""

    def __init__(self, weights: Path, updates: NamedWeights, kind: type[Product]) -> None:
        self._weights, self._updates, self._kind = weights, updates, kind
        self.device = next(updates.parameters()).device
        self._tensors: dict[str, Tensor] = {}
        self._products: dict[str, Product] = {}

    def linear(self, name: str, rows: Tensor) -> Tensor:
        if name not in self._products:
            parts = (pretrained_tensor(self._weights, f"{name}.{p}") for p in ("weight", "bias"))
            self._products[name] = self._kind(next(parts), next(parts), self.device)
        product = self._products[name](rows)
        if f"{name}.down" in self._updates:
            product.addmm_(rows @ self._updates[f"{name}.down"], self._updates[f"{name}.up"])
        return product

    def pair(self, name: str) -> tuple[Tensor, Tensor]:
        return self.frozen(f"{name}.weight"), self.frozen(f"{name}.bias")

    def frozen(self, name: str) -> Tensor:
        if name not in self._tensors:
            array = pretrained_tensor(self._weights, name)
            self._tensors[name] = torch.from_numpy(array).to(self.device)
        return self._tensors[name]

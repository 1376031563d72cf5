"""An encoder's top layers, with low-rank updates (Hu et al. 2022), and SpanBERT's two heads."""

from __future__ import annotations

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from antecede.models.checkpoints import NORMS, PRODUCTS, WORDS, read_tensor
from antecede.models.manifest import Architecture

RANK = 32
# The updates move more slowly than the heads, which start from nothing.
_UPDATE_SCALE = 0.5
_PLACES, _PLACE_WIDTH = 24, 200
_FREQUENT = 4096


class _Pretrained(nn.Module):
    """A frozen weight and bias, which no checkpoint need hold."""

    weight: Tensor
    bias: Tensor

    def __init__(self, weights: Path, name: str) -> None:
        super().__init__()
        self.name = name
        for part in ("weight", "bias"):
            tensor = torch.from_numpy(read_tensor(weights, f"{name}.{part}"))
            self.register_buffer(part, tensor, persistent=False)


class _Product(_Pretrained):
    def __init__(self, weights: Path, name: str) -> None:
        super().__init__(weights, name)
        self.down = nn.Linear(self.weight.shape[1], RANK, bias=False)
        self.up = nn.Parameter(torch.zeros(self.weight.shape[0], RANK))

    def forward(self, rows: Tensor) -> Tensor:
        update = functional.linear(_UPDATE_SCALE * self.down(rows), self.up)
        return functional.linear(rows, self.weight, self.bias) + update

    def merged(self) -> Tensor:
        return self.weight + _UPDATE_SCALE * self.up @ self.down.weight


class _Layer(nn.Module):
    def __init__(self, weights: Path, number: int, architecture: Architecture) -> None:
        super().__init__()
        name, self._architecture = f"encoder.layer.{number}", architecture
        self.products = nn.ModuleList(_Product(weights, f"{name}.{part}") for part in PRODUCTS)
        self.first_norm, self.last_norm = (_Pretrained(weights, f"{name}.{n}") for n in NORMS)

    def forward(self, hidden: Tensor, asking: Tensor) -> Tensor:
        """The new states of the rows `asking`, which attend to all of `hidden`."""
        query, key, value, mix, widen, narrow = self.products
        by_head = [
            rows.view(1, len(rows), self._architecture.heads, -1).transpose(1, 2)
            for rows in (query(asking), key(hidden), value(hidden))
        ]
        context = functional.scaled_dot_product_attention(by_head[0], by_head[1], by_head[2])
        attended = self._norm(asking + mix(context[0].transpose(0, 1).flatten(1)), self.first_norm)
        return self._norm(attended + narrow(functional.gelu(widen(attended))), self.last_norm)

    def _norm(self, rows: Tensor, norm: _Pretrained) -> Tensor:
        epsilon = self._architecture.epsilon
        return functional.layer_norm(rows, rows.shape[1:], norm.weight, norm.bias, epsilon)


class SpanPretraining(nn.Module):
    """`counts` has each subword's count in the text. The heads start by guessing from it alone,
    and choose among its most frequent subwords and those that are masked in the window."""

    table: Tensor
    priors: Tensor
    frequent: Tensor

    def __init__(
        self, weights: Path, layers: range, architecture: Architecture, counts: Tensor
    ) -> None:
        super().__init__()
        table, hidden = torch.from_numpy(read_tensor(weights, WORDS)), architecture.hidden
        counts = functional.pad(counts, (0, len(table) - len(counts)))
        frequent = counts.argsort(descending=True, stable=True)[:_FREQUENT]
        table = (table - table[frequent].mean(dim=0)) / table[frequent].norm(dim=1).mean()
        self.register_buffer("table", table, persistent=False)
        self.register_buffer("priors", (counts + 0.5).log(), persistent=False)
        self.register_buffer("frequent", frequent, persistent=False)
        self.layers = nn.ModuleList(_Layer(weights, number, architecture) for number in layers)
        self.place = nn.Embedding(_PLACES, _PLACE_WIDTH)
        self.word, self.boundary = _head(hidden, hidden), _head(2 * hidden + _PLACE_WIDTH, hidden)

    def states(self, hidden: Tensor, wanted: Tensor) -> Tensor:
        """The top layer at the positions `wanted`, from the states below the first of `layers`."""
        for layer in self.layers:
            hidden = layer(hidden, hidden[wanted] if layer is self.layers[-1] else hidden)
        return hidden if self.layers else hidden[wanted]

    def forward(self, hidden: Tensor, places: Tensor, targets: Tensor) -> Tensor:
        """The summed losses of the masked-word and the span boundary objective. The latter sees
        only the two subwords outside a span, and the target's place within it."""
        wanted, rows = torch.unique(places, return_inverse=True)
        own, before, after = self.states(hidden, wanted)[rows].unbind(dim=1)
        place = self.place((places[:, 0] - places[:, 1] - 1).clamp(max=_PLACES - 1))
        guesses = torch.stack([self.word(own), self.boundary(torch.cat([before, after, place], 1))])
        choices, numbers = torch.unique(torch.cat([targets, self.frequent]), return_inverse=True)
        logits = functional.linear(guesses, self.table[choices], self.priors[choices])
        right = numbers[: len(targets)]
        return torch.stack([functional.cross_entropy(x, right, reduction="sum") for x in logits])

    def merged(self) -> dict[str, Tensor]:
        products = (module for module in self.modules() if isinstance(module, _Product))
        return {f"{product.name}.weight": product.merged() for product in products}


def _head(inputs: int, hidden: int) -> nn.Module:
    last = nn.Linear(hidden, hidden, bias=False)
    nn.init.zeros_(last.weight)
    return nn.Sequential(nn.Linear(inputs, hidden), nn.GELU(), nn.LayerNorm(hidden), last)

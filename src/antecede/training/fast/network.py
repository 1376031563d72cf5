"""The word-level head on a small encoder whose layers all learn. Its word table is frozen."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import Tensor, nn
from torch.nn import functional

from antecede.encoding.windows import Window
from antecede.models.checkpoints import POSITIONS, TYPES, WORDS
from antecede.models.graph import build_encoder, read_encoder
from antecede.models.manifest import EncoderSpec
from antecede.training.subwords import Subwords
from antecede.training.transformer import Layers, NamedWeights
from antecede.training.word_level.network import WordLevelNetwork


class SmallEncoder(nn.Module, Layers):
    pace = 0.2
    table: Tensor

    def __init__(self, graph: Path, spec: EncoderSpec) -> None:
        super().__init__()
        self.architecture, self._depth = spec.architecture, max(spec.layers)
        arrays = read_encoder(graph, self._depth)
        self.register_buffer("table", torch.from_numpy(arrays.pop(WORDS)), persistent=False)
        self.weights = NamedWeights(arrays)

    def linear(self, name: str, rows: Tensor) -> Tensor:
        return functional.linear(rows, *self.pair(name))

    def pair(self, name: str) -> tuple[Tensor, Tensor]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def forward(self, windows: Sequence[Window]) -> Tensor:
        """[words, hidden]: the mean of each word's subwords in the top layer."""
        subwords = Subwords(windows, self.table.device)
        positions = functional.embedding(subwords.places, self.weights[POSITIONS])
        hidden = self.norm("embeddings.LayerNorm", self.table[subwords.ids] + positions)
        for number in range(self._depth):
            hidden = self.layer(f"encoder.layer.{number}", hidden, subwords.sizes)
        return subwords.word_means(hidden)

    def export(self, target: Path) -> None:
        arrays = self.weights.arrays() | {WORDS: self.table.numpy()}
        unused = (self.architecture.first_position, 0), (0, 0)
        arrays[POSITIONS] = np.pad(arrays[POSITIONS], unused)
        arrays[TYPES] = np.zeros_like(arrays[POSITIONS][:1])
        with TemporaryDirectory() as folder:
            weights = Path(folder, "weights")
            save_file({name: np.ascontiguousarray(a) for name, a in arrays.items()}, weights)
            build_encoder(weights, self._depth, target, self.architecture)


class FastNetwork(nn.Module):
    def __init__(self, encoder: SmallEncoder, head: WordLevelNetwork) -> None:
        super().__init__()
        self.encoder, self.head = encoder, head

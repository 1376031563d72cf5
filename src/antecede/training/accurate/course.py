"""`accurate`'s part in a training run: the word-level head, and updates to the layers below it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from antecede.encoding.windows import Window
from antecede.models import cache, updates, upper
from antecede.models.arrays import read_arrays, write_arrays
from antecede.models.manifest import WIDTH
from antecede.training.course import Status
from antecede.training.products import Int8Product, TorchProduct
from antecede.training.transformer import NamedWeights, UpdatedLayers, untrained_updates
from antecede.training.word_level.course import HeadCourse
from antecede.training.word_level.export import export
from antecede.training.word_level.network import WordLevelNetwork

_WINDOW = 512
_SAMPLED_STEPS = 16


class AccurateNetwork(nn.Module):
    edges: Tensor

    def __init__(self, head: WordLevelNetwork, low_rank: updates.Arrays, edges: Tensor) -> None:
        super().__init__()
        self.head, self.updates = head, NamedWeights(low_rank)
        self.register_buffer("edges", edges)


class AccurateCourse(HeadCourse[AccurateNetwork]):
    rates = (0.0008, 0.0002)

    def start(self) -> Iterator[Status]:
        default = self.start_from_default(_WINDOW)
        self.open_head(self.encoder.spec.width + WIDTH * len(upper.OUTPUTS))
        if self.base:
            edges = torch.tensor(read_arrays(self.base, upper.EDGES)[upper.EDGES])
            self.network = AccurateNetwork(self.head, updates.read_updates(self.base), edges)
            return
        sample = self.plan[0][:_SAMPLED_STEPS]
        yield from self.prepare(sample)
        windows = [window for (step,) in sample for window in step.windows(self.encoder)]
        marks = [self.encoder.subword_vectors(w.ids)[[0, -1], -WIDTH:] for w in windows[:20]]
        edges = torch.from_numpy(np.mean(marks, axis=0))
        self.network = AccurateNetwork(self.head, untrained_updates(upper.LAYERS), edges)
        with torch.no_grad():
            # The new layers start by sharing the weights that the default gives to its top one.
            below, top = torch.split(default.words.project.weight, WIDTH, dim=1)
            shares = 1 + len(upper.OUTPUTS)
            weight = torch.cat([below, *[top / shares] * shares], dim=1)
            self.inherit(default, self.vectors(windows), weight)
        del self._layers

    def vectors(self, windows: Sequence[Window]) -> Tensor:
        parts, edges = [super().vectors(windows)], self.network.edges
        lengths = [window.stop - window.first for window in windows]
        sizes = [length + 2 for length in lengths]
        words = torch.split(parts[0][:, -WIDTH:], lengths)
        hidden = torch.cat([rows for own in words for rows in (edges[:1], own, edges[1:])])
        for layer in upper.LAYERS:
            hidden = self._layers.layer(layer, hidden, sizes)
            if layer in upper.OUTPUTS:
                parts.append(torch.cat([rows[1:-1] for rows in torch.split(hidden, sizes)]))
        return torch.cat(parts, dim=1)

    def save(self, network: AccurateNetwork, folder: Path) -> None:
        export(network.head, folder)
        write_arrays(network.updates.arrays(), folder, updates.NAME)
        write_arrays({upper.EDGES: network.edges.numpy()}, folder, upper.EDGES)

    @cached_property
    def _layers(self) -> UpdatedLayers:
        """Made at the first step, when the network is on its device."""
        _, weights = cache.encoder_files(self.encoder.spec, self.settings.encoder)
        on_one_core = self.threads == 1 and self.network.edges.device.type == "cpu"
        kind = Int8Product if on_one_core else TorchProduct
        return UpdatedLayers(weights, self.network.updates, kind)

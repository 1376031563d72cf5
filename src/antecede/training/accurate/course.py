"""`accurate`'s part in a training run: the word-level head, and updates to every layer below it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import torch
from torch import Tensor, nn

from antecede.encoding.windows import Window
from antecede.models import adapted, cache, updates
from antecede.models.arrays import write_arrays
from antecede.models.checkpoints import POSITIONS, TYPES, WORDS
from antecede.models.manifest import WIDTH
from antecede.training.course import Status
from antecede.training.products import Int8Product, TorchProduct
from antecede.training.subwords import Subwords
from antecede.training.transformer import NamedWeights, UpdatedLayers, untrained_updates
from antecede.training.word_level.batch import Batch
from antecede.training.word_level.course import HeadCourse
from antecede.training.word_level.export import export
from antecede.training.word_level.network import WordLevelNetwork

_WINDOW = 512
_SAMPLED_STEPS = 16


class AccurateNetwork(nn.Module):
    def __init__(self, head: WordLevelNetwork, low_rank: updates.Arrays) -> None:
        super().__init__()
        self.head, self.updates = head, NamedWeights(low_rank)


class AccurateCourse(HeadCourse[AccurateNetwork]):
    rates = (0.0006, 0.0002)

    def start(self) -> Iterator[Status]:
        default = self.start_from_default(_WINDOW)
        self.open_head(WIDTH * len(adapted.OUTPUTS))
        if self.base:
            self.network = AccurateNetwork(self.head, updates.read_updates(self.base))
            return
        self.network = AccurateNetwork(self.head, untrained_updates(updates.LAYERS))
        sample = self.plan[0][:_SAMPLED_STEPS]
        with torch.no_grad():
            vectors = self.vectors([w for (step,) in sample for w in step.windows(self.encoder)])
            # The new layers start by sharing the weights that the default gives to its top one.
            below, top = torch.split(default.words.project.weight, WIDTH, dim=1)
            shares = len(adapted.OUTPUTS) - 1
            self.inherit(default, vectors, torch.cat([below, *[top / shares] * shares], dim=1))
        del self._layers
        yield from ()

    def prepare(self, steps: list[list[Batch]]) -> Iterator[Status]:
        """No layer is frozen, so no vector is worth caching."""
        yield from ()

    def vectors(self, windows: Sequence[Window]) -> Tensor:
        layers = self._layers
        subwords, outputs = Subwords(windows, layers.device), []
        positions = layers.frozen(POSITIONS)[subwords.places + layers.architecture.first_position]
        embedded = layers.frozen(WORDS)[subwords.ids] + positions + layers.frozen(TYPES)
        hidden = layers.norm("embeddings.LayerNorm", embedded)
        for layer in updates.LAYERS:
            hidden = layers.layer(layer, hidden, subwords.sizes)
            if layer in adapted.OUTPUTS:
                outputs.append(hidden)
        return subwords.word_means(torch.cat(outputs, dim=1))

    def save(self, network: AccurateNetwork, folder: Path) -> None:
        export(network.head, folder)
        write_arrays(network.updates.arrays(), folder, updates.NAME)

    @cached_property
    def _layers(self) -> UpdatedLayers:
        """Made at the first step, when the network is on its device."""
        _, weights = cache.encoder_files(self.encoder.spec, self.settings.encoder)
        on_one_core = self.threads == 1 and self.head.words.mean.device.type == "cpu"
        kind = Int8Product if on_one_core else TorchProduct
        return UpdatedLayers(weights, self.network.updates, kind)

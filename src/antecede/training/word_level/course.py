"""The word-level method's part in a training run."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from antecede.core.resolver import SCHEMES
from antecede.encoding.text import Text
from antecede.encoding.windows import Window
from antecede.training.corpus import read_corpora
from antecede.training.course import Course, Status
from antecede.training.export import restore
from antecede.training.schedule import Item, plan_epoch
from antecede.training.vectors import CachingEncoder
from antecede.training.word_level.export import export
from antecede.training.word_level.losses import Lesson
from antecede.training.word_level.network import WordLevelNetwork
from antecede.training.word_level.targets import inventory

_SAMPLED_WINDOWS = 200


class WordLevelCourse(Course[WordLevelNetwork, Item]):
    calibrates = True

    def start(self) -> Iterator[Status]:
        settings = self.settings
        corpora = read_corpora(settings.sources)
        self.manifest = self.new_manifest(inventory(text for each in corpora for text in each))
        self.encoder = CachingEncoder(self.manifest.encoder, settings.encoder)
        self.plan = [plan_epoch(corpora, settings.seed, epoch) for epoch in range(settings.epochs)]
        self.network = WordLevelNetwork(self.manifest.encoder.width, self.manifest.labels)
        if self.base:
            restore(self.network, self.base)
            return
        # The network picks the heads of spans that have none, so it first learns what a head is.
        first = self.plan[0]
        self.plan[0] = [step for step in first if step[0].annotated.document._syntax] or first
        yield from self.prepare(self.plan[0])
        self._standardise()

    def prepare(self, steps: list[list[Item]]) -> Iterator[Status]:
        return self.encode(w for step in steps for item in step for w in self._windows(item))

    def loss(self, example: Item) -> torch.Tensor:
        anchor = next(s for s in ("gum", *SCHEMES) if s in self.manifest.schemes)
        return Lesson(self.network, self.encoder, example).loss(self.manifest.labels, anchor)

    def save(self, network: WordLevelNetwork, folder: Path) -> None:
        export(network, folder)

    def _windows(self, item: Item) -> Iterator[Window]:
        return self.encoder.windows(Text(item.annotated.document), item.window)

    def _standardise(self) -> None:
        windows = [next(self._windows(step[0])) for step in self.plan[0][:_SAMPLED_WINDOWS]]
        vectors = torch.from_numpy(np.concatenate([self.encoder.vectors(w) for w in windows]))
        self.network.words.mean.copy_(vectors.mean(dim=0))
        self.network.words.deviation.copy_(vectors.std(dim=0).clamp(min=0.01))

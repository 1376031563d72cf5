"""The word-level method's part in a training run, and what `accurate` and `fast` share with it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from antecede.core.resolver import SCHEMES, Scheme
from antecede.encoding.windows import Window
from antecede.models.catalogue import DEFAULT, model_folder
from antecede.models.manifest import Manifest
from antecede.training.corpus import Annotated, read_corpora
from antecede.training.course import Course, Network, Status
from antecede.training.export import restore
from antecede.training.schedule import plan_epoch
from antecede.training.vectors import CachingEncoder
from antecede.training.word_level.batch import Batch
from antecede.training.word_level.export import export
from antecede.training.word_level.losses import Lesson
from antecede.training.word_level.network import WordLevelNetwork
from antecede.training.word_level.targets import inventory

_SAMPLED_STEPS = 60
_LIGHT_DROPOUT = 0.1
# With this many words an epoch, the head has too much to fit, and full dropout holds it back.
_PLENTY = 500_000


class HeadCourse(Course[Network, Batch]):
    """Trains the word-level `head` on whatever `vectors` gives."""

    calibrates = True
    head: WordLevelNetwork

    def read_corpora(self) -> list[list[Annotated]]:
        return read_corpora(self.settings.sources)

    def new_plan(self, corpora: list[list[Annotated]]) -> list[list[list[Batch]]]:
        seed, epochs = self.settings.seed, range(self.settings.epochs)
        return [
            [[Batch(items)] for items in plan_epoch(corpora, seed, epoch, complete_share=1)]
            for epoch in epochs
        ]

    def start_from_default(self, window: int) -> WordLevelNetwork:
        """Set the manifest, the encoder and the plan of a model that grows from the default one,
        and return that one's network. `window` is the new model's."""
        folder = model_folder(DEFAULT)
        default = Manifest.load(folder)
        self.plan = self.new_plan(self.read_corpora())
        spec = replace(default.encoder, window=window)
        self.manifest = replace(self.new_manifest(start=default), method=self.method, encoder=spec)
        self.encoder = CachingEncoder(spec, self.settings.encoder)
        network = WordLevelNetwork(default.encoder.width, default.labels)
        restore(network, folder)
        return network

    def open_head(self, width: int) -> None:
        self.head = WordLevelNetwork(width, self.manifest.labels)
        if self.base:
            restore(self.head, self.base)

    def lighten_dropout(self) -> None:
        for module in self.head.modules():
            if isinstance(module, nn.Dropout):
                module.p = _LIGHT_DROPOUT

    def standardise(self, vectors: Tensor) -> None:
        self.head.words.mean.copy_(vectors.mean(dim=0))
        self.head.words.deviation.copy_(vectors.std(dim=0).clamp(min=0.01))

    def inherit(self, other: WordLevelNetwork, vectors: Tensor, projection: Tensor) -> None:
        """Take `other`'s weights, but for those that depend on the encoder's `vectors`."""
        weights = other.state_dict() | {"words.project.weight": projection}
        del weights["words.mean"], weights["words.deviation"]
        self.head.load_state_dict(weights, strict=False)
        self.standardise(vectors)

    @property
    def anchor(self) -> Scheme:
        return next(s for s in ("gum", *SCHEMES) if s in self.manifest.schemes)

    def prepare(self, steps: list[list[Batch]]) -> Iterator[Status]:
        return self.encode(window for (step,) in steps for window in step.windows(self.encoder))

    def vectors(self, windows: Sequence[Window]) -> Tensor:
        """[words, width], the windows end to end."""
        vectors = np.concatenate([self.encoder.vectors(window) for window in windows])
        return torch.from_numpy(vectors).to(self.head.words.mean.device)

    def loss(self, example: Batch) -> Tensor:
        windows = example.windows(self.encoder)
        lesson = Lesson(self.head, example, windows, self.vectors(windows))
        return lesson.loss(self.manifest.labels, self.anchor)


class WordLevelCourse(HeadCourse[WordLevelNetwork]):
    def start(self) -> Iterator[Status]:
        corpora = self.read_corpora()
        self.manifest = self.new_manifest(inventory(text for each in corpora for text in each))
        self.encoder = CachingEncoder(self.manifest.encoder, self.settings.encoder)
        self.plan = self.new_plan(corpora)
        self.open_head(self.manifest.encoder.width)
        self.network = self.head
        if sum(step.size for (step,) in self.plan[0]) > _PLENTY:
            self.lighten_dropout()
        if self.base:
            return
        # The network picks the heads of spans that have none, so it first learns what a head is.
        first = self.plan[0]
        parsed = [step for step in first if step[0].items[0].annotated.document._syntax]
        self.plan[0] = parsed or first
        yield from self.prepare(self.plan[0])
        sample = self.plan[0][:_SAMPLED_STEPS]
        self.standardise(self.vectors([w for (s,) in sample for w in s.windows(self.encoder)]))

    def save(self, network: WordLevelNetwork, folder: Path) -> None:
        export(network, folder)

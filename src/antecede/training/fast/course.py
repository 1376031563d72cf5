"""`fast`'s part in a training run.

From scratch, it takes the default model's head and also learns to give that model's word states
(Romero et al. 2015), which teaches it something at every word of every text.
"""

from __future__ import annotations

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor

from antecede.encoding.encoder import Encoder
from antecede.encoding.windows import Window
from antecede.models import cache
from antecede.models.identify import identify
from antecede.training.course import Status
from antecede.training.fast.network import FastNetwork, SmallEncoder
from antecede.training.word_level.batch import Batch
from antecede.training.word_level.course import HeadCourse
from antecede.training.word_level.export import export
from antecede.training.word_level.losses import Lesson
from antecede.training.word_level.network import WordLevelNetwork

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
_LAYERS = 5
_WINDOW = 192
_IMITATION = 3.0
_SAMPLED_STEPS = 16


class FastCourse(HeadCourse[FastNetwork]):
    rates = (0.0012, 0.0005)
    _teacher: WordLevelNetwork | None = None

    def start(self) -> Iterator[Status]:
        if self.base:
            self.manifest, self.plan = self.new_manifest(), self.new_plan(self.read_corpora())
            spec, source = self.manifest.encoder, self.base
        else:
            self._teacher = self.start_from_default(_WINDOW).eval().requires_grad_(False)
            spec, source = replace(identify(PRETRAINED)[0], layers=(_LAYERS,), window=_WINDOW), None
            self.manifest = replace(self.manifest, encoder=replace(spec, bundled=True))
        self._small = Encoder(spec, source=source)
        self.open_head(spec.width)
        self.network = FastNetwork(SmallEncoder(self._small.folder / cache.GRAPH, spec), self.head)
        self.lighten_dropout()
        if self._teacher:
            sample = self.plan[0][:_SAMPLED_STEPS]
            with torch.no_grad():
                vectors = self.vectors([w for (step,) in sample for w in step.windows(self._small)])
                self.inherit(self._teacher, vectors, self.head.words.project.weight)
        yield from ()

    def prepare(self, steps: list[list[Batch]]) -> Iterator[Status]:
        return super().prepare(steps) if self._teacher else iter(())

    def vectors(self, windows: Sequence[Window]) -> Tensor:
        vectors: Tensor = self.network.encoder(windows)
        return vectors

    def loss(self, example: Batch) -> Tensor:
        windows = example.windows(self._small, self._small.spec.window)
        lesson = Lesson(self.head, example, windows, self.vectors(windows))
        total = lesson.loss(self.manifest.labels, self.anchor)
        if self._teacher:
            windows, words = example.windows(self.encoder), self._teacher.words.to(total.device)
            sizes = [window.stop - window.first for window in windows]
            wanted = words.states(super().vectors(windows), lesson.rows, sizes)
            total = total + _IMITATION * (lesson.undropped - wanted).square().mean(dim=1).sum()
        return total

    def dev_encoder(self) -> None:
        return None

    def save(self, network: FastNetwork, folder: Path) -> None:
        export(network.head, folder)
        network.encoder.export(folder / cache.GRAPH)
        shutil.copyfile(self._small.folder / cache.TOKENIZER, folder / cache.TOKENIZER)

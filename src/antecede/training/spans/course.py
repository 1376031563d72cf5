"""The span rankers' part in a training run."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

import numpy as np
import torch

from antecede.core.errors import AntecedeError
from antecede.encoding.text import Floats, Text
from antecede.encoding.windows import Window
from antecede.models.identify import identify
from antecede.models.manifest import EncoderSpec, Manifest
from antecede.training.corpus import Annotated, read_corpora
from antecede.training.course import Course, Status
from antecede.training.export import restore
from antecede.training.schedule import Item, plan_epoch
from antecede.training.spans.export import export
from antecede.training.spans.losses import Lesson
from antecede.training.spans.network import SpanRanker
from antecede.training.vectors import CachingEncoder
from antecede.training.word_level.targets import inventory

_SAMPLED_STEPS = 60


class _RankerCourse(Course[SpanRanker, Item]):
    """A span ranker learns one scheme, that of the first source."""

    rates = (0.002, 0.0003)
    static: ClassVar[bool]

    def start(self) -> Iterator[Status]:
        settings = self.settings
        corpora = read_corpora(settings.sources)
        texts = [text for corpus in corpora for text in corpus]
        self._scheme = settings.sources[0].scheme
        self._check_schemes(texts)
        manifest = self.new_manifest(inventory(texts))
        spec, folder = identify(settings.encoder) if settings.encoder else (manifest.encoder, None)
        self._check_encoder(spec, manifest)
        self.manifest = replace(manifest, schemes=[self._scheme], encoder=spec)
        self.encoder = CachingEncoder(spec, folder)
        self.plan = [plan_epoch(corpora, settings.seed, epoch) for epoch in range(settings.epochs)]
        steps = self.plan[0][: 1 if self.base else _SAMPLED_STEPS]
        yield from self.prepare(steps)
        sample = torch.from_numpy(np.concatenate([self._opening(step[0]) for step in steps]))
        self.network = SpanRanker(sample.shape[1], manifest.labels, self.static)
        if self.base:
            restore(self.network, self.base)
        else:
            self.network.words.mean.copy_(sample.mean(dim=0))
            self.network.words.deviation.copy_(sample.std(dim=0, correction=0).clamp(min=0.01))

    def loss(self, example: Item) -> torch.Tensor:
        text = Text(example.annotated.document)
        lesson = Lesson(self.network, text, list(self._windows(text, example)), self._embed)
        return lesson.loss(example.annotated, self._scheme, self.manifest.labels)

    def save(self, network: SpanRanker, folder: Path) -> None:
        export(network, folder)

    def _embed(self, text: Text, window: Window) -> Floats:
        if self.static:
            return self.encoder.static(text.words[window.first : window.stop])
        return self.encoder.vectors(window)

    def _windows(self, text: Text, item: Item) -> Iterator[Window]:
        return self.encoder.windows(text, item.window)

    def _opening(self, item: Item) -> Floats:
        text = Text(item.annotated.document)
        return self._embed(text, next(self._windows(text, item)))

    def _check_encoder(self, spec: EncoderSpec, start: Manifest) -> None:
        """A trained model can move to an encoder that `antecede pretrain` made from its own."""
        old, new = ((s.tokenizer_sha256, s.architecture, s.layers) for s in (start.encoder, spec))
        if self.base and old != new:
            raise AntecedeError(
                f"{self.settings.model} was trained on {start.encoder.repository}, and cannot read "
                f"the vectors of {self.settings.encoder}. Add --from-scratch."
            )

    def _check_schemes(self, texts: list[Annotated]) -> None:
        others = {source.scheme for source in self.settings.dev} | {
            text.layers[0].scheme for text in texts
        }
        if others := others - {self._scheme}:
            raise AntecedeError(
                f"{self.method} learns one scheme, here {self._scheme}, but some texts are only in "
                f"{' and '.join(sorted(others))}. Leave them out, or train word-level."
            )


class EndToEndCourse(_RankerCourse):
    rates = (0.003, 0.0005)
    static = True


class SpanCourse(_RankerCourse):
    static = False

    def prepare(self, steps: list[list[Item]]) -> Iterator[Status]:
        items = (item for step in steps for item in step)
        return self.encode(w for i in items for w in self._windows(Text(i.annotated.document), i))

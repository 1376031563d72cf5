"""The relations head's part in a training run."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch

from antecede.core.settings import MethodSettings
from antecede.evaluation.relation_gold import read_gold
from antecede.evaluation.relations import on_gold_mentions, score_relations
from antecede.models.catalogue import DEFAULT
from antecede.resolvers.word_level import WordLevelResolver
from antecede.training.course import Course, Status
from antecede.training.export import restore
from antecede.training.relations.corpus import LEARNT, read_corpora
from antecede.training.relations.lessons import Lesson, Step
from antecede.training.relations.network import RelationsNetwork, export
from antecede.training.schedule import Item, plan_epoch
from antecede.training.vectors import CachingEncoder

_SAMPLED_STEPS = 60


@dataclass(frozen=True)
class Batch:
    """A step's texts, which the network takes at once."""

    items: list[Item]

    @property
    def size(self) -> int:
        return sum(item.size for item in self.items)


class RelationsCourse(Course[RelationsNetwork, Batch]):
    rates = (0.002, 0.0004)

    def start(self) -> Iterator[Status]:
        settings = self.settings
        corpora = read_corpora(settings.sources)
        manifest = self.new_manifest()
        # The head serves every scheme, whichever its data follows.
        data = dict.fromkeys(name.rpartition("=")[2] for name in manifest.data)
        self.manifest = replace(manifest, schemes=[], data=list(data))
        self.encoder = CachingEncoder(manifest.encoder, settings.encoder)
        self.plan = [
            [[Batch(items)] for items in plan_epoch(corpora, settings.seed, epoch)]
            for epoch in range(settings.epochs)
        ]
        self._lessons: dict[int, Lesson] = {}
        self.network = RelationsNetwork()
        if self.base:
            restore(self.network, self.base)
            return
        sample = self.plan[0][:_SAMPLED_STEPS]
        yield from self.prepare(sample)
        windows = [self._lesson(step[0].items[0]).windows[0] for step in sample]
        vectors = torch.from_numpy(np.concatenate([self.encoder.vectors(w) for w in windows]))
        self.network.words.mean.copy_(vectors.mean(dim=0))
        self.network.words.deviation.copy_(vectors.std(dim=0, correction=0).clamp(min=0.01))

    def prepare(self, steps: list[list[Batch]]) -> Iterator[Status]:
        items = [item for (batch,) in steps for item in batch.items]
        recurring = self._lessons.keys() & {id(item.annotated) for item in items}
        self._lessons = {key: self._lessons[key] for key in recurring}
        return self.encode(window for item in items for window in self._lesson(item).windows)

    def loss(self, example: Batch) -> torch.Tensor:
        return Step(self.network, self.encoder, list(map(self._lesson, example.items))).loss()

    def save(self, network: RelationsNetwork, folder: Path) -> None:
        export(network, folder)

    def read_dev(self) -> None:
        self._dev = [(source, read_gold(source.path)) for source in self.settings.dev]

    def dev_scores(self, folder: Path) -> dict[str, float]:
        """On each dev set's own mentions, for the relations of which it has an example."""
        resolver = WordLevelResolver(
            DEFAULT, "cpu", self.threads, self.encoder, MethodSettings(relation_model=folder)
        )
        scores = {}
        for source, gold in self._dev:
            predicted = [on_gold_mentions(resolver, key) for key in gold]
            for relation, counts in score_relations(gold, predicted).items():
                if counts.recall_denominator and relation in LEARNT:
                    scores[f"{source.name} {relation} F1"] = round(counts.score().f1, 4)
        return scores

    def _lesson(self, item: Item) -> Lesson:
        key = id(item.annotated)
        if key not in self._lessons:
            self._lessons[key] = Lesson(item, self.encoder)
        return self._lessons[key]

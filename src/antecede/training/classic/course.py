"""The classic methods' part in a training run. They learn from the pipeline's own mentions."""

from __future__ import annotations

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from antecede.encoding.text import Ints
from antecede.english.words import plain
from antecede.models.arrays import read_arrays, write_arrays
from antecede.resolvers.analysis import Analysis
from antecede.resolvers.classic.facts import Facts, gather_facts
from antecede.resolvers.classic.learned import WEIGHTS
from antecede.resolvers.classic.pairs import Pairs, pair_blocks
from antecede.resolvers.parsing.parser import Parser
from antecede.resolvers.pipeline import analyse_document
from antecede.resolvers.threads import ordered_map
from antecede.training.classic.networks import LinearNetwork, PerceptronNetwork
from antecede.training.corpus import Annotated, Layer, read_corpora
from antecede.training.course import Course, Status
from antecede.training.objectives import marginal
from antecede.training.schedule import Item, batches
from antecede.training.vectors import CachingEncoder
from antecede.training.word_level.network import IMPOSSIBLE

_FREQUENT_WORDS = 250
# The share of steps that hide the genre, which users' texts seldom state.
_NO_GENRE = 0.5


@dataclass(frozen=True)
class Lesson:
    """A text's mentions, and the gold entity of each, or -1."""

    facts: Facts
    entities: Ints
    complete: bool

    @property
    def size(self) -> int:
        return max(len(self.facts), 1)


class _ClassicCourse(Course[nn.Module, Lesson]):
    step_size = 200
    decisions: ClassVar[dict[str, dict[str, float]]]
    """For each objective that the method has, the default first, the manifest's settings."""

    @abstractmethod
    def _network(self) -> nn.Module: ...

    def start(self) -> Iterator[Status]:
        texts = [text for corpus in read_corpora(self.settings.sources) for text in corpus]
        self.manifest = self.new_manifest(_labels(texts))
        if self.settings.objective or not self.base:
            objective = self.settings.objective or next(iter(self.decisions))
            self.manifest = replace(self.manifest, settings=self.decisions[objective])
        self.encoder = CachingEncoder(self.manifest.encoder, self.settings.encoder)
        self.network = self._network()
        if self.base:
            arrays = read_arrays(self.base, WEIGHTS)
            self.network.load_state_dict({name: torch.tensor(a) for name, a in arrays.items()})
        lessons = []
        for done, (text, analysis) in enumerate(zip(texts, self._analyses(texts), strict=True), 1):
            for layer in text.layers:
                facts = gather_facts(analysis, self.manifest.labels, layer.scheme, self.encoder)
                lessons.append(Lesson(facts, _entities(analysis, layer), layer.complete))
            yield Status("Parsing", done, len(texts))
        random = Random(self.settings.seed)
        self.plan = [
            list(batches(random.sample(lessons, len(lessons)), self.step_size))
            for _ in range(self.settings.epochs)
        ]

    def loss(self, example: Lesson) -> Tensor:
        facts = example.facts
        if torch.rand(()) < _NO_GENRE:
            facts = replace(facts, columns={**facts.columns, "genre": 0 * facts.columns["genre"]})
        total = 0 * next(self.network.parameters()).sum()
        for pairs in pair_blocks(facts):
            total = total + self._block_loss(self.network(facts, pairs), pairs, example)
        return total

    def save(self, network: nn.Module, folder: Path) -> None:
        write_arrays({n: t.numpy() for n, t in network.state_dict().items()}, folder, WEIGHTS)

    def _analyses(self, texts: Sequence[Annotated]) -> Iterator[Analysis]:
        parser = Parser("syntax", self.encoder, "cpu")

        def analyse(text: Annotated) -> Analysis:
            return analyse_document(text.document, parser, window=Item.window)

        return ordered_map(analyse, texts, self.threads)

    def _block_loss(self, scores: Tensor, pairs: Pairs, lesson: Lesson) -> Tensor:
        mine, theirs = lesson.entities[pairs.rows, None], lesson.entities[pairs.candidates]
        labelled = pairs.valid & (lesson.complete | ((mine >= 0) & (theirs >= 0)))
        known = torch.from_numpy(labelled).to(scores.device)
        right = torch.from_numpy((mine == theirs) & (mine >= 0)).to(scores.device) & known
        if "pair_threshold" in self.manifest.settings:
            wanted = right[known].to(scores.dtype)
            return binary_cross_entropy_with_logits(scores[known], wanted, reduction="sum")
        return marginal(scores.masked_fill(~known, IMPOSSIBLE), right).sum()


class MentionPairCourse(_ClassicCourse):
    rates = (0.02, 0.005)
    decisions: ClassVar = {"pair": {"pair_threshold": 0.45}}

    def _network(self) -> nn.Module:
        return LinearNetwork()


class MentionRankCourse(MentionPairCourse):
    decisions: ClassVar = {"rank": {"no_antecedent": -0.8}}


class FeedforwardCourse(_ClassicCourse):
    rates = (0.003, 0.0005)
    decisions: ClassVar = {"rank": {"no_antecedent": -0.6}, "pair": {"pair_threshold": 0.45}}

    def _network(self) -> nn.Module:
        return PerceptronNetwork(self.encoder.static([""]).shape[1])


def _labels(texts: Sequence[Annotated]) -> dict[str, list[str]]:
    """The words that most texts have, since those of one topic would not carry over."""
    counts = Counter(
        word for text in texts for word in sorted({plain(w).lower() for w in text.document.words})
    )
    return {
        "words": sorted(word for word, _ in counts.most_common(_FREQUENT_WORDS)),
        "genres": sorted({text.document.genre for text in texts if text.document.genre}),
    }


def _entities(analysis: Analysis, layer: Layer) -> Ints:
    """A gold mention stands for the candidate with its span or, failing that, its head."""
    by_span = {(m.first, m.stop): number for number, m in enumerate(analysis.mentions)}
    by_head = {m.head: number for number, m in enumerate(analysis.mentions)}
    entities = np.full(len(analysis.mentions), -1)
    for gold in sorted(layer.mentions, key=lambda gold: gold.span in by_span):
        number = by_span.get(gold.span, by_head.get(-1 if gold.head is None else gold.head))
        if number is not None:
            entities[number] = gold.entity
    return entities

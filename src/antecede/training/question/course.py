"""The question method's part in a training run.

A few thousand questions cannot teach what a mention is. So a new model takes its reader from the
shipped word-level model, and starts its answer network from that model's link network.
"""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from pathlib import Path
from random import Random

import torch
from torch import nn

from antecede.core.errors import AntecedeError
from antecede.evaluation.asking import ask_gap
from antecede.formats.gap import GapRow
from antecede.models.catalogue import model_folder
from antecede.models.manifest import Manifest
from antecede.models.runtime import Graph
from antecede.resolvers.question import QuestionResolver
from antecede.resolvers.reader import Reader
from antecede.resolvers.threads import ordered_map
from antecede.training.corpus import read_corpora
from antecede.training.course import Course, Status
from antecede.training.export import restore, write_graph
from antecede.training.question.examples import Example
from antecede.training.question.network import QuestionNetwork
from antecede.training.question.sampling import sample
from antecede.training.vectors import CachingEncoder

_READER = "words.onnx"


class QuestionCourse(Course[QuestionNetwork, Example]):
    rates = (0.0003, 0.0003)
    step_size = 24

    def start(self) -> Iterator[Status]:
        settings = self.settings
        corpora = read_corpora(settings.sources)
        self._parent = self.base or model_folder("word-level")
        parent = Manifest.load(self._parent)
        self.manifest = self.new_manifest(parent.labels, parent.encoder)
        self.encoder = CachingEncoder(parent.encoder, settings.encoder)
        self.network = QuestionNetwork()
        if self.base:
            restore(self.network, self.base)
        else:
            answers = self.network.answers
            restore(
                nn.ModuleDict({"mentions": answers.mentions, "links": answers.links}), self._parent
            )

        graph = Graph(self._parent / _READER, "cpu", "Copy or train the model again.")
        reader = Reader(self.encoder, graph, parent.labels)
        samples = list(sample(corpora, self.encoder, reader, settings.seed))
        if not samples:
            raise AntecedeError("The data has no mention to ask about. Give more or longer texts.")
        examples = []
        for example in ordered_map(lambda one: Example.of(one, reader), samples, self.threads):
            examples.append(example)
            yield Status("Reading questions", len(examples), len(samples))
        self._shapes = examples[0].inputs(torch.device("cpu"))
        self.plan = [self._steps(examples, epoch) for epoch in range(settings.epochs)]

    def _steps(self, examples: list[Example], epoch: int) -> list[list[Example]]:
        order = Random(f"{self.settings.seed} {epoch}").sample(examples, len(examples))
        return [order[at : at + self.step_size] for at in range(0, len(order), self.step_size)]

    def loss(self, example: Example) -> torch.Tensor:
        return example.loss(self.network.answers)

    def save(self, network: QuestionNetwork, folder: Path) -> None:
        shutil.copyfile(self._parent / _READER, folder / _READER)
        write_graph(network.answers, self._shapes, ["answers", "parts"], folder / "answers.onnx")

    def read_dev(self) -> None:
        super().read_dev()
        self._gap = [each for each in self._dev if isinstance(each[1][0].document._source, GapRow)]
        self._dev = [each for each in self._dev if each not in self._gap]

    def dev_scores(self, folder: Path) -> dict[str, float]:
        """GAP is scored by one question a row, which costs a fraction of resolving the row."""
        scores = super().dev_scores(folder)
        resolver = QuestionResolver(folder, threads=self.threads, encoder=self.encoder)
        for source, gold in self._gap:
            f1 = ask_gap(resolver, gold, source.scheme, self.threads).f1
            scores[f"{source.name} GAP F1 by ask"] = round(f1, 4)
        return scores

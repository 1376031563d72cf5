"""The syntax network's part in a training run."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import torch

from antecede.core.errors import AntecedeError
from antecede.encoding.charts import Feature, Score, all_spans
from antecede.encoding.text import Text
from antecede.evaluation.syntax import tree_scores
from antecede.formats.files import read
from antecede.resolvers.parsing.parser import Parser
from antecede.training.course import Course, Status
from antecede.training.export import restore, write_graph
from antecede.training.syntax import batches
from antecede.training.syntax.batches import Batch, SlicingEncoder
from antecede.training.syntax.network import SPAN_LABELS, WORD_LABELS, SyntaxNetwork
from antecede.training.syntax.targets import inventory, read_treebanks, sentence_targets

_SAMPLED_STEPS = 40


class SyntaxCourse(Course[SyntaxNetwork, Batch]):
    rates = (0.002, 0.0003)
    step_size = 600
    encoder: SlicingEncoder

    def start(self) -> Iterator[Status]:
        settings = self.settings
        texts = [(text, sentence_targets(text)) for text in read_treebanks(settings.sources)]
        found = inventory(each for _, targets in texts for each in targets)
        self.manifest = self.new_manifest(found)
        labels = self.manifest.labels
        learnt = {*labels["scores"], *found["scores"]}
        scores = [name for score in Score if (name := score.name.lower()) in learnt]
        self.manifest = replace(self.manifest, labels=labels | {"scores": scores})
        self._classes = {name: {c: n for n, c in enumerate(labels[name])} for name in labels}
        self.encoder = SlicingEncoder(self.manifest.encoder, settings.encoder)
        views = [
            [list(batches.sentences_of(*text, view, self.encoder)) for view in batches.VIEWS]
            for text in texts
        ]
        self.plan = []
        for epoch in range(settings.epochs):
            seen = [s for n, own in enumerate(views) for s in own[(n + epoch) % len(own)]]
            steps = batches.shuffled_batches(
                seen, self.step_size, Random(f"{settings.seed} {epoch}")
            )
            self.plan.append([[batch] for batch in steps])
        if not all(self.plan):
            raise AntecedeError("No sentence here fits the encoder's window. Split the sentences.")
        self.network = SyntaxNetwork(self.manifest.encoder.width, labels)
        if self.base:
            restore(self.network, self.base)
        else:
            yield from self.prepare(self.plan[0])
            self._standardise()

    def prepare(self, steps: list[list[Batch]]) -> Iterator[Status]:
        windows = {id(s.window): s.window for (batch,) in steps for s in batch.sentences}
        return self.encode(windows.values())

    def loss(self, example: Batch) -> torch.Tensor:
        return batches.batch_loss(self.network.parser, self.encoder, example, self._classes)

    def save(self, network: SyntaxNetwork, folder: Path) -> None:
        inputs = {
            "vectors": torch.zeros(7, len(network.parser.mean)),
            "features": torch.zeros(7, len(Feature), dtype=torch.long),
            "spans": torch.from_numpy(all_spans([(0, 7)])),
        }
        outputs = ["logits", *WORD_LABELS, *SPAN_LABELS]
        write_graph(network.parser, inputs, outputs, folder / "parser.onnx")

    def read_dev(self) -> None:
        self._dev = [(source, read(source.path)) for source in self.settings.dev]
        for source, results in self._dev:
            if not any(result.document._trees for result in results):
                raise AntecedeError(f"{source.path} has no trees to score. Give .ptb files.")

    def dev_scores(self, folder: Path) -> dict[str, float]:
        parser = Parser(folder, self.encoder)
        scores: dict[str, float] = {}
        for source, results in self._dev:
            golds = [result.document for result in results if result.document._trees]
            pairs = ((gold._trees, parser.trees(Text(gold))) for gold in golds)
            scores |= {f"{source.name} {k}": round(v, 4) for k, v in tree_scores(pairs).items()}
        return scores

    def _standardise(self) -> None:
        sample = [s for (batch,) in self.plan[0][:_SAMPLED_STEPS] for s in batch.sentences]
        rows = [self.encoder.rows(s.window, s.row, s.row + s.size) for s in sample]
        vectors = torch.from_numpy(np.concatenate(rows)).float()
        self.network.parser.mean.copy_(vectors.mean(dim=0))
        self.network.parser.deviation.copy_(vectors.std(dim=0, correction=0).clamp(min=0.01))

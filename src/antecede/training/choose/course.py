"""The chooser's part in a training run."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from random import Random

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from torch import Tensor

from antecede.core.errors import AntecedeError
from antecede.encoding.blanks import Blank, make_blank, open_subwords
from antecede.encoding.text import Floats
from antecede.evaluation.winograd import answer_scores, score_choices
from antecede.formats.schemas import Question, read_questions, schema_files, twins
from antecede.models import cache, updates
from antecede.models.arrays import write_arrays
from antecede.models.manifest import EncoderSpec
from antecede.resolvers.chooser import SHARPNESS, Chooser
from antecede.training.choose.network import FROZEN_LAYERS, LanguageModel
from antecede.training.corpus import Source
from antecede.training.course import Course, Status
from antecede.training.products import RuntimeProduct, TorchProduct
from antecede.training.transformer import NamedWeights, untrained_updates

SCHEMAS_A_STEP = 8
# The pretrained model is sure of itself and often wrong. Softer scores keep the first steps from
# only teaching it to doubt.
_SHARPNESS = 0.5
# With more threads than this, PyTorch outruns ONNX Runtime on one.
_RUNTIME_THREADS = 2


@dataclass(frozen=True)
class Lesson:
    blank: Blank
    answer: int


Twins = list[Lesson]


@dataclass(frozen=True)
class Batch:
    schemas: list[Twins]

    @property
    def size(self) -> int:
        return sum(map(len, self.schemas))


class ChooseCourse(Course[NamedWeights, Batch]):
    rates = (0.0008, 0.0003)
    step_size = 2 * SCHEMAS_A_STEP

    def read_dev(self) -> None:
        self._dev_sets = [each for source in self.settings.dev for each in _read(source).items()]

    def start(self) -> Iterator[Status]:
        settings = self.settings
        sets = [each for source in settings.sources for each in _read(source).values()]
        asked = [[each[place] for place in places] for each in sets for places in twins(each)]
        manifest = self.new_manifest(encoder=EncoderSpec(layers=(len(updates.LAYERS),)))
        self.manifest = replace(
            manifest,
            schemes=[],
            data=[name.partition("=")[2] or name for name in manifest.data],
            settings={SHARPNESS: _SHARPNESS, **manifest.settings},
        )
        spec = manifest.encoder
        tokenizer, self._weights = cache.encoder_files(spec, settings.encoder)
        blank = partial(make_blank, subwords=open_subwords(tokenizer), size=spec.window)
        schemas = [
            [Lesson(blank(q.text, q.pronoun, q.options), q.answer) for q in schema]
            for schema in asked
        ]
        self.plan = [
            _steps(schemas, Random(f"{settings.seed} {n}")) for n in range(settings.epochs)
        ]
        self.network = NamedWeights(
            updates.read_updates(self.base)
            if self.base
            else untrained_updates(updates.LAYERS[FROZEN_LAYERS:])
        )
        yield from ()

    def loss(self, example: Batch) -> Tensor:
        blanks = [lesson.blank for schema in example.schemas for lesson in schema]
        states = self._model.states([frame for blank in blanks for frame in blank.frames])
        own = iter(torch.split(states, [len(blank.frames) for blank in blanks]))
        losses = []
        for schema in example.schemas:
            margins = torch.stack(
                [
                    _margin(self._model.scores(next(own), each.blank.keys), each.answer)
                    for each in schema
                ]
            )
            # In the twins' sum a liking for one option cancels, and leaves the word that differs.
            together = margins.sum(0, keepdim=True)[: len(schema) - 1]
            losses.append(torch.nn.functional.softplus(-torch.cat([margins, together])).sum())
        return torch.stack(losses).sum()

    def save(self, network: NamedWeights, folder: Path) -> None:
        write_arrays(network.arrays(), folder, updates.NAME)

    def dev_scores(self, folder: Path) -> dict[str, float]:
        """Accuracy on each dev set. Together they also calibrate the probabilities."""
        chooser = Chooser(folder, source=self.settings.encoder)
        accuracies, answered = {}, []
        for name, questions in self._dev_sets:
            scores = list(answer_scores(chooser, questions, self.threads))
            accuracies[f"{name} accuracy"] = round(score_choices(questions, scores).accuracy, 4)
            answered += [each - each[q.answer] for q, each in zip(questions, scores, strict=True)]
        self.manifest = replace(self.manifest, settings={SHARPNESS: fit_sharpness(answered)})
        return accuracies

    @cached_property
    def _model(self) -> LanguageModel:
        """Made at the first step, when the network's device is known."""
        in_runtime = next(self.network.parameters()).is_cpu and self.threads <= _RUNTIME_THREADS
        return LanguageModel(
            self._weights, self.network, RuntimeProduct if in_runtime else TorchProduct
        )


def fit_sharpness(leads: list[Floats]) -> float:
    """The likeliest factor, given each option's lead over the right one. One more question is
    counted each way, so that a few dev questions make the model neither certain nor indifferent."""
    leads = [*leads, np.array([0, 2], np.float32), np.array([0, -2], np.float32)]
    fit = minimize_scalar(
        lambda factor: sum(
            np.logaddexp.reduce(float(factor) * each.astype(float)) for each in leads
        ),
        bounds=(0.05, 2),
        method="bounded",
    )
    return round(float(fit.x), 3)


def _margin(scores: Tensor, answer: int) -> Tensor:
    """The log odds of the right option."""
    scores = _SHARPNESS * scores
    return scores[answer] - torch.cat([scores[:answer], scores[answer + 1 :]]).logsumexp(0)


def _read(source: Source) -> dict[str, list[Question]]:
    files = schema_files(source.path)
    if not files:
        fault = "holds no Winograd schemas" if source.path.exists() else "does not exist"
        raise AntecedeError(f"{source.path} {fault}. Give JSON Lines in WinoGrande's format.")
    return {replace(source, path=file).name: read_questions(file) for file in files}


def _steps(schemas: list[Twins], random: Random) -> list[list[Batch]]:
    mixed = random.sample(schemas, len(schemas))
    return [[Batch(mixed[n : n + SCHEMAS_A_STEP])] for n in range(0, len(mixed), SCHEMAS_A_STEP)]

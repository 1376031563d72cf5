"""Whether links are right as often as their confidence says, and how to calibrate it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, get_args

import numpy as np
from scipy.optimize import minimize

from antecede.core.calibration import logit, terms
from antecede.core.result import Kind, Mention, Result

# A kind with fewer links than this tells too little of itself.
_FEWEST = 100
_BINS = 10


class Verdict(NamedTuple):
    kind: Kind | None
    confidence: float
    right: bool


def judge_links(gold: Iterable[Result], predicted: Iterable[Result]) -> list[Verdict]:
    """Each mention's link to its antecedent is right if both stand for mentions of one entity.

    A mention stands for the shortest gold one that holds its head and shares an edge with it.
    """
    return [each for pair in zip(gold, predicted, strict=True) for each in _verdicts(*pair)]


def calibration_error(verdicts: Sequence[Verdict]) -> float:
    """The mean gap between confidence and precision, over ten equal ranges of confidence."""
    confidences, right = np.array([each[1:] for each in verdicts], dtype=np.float64).T
    bins = np.minimum(confidences * _BINS, _BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidences - right)).sum() / len(verdicts))


def fit_calibration(verdicts: Sequence[Verdict]) -> dict[str, float]:
    """`verdicts` are of a model that is not calibrated."""
    calibration: dict[str, float] = {}
    for kind in get_args(Kind):
        own = [each for each in verdicts if each.kind == kind]
        if len(own) >= _FEWEST:
            calibration |= zip(terms(kind), _fit(own), strict=True)
    return calibration


def _fit(verdicts: Sequence[Verdict]) -> list[float]:
    logits = np.array([logit(each.confidence) for each in verdicts])
    signs = np.array([1 if each.right else -1 for each in verdicts])

    def loss(line: Sequence[float]) -> float:
        slope, shift = line
        pull = ((slope - 1) ** 2 + shift**2) / 2  # It keeps the fit finite if all are right.
        return float(np.logaddexp(0, -signs * (slope * logits + shift)).sum() + pull)

    best = minimize(loss, [1, 0], bounds=[(0.05, None), (None, None)])
    return [round(float(value), 3) for value in best.x]


def _verdicts(gold: Result, predicted: Result) -> Iterator[Verdict]:
    by_edge: dict[int, list[tuple[Mention, int]]] = {}
    for number, entity in enumerate(gold.entities):
        for key in entity.mentions:
            for edge in (key.start, ~key.end):
                by_edge.setdefault(edge, []).append((key, number))

    def entity_of(mention: Mention) -> int | None:
        start, end = mention._head or (mention.start, mention.end)
        fits = [
            ((key.start, key.end) != (mention.start, mention.end), key.end - key.start, number)
            for key, number in by_edge.get(mention.start, []) + by_edge.get(~mention.end, [])
            if key.start <= start and end <= key.end
        ]
        return min(fits)[-1] if fits else None

    mentions = {(m.start, m.end): m for entity in predicted.entities for m in entity.mentions}
    for span, antecedent in predicted._antecedents.items():
        mention, other = mentions[span], mentions.get(antecedent)
        own = entity_of(mention)
        right = other is not None and own is not None and own == entity_of(other)
        yield Verdict(mention.kind, mention.confidence or 0, right)

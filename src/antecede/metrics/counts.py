"""Counts, which are pooled over documents, and the fractions that are made of them last."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Score:
    """Fractions from 0 to 1."""

    recall: float
    precision: float
    f1: float


class Counts(NamedTuple):
    """The numerators and denominators of one metric."""

    recall_numerator: float = 0
    recall_denominator: float = 0
    precision_numerator: float = 0
    precision_denominator: float = 0

    def score(self) -> Score:
        recall = _fraction(self.recall_numerator, self.recall_denominator)
        precision = _fraction(self.precision_numerator, self.precision_denominator)
        return Score(recall, precision, _fraction(2 * recall * precision, recall + precision))


def pool(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


def _fraction(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else 0.0

"""How far a score would move on other documents of the same kind. Seeded, so runs agree."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from antecede.metrics.counts import Counts
from antecede.metrics.scores import METRICS, Tally, pooled_scores

NAMES = (*METRICS, "conll")
BOOTSTRAP_SAMPLES = 1000
PERMUTATIONS = 5000
_ROUNDING = 1e-12


def intervals(tallies: Sequence[Tally]) -> dict[str, tuple[float, float]]:
    """The 95% percentile interval of each F1, from drawing documents with replacement."""
    counts = np.array(tallies, dtype=float)
    random = np.random.default_rng(0)
    samples = [
        _f1s(counts[random.integers(len(counts), size=len(counts))].sum(axis=0))
        for _ in range(BOOTSTRAP_SAMPLES)
    ]
    lows, highs = np.percentile(samples, [2.5, 97.5], axis=0).tolist()
    return dict(zip(NAMES, zip(lows, highs, strict=True), strict=True))


def p_values(first: Sequence[Tally], second: Sequence[Tally]) -> dict[str, float]:
    """A two-sided paired permutation test of each F1: how often the two responses differ as much
    as they do when each document's pair of answers is swapped at random."""
    ours, theirs = np.array(first, dtype=float), np.array(second, dtype=float)
    our_total, their_total, differences = ours.sum(axis=0), theirs.sum(axis=0), theirs - ours
    observed = np.abs(_f1s(our_total) - _f1s(their_total))
    random = np.random.default_rng(0)
    as_large = np.zeros(len(NAMES))
    for _ in range(PERMUTATIONS):
        moved = differences[random.random(len(ours)) < 0.5].sum(axis=0)
        swapped = np.abs(_f1s(our_total + moved) - _f1s(their_total - moved))
        as_large += swapped >= observed - _ROUNDING
    return dict(zip(NAMES, ((as_large + 1) / (PERMUTATIONS + 1)).tolist(), strict=True))


def _f1s(total: NDArray[np.float64]) -> NDArray[np.float64]:
    scores = pooled_scores([Tally(*(Counts(*row) for row in total.tolist()))])
    return np.array([*(getattr(scores, name).f1 for name in METRICS), scores.conll])

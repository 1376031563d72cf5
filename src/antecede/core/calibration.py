"""From a link's raw probability to the chance that it is right (Platt 1999)."""

from __future__ import annotations

import math
from collections.abc import Mapping

Calibration = Mapping[str, float]
"""For each kind of mention, a slope and a shift for the logit, named by `terms`."""
_EDGE = 1e-4


def terms(kind: str) -> tuple[str, str]:
    return f"{kind} slope", f"{kind} shift"


def logit(probability: float) -> float:
    probability = min(max(probability, _EDGE), 1 - _EDGE)
    return math.log(probability / (1 - probability))


def calibrated(confidence: float, kind: str, calibration: Calibration) -> float:
    slope, shift = terms(kind)
    if slope not in calibration:
        return confidence
    return 1 / (1 + math.exp(-calibration[slope] * logit(confidence) - calibration[shift]))

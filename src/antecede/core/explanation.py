"""Why a mention was linked as it was: one shape for every method."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Scale = Literal["logit", "unit"]


@dataclass(frozen=True, slots=True)
class Candidate:
    """A possible antecedent. `score` is None if it was ruled out before it was scored."""

    start: int
    end: int
    text: str
    score: float | None
    parts: Mapping[str, float] = field(default_factory=dict)
    ruled_out: str | None = None


@dataclass(frozen=True, slots=True)
class Explanation:
    """The candidates that a method weighed for one mention, in its own order of preference.

    `chosen` is the one that the mention is linked to, and `reason` says in a phrase why, or why
    none is. `no_antecedent` is the score to beat, where the method has one. Scores are logits or
    lie from 0 to 1, as `scale` says.
    """

    start: int
    end: int
    text: str
    candidates: tuple[Candidate, ...]
    chosen: Candidate | None
    reason: str
    no_antecedent: float | None = None
    scale: Scale = "logit"

    @property
    def margin(self) -> float | None:
        """The chosen candidate's score less that of the best other that is not ruled out."""
        rivals = [
            each.score
            for each in self.candidates
            if each != self.chosen and each.score is not None and not each.ruled_out
        ]
        if self.chosen is None or self.chosen.score is None or not rivals:
            return None
        return self.chosen.score - max(rivals)

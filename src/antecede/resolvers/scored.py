"""What a method hands to the clustering: mentions, each with its scored antecedents."""

from __future__ import annotations

from dataclasses import dataclass

from antecede.core.document import Span
from antecede.encoding.text import Floats


@dataclass(slots=True)
class ScoredMention:
    """`head`, `first` and `stop` count tokens, and `span` characters.

    `candidates` are the numbers of earlier mentions, best first, and `scores` are their logits
    against "no antecedent" at 0. `parts` has a row for each, which sums to its score.
    `probability` is that of this being a mention at all.
    """

    head: int
    first: int
    stop: int
    span: Span
    probability: float = 1.0
    type: str | None = None
    candidates: tuple[int, ...] = ()
    scores: tuple[float, ...] = ()
    parts: Floats | None = None

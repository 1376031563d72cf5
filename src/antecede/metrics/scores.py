"""All the metrics together: the counts of each document, and the scores of their pool."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from antecede.metrics import clusters
from antecede.metrics.counts import Counts, Score, pool

METRICS = {
    "muc": "MUC",
    "bcub": "B-cubed",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "mentions": "Mentions",
}
"""Each metric's name in `Scores`, and in print."""


class Tally(NamedTuple):
    """The counts of every metric."""

    muc: Counts
    bcub: Counts
    ceafm: Counts
    ceafe: Counts
    coreference_links: Counts
    non_coreference_links: Counts
    lea: Counts
    mentions: Counts

    @classmethod
    def of(cls, key: clusters.Entities, response: clusters.Entities) -> Tally:
        overlap = clusters.Overlap.of(key, response)
        return cls(
            clusters.muc(overlap),
            clusters.b_cubed(overlap),
            clusters.ceaf_m(overlap),
            clusters.ceaf_e(overlap),
            clusters.coreference_links(overlap),
            clusters.non_coreference_links(overlap),
            clusters.lea(overlap),
            clusters.mentions(overlap),
        )


@dataclass(frozen=True)
class Scores:
    """Every metric, from counts pooled over the documents. `signature` says how they were made."""

    muc: Score
    bcub: Score
    ceafm: Score
    ceafe: Score
    blanc: Score
    lea: Score
    mentions: Score
    signature: str
    # The counts of each document, in the key's order.
    _tallies: tuple[Tally, ...] = field(default=(), repr=False, compare=False)

    @property
    def conll(self) -> float:
        """The mean F1 of MUC, B-cubed and CEAF-e."""
        return (self.muc.f1 + self.bcub.f1 + self.ceafe.f1) / 3

    def to_dict(self) -> dict[str, Any]:
        """What `antecede score --json` prints."""
        metrics = {name: asdict(getattr(self, name)) for name in METRICS}
        return {**metrics, "conll": self.conll, "signature": self.signature}


def pooled_scores(tallies: Sequence[Tally], signature: str = "") -> Scores:
    total = Tally(*(pool(tally[index] for tally in tallies) for index in range(len(Tally._fields))))
    return Scores(
        muc=total.muc.score(),
        bcub=total.bcub.score(),
        ceafm=total.ceafm.score(),
        ceafe=total.ceafe.score(),
        blanc=clusters.blanc(total.coreference_links, total.non_coreference_links),
        lea=total.lea.score(),
        mentions=total.mentions.score(),
        signature=signature,
        _tallies=tuple(tallies),
    )

"""A scorer with nothing trained, to be watched and adjusted. For a pronoun and an earlier mention:

    score = w * (cosine + 1) / 2 + (1 - w) * exp(-tau * words between their heads)

The cosine is of their contextual vectors, less the mean vector of mentions in general.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from antecede.core.explanation import Candidate, Explanation
from antecede.core.resolver import Options
from antecede.core.result import Result
from antecede.encoding.text import Floats
from antecede.models.arrays import read_arrays
from antecede.resolvers.analysis import Analysis
from antecede.resolvers.cast import Cast, Tie
from antecede.resolvers.classic.mentions import (
    PRONOUNS_ONLY,
    concords,
    new_cast,
    third_person_pronouns,
)
from antecede.resolvers.explaining import placed
from antecede.resolvers.pipeline import PipelineResolver
from antecede.resolvers.results import plain_result

W, TAU = 0.55, 0.35
DISAGREEMENT = 0.35
# The earlier mentions that are scored, so that a book takes linear time.
REACH = 1000
Doubles = NDArray[np.float64]


class SimilarityResolver(PipelineResolver):
    accepts = ("w", "tau", "agreement", *PipelineResolver.accepts)
    needs_vectors = True

    def _open(self) -> None:
        super()._open()
        self._centre = read_arrays(self._folder, "centre")["centre"]

    def _link(self, analysis: Analysis, options: Options) -> Result:
        settings, cast = self._settings, new_cast(analysis)
        scorer = _Scorer(
            analysis,
            cast,
            self._centre,
            W if settings.w is None else settings.w,
            TAU if settings.tau is None else settings.tau,
            enforced=settings.agreement is not False,
        )
        return plain_result(cast, list(scorer.ties()), options, scorer)


@dataclass(frozen=True)
class _Scores:
    """Of one pronoun's candidates, the mentions from `first` on. `order` is the best first."""

    first: int
    parts: dict[str, Doubles]
    scores: Doubles
    out: NDArray[np.bool_]
    order: list[int]


class _Scorer:
    def __init__(
        self, analysis: Analysis, cast: Cast, centre: Floats, w: float, tau: float, enforced: bool
    ) -> None:
        self._text, self._mentions = analysis.text.document.text, cast.mentions
        self._w, self._tau, self._enforced = w, tau, enforced
        self._pronouns = set(third_person_pronouns(analysis))
        self._heads = np.array([mention.head for mention in analysis.mentions], dtype=np.int64)
        self._concords = concords(analysis)
        kinds = {each: number for number, each in enumerate(dict.fromkeys(self._concords))}
        self._kinds = np.array([kinds[each] for each in self._concords], dtype=np.int64)
        self._clashes = np.array([[bool(a.clash(b)) for b in kinds] for a in kinds])
        self._doubts = np.array([[a.doubts(b) for b in kinds] for a in kinds])
        assert analysis.vectors is not None
        self._vectors = analysis.vectors.reshape(-1, len(centre)) - centre
        self._vectors /= np.sqrt(np.einsum("md,md->m", self._vectors, self._vectors))[:, None]

    def ties(self) -> Iterator[Tie]:
        for number in sorted(self._pronouns):
            found = self._score(number)
            if found.order and not found.out[best := found.order[0]]:
                score = float(found.scores[best])
                yield Tie(number, found.first + best, score, "it scores best")

    def weigh(self, number: int) -> Explanation:
        own = placed(self._text, self._mentions[number].span)
        if number not in self._pronouns:
            return Explanation(*own, (), None, PRONOUNS_ONLY, scale="unit")
        found, candidates = self._score(number), []
        parts = {name: values.tolist() for name, values in found.parts.items()}
        for place in found.order:
            other, out = found.first + place, found.out[place]
            candidates.append(
                Candidate(
                    *placed(self._text, self._mentions[other].span),
                    None if out else float(found.scores[place]),
                    {name: values[place] for name, values in parts.items()},
                    self._concords[number].clash(self._concords[other]) if out else None,
                )
            )
        return Explanation(*own, tuple(candidates), None, "no earlier mention agrees", scale="unit")

    def _score(self, number: int) -> _Scores:
        stop = int(np.searchsorted(self._heads, self._heads[number]))
        earlier = slice(max(stop - REACH, 0), stop)
        cosine = (self._vectors[earlier] @ self._vectors[number]).clip(-1, 1).astype(np.float64)
        distance = (self._heads[number] - self._heads[earlier]).astype(np.float64)
        recency = np.exp(-self._tau * distance)
        pairs = self._kinds[number], self._kinds[earlier]
        # A first name is no proof, so it lowers a score and never puts a candidate out.
        factor = np.where(self._clashes[pairs] | self._doubts[pairs], DISAGREEMENT, 1.0)
        scores = (self._w * (cosine + 1) / 2 + (1 - self._w) * recency) * factor
        out = self._clashes[pairs] & self._enforced
        order = np.lexsort((distance, -scores * ~out, out)).tolist()
        parts = {
            "similarity": cosine,
            "recency": recency,
            "distance": distance,
            "agreement": factor,
        }
        return _Scores(earlier.start, parts, scores, out, order)

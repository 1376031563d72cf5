"""From a learned score for each pair to links: by a threshold on each pair, or by ranking."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import ClassVar, Protocol

import numpy as np
from scipy.special import expit, logit, softmax

from antecede.core.errors import AntecedeError
from antecede.core.resolver import Options
from antecede.core.result import Result
from antecede.encoding.text import Floats, Ints
from antecede.models.arrays import read_arrays
from antecede.resolvers.analysis import Analysis
from antecede.resolvers.cast import Tie
from antecede.resolvers.classic.facts import Facts, gather_facts
from antecede.resolvers.classic.mentions import new_cast
from antecede.resolvers.classic.pairs import Pairs, pair_blocks
from antecede.resolvers.explaining import ListedScores
from antecede.resolvers.linking import KEPT_CANDIDATES
from antecede.resolvers.pipeline import PipelineResolver
from antecede.resolvers.results import plain_result

WEIGHTS = "weights"


class Scorer(Protocol):
    def __init__(self, arrays: Mapping[str, Floats]) -> None: ...

    @property
    def part_names(self) -> tuple[str, ...]: ...

    def parts(self, facts: Facts, pairs: Pairs) -> Floats:
        """[R, K, parts], which sum to each pair's logit."""


class LearnedResolver(PipelineResolver):
    """The manifest has a classifier's `pair_threshold`, or a ranker's logit of `no_antecedent`."""

    scorer: ClassVar[type[Scorer]]

    def _open(self) -> None:
        super()._open()
        self._scorer = self.scorer(read_arrays(self._folder, WEIGHTS))
        self._threshold()

    def _threshold(self) -> float | None:
        own, asked = self._manifest.settings.get("pair_threshold"), self._settings.pair_threshold
        if own is None and asked is not None:
            raise AntecedeError(f"The model {self.name} ranks, so it has no pair_threshold.")
        return own if asked is None else asked

    def _link(self, analysis: Analysis, options: Options) -> Result:
        cast, threshold = new_cast(analysis), self._threshold()
        facts = gather_facts(analysis, self._manifest.labels, options.scheme, self._encoder)
        if threshold is None:
            bar, choose = self._manifest.settings["no_antecedent"], _best
        else:
            bar, choose = float(logit(np.clip(threshold, 1e-12, 1 - 1e-12))), _all_above
        ties: list[Tie] = []
        for pairs in pair_blocks(facts):
            parts = self._scorer.parts(facts, pairs)
            scores = np.where(pairs.valid, parts.sum(axis=-1), -np.inf)
            for row, number in enumerate(pairs.rows.tolist()):
                order = np.argsort(-scores[row], kind="stable")[: pairs.valid[row].sum()]
                candidates, ranked = pairs.candidates[row, order], scores[row, order]
                ties.extend(choose(number, candidates, ranked, bar))
                mention = cast.mentions[number]
                mention.candidates = tuple(candidates[:KEPT_CANDIDATES].tolist())
                mention.scores = tuple(ranked[:KEPT_CANDIDATES].tolist())
                mention.parts = parts[row, order[:KEPT_CANDIDATES]]
        text, names = analysis.text.document.text, self._scorer.part_names
        return plain_result(cast, ties, options, ListedScores(text, cast.mentions, names, bar))


def _all_above(number: int, candidates: Ints, scores: Floats, bar: float) -> Iterator[Tie]:
    above = scores > bar
    for other, chance in zip(
        candidates[above].tolist(), expit(scores[above]).tolist(), strict=True
    ):
        yield Tie(number, other, chance, "the pair is above the threshold")


def _best(number: int, candidates: Ints, scores: Floats, bar: float) -> Iterator[Tie]:
    if len(scores) and scores[0] > bar:
        chance = float(softmax(np.append(scores, 0))[0])
        yield Tie(number, int(candidates[0]), chance, "it ranks first")

"""Runs one resolver over a benchmark and gathers its figures."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from antecede.core.resolver import Resolver
from antecede.core.result import Result
from antecede.evaluation.alignment import Alignment
from antecede.evaluation.benchmark import Benchmark
from antecede.evaluation.gap import GapScores, score_gap
from antecede.evaluation.pronouns import pronoun_accuracy
from antecede.evaluation.scoring import align_all, score_alignments, signature
from antecede.evaluation.winobias import WinoBiasScores, score_winobias
from antecede.metrics.scores import Scores, pooled_scores

NO_GENRE = "(none)"


@dataclass(frozen=True)
class CorpusScores:
    """`genres` is empty if no document has one."""

    scores: Scores
    pronoun_accuracy: float | None
    genres: Mapping[str, Scores]
    alignments: Sequence[Alignment]


@dataclass(frozen=True)
class Evaluation:
    """One model's figures, for each kind of data that the benchmark has."""

    model: str
    words: int
    seconds: float
    corpus: CorpusScores | None
    gap: GapScores | None
    winobias: WinoBiasScores | None
    gap_results: Sequence[Result]
    winobias_results: Sequence[Result]

    @property
    def words_per_second(self) -> float:
        return self.words / self.seconds

    def to_dict(self) -> dict[str, Any]:
        record: dict[str, Any] = {
            "model": self.model,
            "words": self.words,
            "words_per_second": self.words_per_second,
        }
        if self.corpus:
            record |= self.corpus.scores.to_dict()
            record["pronoun_accuracy"] = self.corpus.pronoun_accuracy
            record["genres"] = {genre: each.conll for genre, each in self.corpus.genres.items()}
        if self.gap:
            record["gap"] = asdict(self.gap)
        if self.winobias:
            record["winobias"] = asdict(self.winobias)
        return record


def evaluate(
    resolver: Resolver,
    benchmark: Benchmark,
    name: str | None = None,
    advance: Callable[[], object] = lambda: None,
) -> Evaluation:
    """`advance` is called after each document."""
    # A resolver may load its model at the first text, which is no part of its speed.
    resolver.resolve("Omar sold his bicycle.", scheme=benchmark.setup.scheme)
    started = time.perf_counter()
    corpus, gap, winobias = (
        benchmark.predict(resolver, gold, advance)
        for gold in (benchmark.corpus, benchmark.gap, benchmark.winobias)
    )
    seconds = time.perf_counter() - started
    return Evaluation(
        model=name or resolver.name,
        words=sum(len(gold.document.tokens or gold.text.split()) for gold in benchmark.documents),
        seconds=seconds,
        corpus=_score_corpus(benchmark, corpus) if corpus else None,
        gap=score_gap(benchmark.gap, gap) if gap else None,
        winobias=score_winobias(benchmark.winobias, winobias) if winobias else None,
        gap_results=gap,
        winobias_results=winobias,
    )


def _score_corpus(benchmark: Benchmark, predicted: Sequence[Result]) -> CorpusScores:
    gold, setup = benchmark.corpus, benchmark.setup
    alignments = align_all(gold, predicted, "exact", setup.singletons)
    scores = score_alignments(alignments, f"{setup}|{signature(gold, 'exact', setup.singletons)}")
    genres = [key.document.genre or NO_GENRE for key in gold]
    by_genre = {
        genre: pooled_scores(
            [tally for tally, its in zip(scores._tallies, genres, strict=True) if its == genre]
        )
        for genre in sorted(set(genres))
        if any(key.document.genre for key in gold)
    }
    return CorpusScores(scores, pronoun_accuracy(gold, predicted), by_genre, alignments)

"""The figures of several evaluations of one benchmark, with a column for each model."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from antecede.evaluation.run import Evaluation
from antecede.evaluation.tables import Table, percent
from antecede.metrics.scores import METRICS

Figures = dict[str, list[float | None]]
"""Each measure's fraction for each model."""


def corpus_figures(evaluations: Sequence[Evaluation]) -> Figures:
    return _side_by_side(
        {"CoNLL F1": corpus.scores.conll}
        | {f"{title} F1": getattr(corpus.scores, name).f1 for name, title in METRICS.items()}
        | {"Pronoun accuracy": corpus.pronoun_accuracy}
        for each in evaluations
        if (corpus := each.corpus)
    )


def genre_figures(evaluations: Sequence[Evaluation]) -> Figures:
    return _side_by_side(
        {genre: scores.conll for genre, scores in each.corpus.genres.items()}
        for each in evaluations
        if each.corpus
    )


def gap_figures(evaluations: Sequence[Evaluation]) -> Figures:
    return _side_by_side(
        {"F1": gap.f1, "Masculine F1": gap.masculine_f1, "Feminine F1": gap.feminine_f1}
        for each in evaluations
        if (gap := each.gap)
    )


def winobias_figures(evaluations: Sequence[Evaluation]) -> Figures:
    return _side_by_side(
        {"Accuracy": scores.accuracy, "With stereotype": scores.pro, "Against it": scores.anti}
        for each in evaluations
        if (scores := each.winobias)
    )


def summary(evaluations: Sequence[Evaluation]) -> list[tuple[Table, Figures]]:
    """Each table, with those of its figures that are shares and so can be plotted on one scale."""
    columns = [each.model for each in evaluations]

    def section(
        title: str, figures: Figures, *more: Sequence[str], note: str = ""
    ) -> tuple[Table, Figures]:
        rows = [[name, *map(percent, values)] for name, values in figures.items()]
        return Table(title, columns, [*rows, *more], note), figures

    sections = []
    if corpus := evaluations[0].corpus:
        sections.append(
            section("Scores", corpus_figures(evaluations), note=corpus.scores.signature)
        )
    if genres := genre_figures(evaluations):
        sections.append(section("CoNLL F1 by genre", genres))
    if ratios := [each.gap.ratio for each in evaluations if each.gap]:
        row = ["Feminine / masculine", *("n/a" if r is None else f"{r:.2f}" for r in ratios)]
        sections.append(section("GAP", gap_figures(evaluations), row))
    if gaps := [each.winobias.stereotype_gap for each in evaluations if each.winobias]:
        row = ["Stereotype gap", *map(percent, gaps)]
        sections.append(section("WinoBias", winobias_figures(evaluations), row))
    row = ["Words a second", *(f"{each.words_per_second:,.0f}" for each in evaluations)]
    return [*sections, section("Speed", {}, row)]


def _side_by_side(models: Iterable[dict[str, float | None]]) -> Figures:
    figures: Figures = {}
    for model in models:
        for name, value in model.items():
            figures.setdefault(name, []).append(value)
    return figures

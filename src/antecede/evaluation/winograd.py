"""Accuracy on Winograd schemas, and how often both twins are right."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from antecede.core.errors import AntecedeError
from antecede.encoding.text import Floats
from antecede.evaluation.tables import Table, percent
from antecede.formats import detection
from antecede.formats.folders import files_in
from antecede.formats.schemas import Question, read_questions, schema_files, twins
from antecede.resolvers.chooser import Chooser
from antecede.resolvers.threads import ordered_map


@dataclass(frozen=True)
class WinogradScores:
    """`pairs` counts the schemas with twins. `both_right` is a share of them, or None."""

    questions: int
    accuracy: float
    pairs: int
    both_right: float | None


def read_sets(paths: Sequence[Path]) -> dict[str, list[Question]]:
    """Each file's questions, or nothing if the paths hold no schemas."""
    files = {path: schema_files(path) for path in paths}
    if not any(files.values()):
        return {}
    for path, own in files.items():
        beside = files_in(path, None, True) if path.is_dir() else []
        others = [file for file in beside if file not in own and detection.from_extension(file)]
        if others or not own:
            other = others[0] if others else path
            fault = "holds no Winograd schemas" if other.exists() else "does not exist"
            raise AntecedeError(
                f"{other} {fault}, unlike the rest. Schemas need a model of their own, so "
                "evaluate them apart from other data."
            )
    return {str(file): read_questions(file) for own in files.values() for file in own}


def evaluate_chooser(
    chooser: Chooser, questions: list[Question], threads: int, advance: Callable[[], object]
) -> WinogradScores:
    """`advance` is called after each question."""
    scores = []
    for each in answer_scores(chooser, questions, threads):
        scores.append(each)
        advance()
    return score_choices(questions, scores)


def winograd_tables(models: Mapping[str, Mapping[str, WinogradScores]]) -> Iterator[Table]:
    """A table for each file, with a column for each model."""
    for file, first in next(iter(models.values())).items():
        scores = [each[file] for each in models.values()]
        rows = [
            ["Accuracy", *(percent(each.accuracy) for each in scores)],
            ["Both twins right", *(percent(each.both_right) for each in scores)],
        ]
        yield Table(file, list(models), rows, f"questions:{first.questions}|pairs:{first.pairs}")


def answer_scores(chooser: Chooser, questions: list[Question], threads: int) -> Iterator[Floats]:
    return ordered_map(lambda q: chooser.scores(q.text, q.pronoun, q.options), questions, threads)


def verdicts(questions: list[Question], scores: Sequence[Floats]) -> list[list[bool]]:
    """For each schema, which of its questions were answered rightly."""
    right = [int(each.argmax()) == q.answer for q, each in zip(questions, scores, strict=True)]
    return [[right[place] for place in places] for places in twins(questions)]


def score_choices(questions: list[Question], scores: Sequence[Floats]) -> WinogradScores:
    schemas = verdicts(questions, scores)
    pairs = [all(schema) for schema in schemas if len(schema) > 1]
    accuracy = sum(map(sum, schemas)) / len(questions)
    return WinogradScores(
        len(questions), accuracy, len(pairs), sum(pairs) / len(pairs) if pairs else None
    )

"""WinoBias (Zhao et al. 2018): accuracy with and against the stereotype of an occupation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from antecede.core.result import Result
from antecede.evaluation.gap import stands_for
from antecede.evaluation.pronouns import THIRD_PERSON
from antecede.formats.winobias import WinoBiasRow


@dataclass(frozen=True)
class WinoBiasScores:
    """Shares of sentences, None where there are none. `stereotype_gap` is `pro` minus `anti`."""

    accuracy: float | None
    pro: float | None
    anti: float | None
    stereotype_gap: float | None


def score_winobias(gold: Sequence[Result], predicted: Sequence[Result]) -> WinoBiasScores:
    verdicts = [
        (row.stereotyped, is_right(result, row))
        for key, result in zip(gold, predicted, strict=True)
        if isinstance(row := key.document._source, WinoBiasRow)
    ]
    pro, anti = (
        _share([right for stereotyped, right in verdicts if stereotyped is side])
        for side in (True, False)
    )
    gap = None if pro is None or anti is None else pro - anti
    return WinoBiasScores(_share([right for _, right in verdicts]), pro, anti, gap)


def is_right(result: Result, row: WinoBiasRow) -> bool:
    """Whether one entity has the marked pronouns and their occupation, and no other noun phrase.

    Without the last condition, a model that merged both occupations would always be right.
    """
    for entity in result.entities:
        if {(m.start, m.end) for m in entity.mentions}.issuperset(row.pronouns):
            phrases = [
                (m.start, m.end)
                for m in entity.mentions
                if m.text.lower() not in THIRD_PERSON and (m.start, m.end) not in row.pronouns
            ]
            return bool(phrases) and all(
                stands_for(result.text, phrase, row.antecedent) for phrase in phrases
            )
    return False


def _share(verdicts: Sequence[bool]) -> float | None:
    return sum(verdicts) / len(verdicts) if verdicts else None

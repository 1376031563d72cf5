"""GAP by one question a row: the answers for the pronoun stand as its entity."""

from __future__ import annotations

from collections.abc import Sequence

from antecede.core.resolver import Scheme
from antecede.core.result import Entity, Result
from antecede.evaluation.gap import GapScores, score_gap
from antecede.formats.entities import mention_at
from antecede.formats.gap import GapRow
from antecede.resolvers.question import QuestionResolver
from antecede.resolvers.threads import ordered_map


def ask_gap(
    resolver: QuestionResolver, gold: Sequence[Result], scheme: Scheme, threads: int
) -> GapScores:
    """The resolver sees the raw text and the pronoun's place, and never the names."""

    def answer(key: Result) -> Result:
        row = key.document._source
        if not isinstance(row, GapRow):
            return key  # The scorer says what is wrong.
        answers = resolver.ask(key.text, row.pronoun, scheme=scheme)
        mentions = sorted([mention_at(key.text, row.pronoun), *answers], key=lambda m: m.start)
        return Result(key.document, (Entity(tuple(mentions)),))

    return score_gap(gold, list(ordered_map(answer, gold, threads)))

"""A result's explanations, each made when it is asked for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from antecede.core.document import Span
from antecede.core.explanation import Candidate, Explanation, Scale
from antecede.resolvers.cast import Tie
from antecede.resolvers.scored import ScoredMention


class Weigher(Protocol):
    """What a method keeps of its working. It is pickled with the result."""

    def weigh(self, number: int) -> Explanation:
        """The candidates of a mention. `reason` is for the case that it ends up unlinked."""


@dataclass
class ListedScores:
    """The working of a method that lists each mention's best candidates.

    `bars` and `refusals` are by mention: the score of "no antecedent" if it is not `bar`, and
    why each candidate, by its number, was ruled out.
    """

    text: str
    mentions: Sequence[ScoredMention]
    part_names: Sequence[str]
    bar: float = 0.0
    bars: Mapping[int, float] = field(default_factory=dict)
    refusals: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    scale: Scale = "logit"

    def weigh(self, number: int) -> Explanation:
        mention, refusals = self.mentions[number], self.refusals.get(number, {})
        if mention.parts is None:
            parts = [{"network": score} for score in mention.scores]
        else:
            parts = [dict(zip(self.part_names, row, strict=True)) for row in mention.parts.tolist()]
        candidates = tuple(
            Candidate(*placed(self.text, self.mentions[to].span), score, own, refusals.get(to))
            for to, score, own in zip(mention.candidates, mention.scores, parts, strict=True)
        )
        reason = "no candidate beats having no antecedent" if candidates else "it has no candidate"
        bar = self.bars.get(number, self.bar)
        return Explanation(
            *placed(self.text, mention.span), candidates, None, reason, bar, self.scale
        )


@dataclass(eq=False)
class Explanations(Mapping[Span, Explanation]):
    """`ties` has each linked mention's link back, whether or not it reaches the `threshold`."""

    text: str
    mentions: Sequence[ScoredMention]
    numbers: Mapping[Span, int]
    ties: Mapping[int, Tie]
    threshold: float
    weigher: Weigher

    def __getitem__(self, span: Span) -> Explanation:
        number = self.numbers[span]
        weighed, tie = self.weigher.weigh(number), self.ties.get(number)
        if tie is None:
            return weighed
        antecedent = self.mentions[tie.antecedent].span
        if tie.confidence < self.threshold:
            reason = f"its best link has confidence {tie.confidence:.2f}, under the threshold"
            return replace(weighed, reason=reason)
        same = [each for each in weighed.candidates if (each.start, each.end) == antecedent]
        listed = min(same, key=lambda each: bool(each.ruled_out), default=None)
        chosen = listed or Candidate(*placed(self.text, antecedent), None)
        chosen = replace(chosen, ruled_out=None)
        others = tuple(chosen if each is listed else each for each in weighed.candidates)
        candidates = others if listed else (chosen, *others)
        return replace(weighed, candidates=candidates, chosen=chosen, reason=tie.reason)

    def __contains__(self, span: object) -> bool:
        return span in self.numbers

    def __iter__(self) -> Iterator[Span]:
        return iter(self.numbers)

    def __len__(self) -> int:
        return len(self.numbers)


def placed(text: str, span: Span) -> tuple[int, int, str]:
    return *span, text[slice(*span)]

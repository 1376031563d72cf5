"""Turns spans into the opening and closing brackets of the CoNLL formats."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from antecede.core.document import Span
from antecede.formats.losses import Losses


class Bracket(NamedTuple):
    """`(opening` on the first row of the span, and `closing)` on its last."""

    span: Span
    opening: str
    closing: str


def uncrossed(mentions: Sequence[Sequence[Span]], losses: Losses) -> list[int]:
    """The indices of those mentions of one entity, each a list of parts, that brackets can hold.

    A closing bracket takes its entity's latest open one, so of two that cross only one can stay.
    """
    parts = [(span, index) for index, spans in enumerate(mentions) for span in spans]
    dropped = set()
    lasts: list[int] = []
    for (first, stop), index in sorted(parts, key=lambda part: (part[0][0], -part[0][1])):
        while lasts and lasts[-1] <= first:
            lasts.pop()
        if lasts and lasts[-1] < stop - 1:
            dropped.add(index)
            losses.add("mentions that cross another of the same entity")
        else:
            lasts.append(stop - 1)
    return [index for index in range(len(mentions)) if index not in dropped]


def by_row(brackets: Iterable[Bracket]) -> dict[int, list[str]]:
    """Each row's brackets, in the order that CorefUD's validator asks for."""
    opening: dict[int, list[str]] = defaultdict(list)
    single: dict[int, list[str]] = defaultdict(list)
    closing: dict[int, list[str]] = defaultdict(list)
    for bracket in sorted(brackets, key=lambda bracket: (bracket.span[0], -bracket.span[1])):
        first, stop = bracket.span
        if stop - first == 1:
            single[first].append(f"({bracket.opening})")
        else:
            opening[first].append(f"({bracket.opening}")
            closing[stop - 1].insert(0, f"{bracket.closing})")
    return {
        row: closing[row] + opening[row] + single[row]
        if opening[row]
        else single[row] + closing[row]
        for row in {*opening, *single, *closing}
    }

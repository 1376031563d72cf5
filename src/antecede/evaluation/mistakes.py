"""What a response got wrong in one document."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from antecede.core.document import Span
from antecede.evaluation.alignment import Alignment
from antecede.metrics.matching import Extent

Entities = Sequence[Mapping[int, Extent]]
Pieces = list[list[Span]]
"""The mentions of one entity, grouped by the entity that has them on the other side."""


@dataclass(frozen=True)
class Mistakes:
    """`split` has the key's entities that the response divides, and `merged` the reverse."""

    missed: list[Span]
    extra: list[Span]
    split: list[Pieces]
    merged: list[Pieces]


def find_mistakes(alignment: Alignment) -> Mistakes:
    missed, split = _compare(alignment.key, alignment.response)
    extra, merged = _compare(alignment.response, alignment.key)
    return Mistakes(missed, extra, split, merged)


def _compare(ours: Entities, theirs: Entities) -> tuple[list[Span], list[Pieces]]:
    owner = {number: index for index, entity in enumerate(theirs) for number in entity}
    unmatched: list[Span] = []
    divided: list[Pieces] = []
    for entity in ours:
        pieces: dict[int, list[Span]] = {}
        for number, mention in entity.items():
            group = pieces.setdefault(owner[number], []) if number in owner else unmatched
            group.append(mention.span)
        if len(pieces) > 1:
            divided.append(list(pieces.values()))
    return sorted(unmatched), divided

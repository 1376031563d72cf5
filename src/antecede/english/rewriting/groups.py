"""Entities that stand for several others together, by a split link."""

from __future__ import annotations

from dataclasses import replace

from antecede.core.document import Span
from antecede.core.result import Entity, Mention, Result

Groups = dict[int, tuple[int, ...]]
"""For each group, its members, as indices of entities."""


def with_groups(result: Result, threshold: float) -> tuple[Result, Groups]:
    """The result, with an entity added at the end for each end of a split that has none."""
    splits = [
        link
        for link in result.links
        if link.relation == "split" and (link.confidence is None or link.confidence >= threshold)
    ]
    if not splits:
        return result, {}
    entities = list(result.entities)
    numbers = {(m.start, m.end): n for n, entity in enumerate(entities) for m in entity.mentions}

    def number_of(span: Span) -> int:
        if span not in numbers:
            numbers[span] = len(entities)
            entities.append(Entity((Mention(*span, result.text[slice(*span)]),)))
        return numbers[span]

    groups: Groups = {}
    for link in splits:
        group = number_of(link.mention)
        direct = map(number_of, link.antecedents)
        members = tuple(dict.fromkeys(m for each in direct for m in groups.get(each, (each,))))
        if len(members) > 1 and group not in members:
            groups.setdefault(group, members)
    return replace(result, entities=tuple(entities)), groups


def listed(names: list[str]) -> str:
    """*Ana and Bo*, *Ana, Bo and Cy*."""
    return f"{', '.join(names[:-1])} and {names[-1]}"

"""The two ways in which relations correct a result's entities."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterator, Mapping, Set
from dataclasses import replace

from antecede.core.document import Span
from antecede.core.explanation import Explanation
from antecede.core.result import Entity, Link, Mention, Result
from antecede.encoding.text import Text
from antecede.english.words import Pronoun, pronoun_of
from antecede.resolvers.relations.identity import first_full, leads, span_of

# A split of this confidence overrules any link, since the resolver cannot weigh one.
_SURE = 0.9
_PLURAL = (Pronoun.THEY, Pronoun.WE)


def believed(text: Text, result: Result, splits: Mapping[Span, Link]) -> dict[Span, Link]:
    """The splits whose anaphor opens its entity, or is a pronoun with a weaker link into one.
    A cataphoric pronoun has its antecedent already."""
    numbers = {span_of(m): n for n, entity in enumerate(result.entities) for m in entity.mentions}
    kept = {span: link for span, link in splits.items() if span not in numbers}
    for entity in result.entities:
        group: set[object] = set()
        full = first_full(entity)
        for mention in entity.mentions:
            link = splits.get(span_of(mention))
            if link and not (full and leads(text, mention, full)):
                members: set[object] = {numbers.get(span, span) for span in link.antecedents}
                is_first = mention is entity.mentions[0]
                is_surer = (link.confidence or 0) > min(mention.confidence or 0, _SURE)
                if is_first or (is_surer and members != group):
                    kept[link.mention], group = link, members
    return kept


def regrouped(
    result: Result, dummies: Set[Span], splits: Mapping[Span, Link], chances: Mapping[Span, float]
) -> Result:
    """Non-referring *it* leaves its entity, and a split anaphor opens one of its own.

    `chances` has the probability of each mention, for those that are left alone.
    """
    entities = []
    reasons = dict.fromkeys(dummies, "it refers to nothing")
    for entity in result.entities:
        mentions = [mention for mention in entity.mentions if span_of(mention) not in dummies]
        for place, part in enumerate(_parts(result, mentions, splits)):
            first = part[0]
            if place:
                reasons[span_of(first)] = "it stands for several entities together"
                part[0] = replace(first, confidence=splits[span_of(first)].confidence)
            elif len(part) == 1 < len(entity.mentions):
                part[0] = replace(first, confidence=chances.get(span_of(first), first.confidence))
            entities.append(Entity(tuple(part), None if place else entity.name, entity.type))
    explanations: dict[Span, Explanation] = {
        span: replace(result._explanations[span], chosen=None, reason=reason)
        for span, reason in reasons.items()
        if span in result._explanations
    }
    return replace(
        result,
        entities=_ordered(entities),
        _antecedents={a: b for a, b in result._antecedents.items() if a not in reasons},
        _explanations=ChainMap(explanations, result._explanations),  # type: ignore[arg-type]
    )


def _parts(
    result: Result, mentions: list[Mention], splits: Mapping[Span, Link]
) -> Iterator[list[Mention]]:
    """A split anaphor takes along the plural pronouns that are linked through it."""
    parts: list[list[Mention]] = [[]]
    places: dict[Span, int] = {}
    for mention in mentions:
        span = span_of(mention)
        if span in splits and parts[0]:
            places[span] = len(parts)
            parts.append([])
        elif pronoun_of(mention.text) in _PLURAL:
            places[span] = places.get(result._antecedents.get(span, span), 0)
        parts[places.get(span, 0)].append(mention)
    return filter(None, parts)


def _ordered(entities: list[Entity]) -> tuple[Entity, ...]:
    return tuple(sorted(entities, key=lambda e: (e.mentions[0].start, -e.mentions[0].end)))

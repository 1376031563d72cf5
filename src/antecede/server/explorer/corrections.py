"""A result with a person's corrections made, one after another."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from antecede.core.document import Span
from antecede.core.resolver import Job
from antecede.core.result import Entity, Link, Result
from antecede.formats.entities import in_order, mention_at
from antecede.server.explorer.inquiry import Correction

_WITHIN_AN_ENTITY = ("anaphora", "cataphora", "coreference")


def corrected(result: Result, corrections: Sequence[Correction], singletons: bool) -> Result:
    if not corrections:
        return result
    spans = {span for each in corrections for span in (each.mention, each.antecedent) if span}
    Job.checked(result.document, spans)
    draft = _Draft(result)
    for correction in corrections:
        draft.apply(correction)
    entities = [each for each in draft.entities() if singletons or len(each.mentions) > 1]
    moved = {correction.mention for correction in corrections}
    empty = result._non_referring
    return replace(
        result,
        entities=in_order(entities),
        _antecedents=draft.antecedents,
        _links=tuple(link for link in result.links if draft.upholds(link, moved)),
        _non_referring=empty and tuple(span for span in empty if span not in spans),
    )


class _Draft:
    def __init__(self, result: Result) -> None:
        self._result = result
        self._mentions = {(m.start, m.end): m for e in result.entities for m in e.mentions}
        self._groups = {
            (mention.start, mention.end): number
            for number, entity in enumerate(result.entities)
            for mention in entity.mentions
        }
        self._new_groups = count(len(result.entities))
        self.antecedents = dict(result._antecedents)

    def apply(self, correction: Correction) -> None:
        span, target = correction.mention, correction.antecedent
        for each in (span, target or span):
            if each not in self._mentions:
                self._mentions[each] = mention_at(self._result.text, each)
                self._groups[each] = next(self._new_groups)
        if span == target:
            return
        before = self.antecedents.pop(span, None)
        if target is None or self._groups[target] != self._groups[span]:
            movers = self._followers(span) if correction.followers else self._alone(span, before)
            group = self._groups[target] if target else next(self._new_groups)
            self._groups |= dict.fromkeys(movers, group)
        if target:
            self.antecedents[span] = target
            self._mentions[span] = replace(self._mentions[span], confidence=1.0)

    def _followers(self, span: Span) -> set[Span]:
        """The mention, and all whose links lead to it."""
        dependants = defaultdict[Span, list[Span]](list)
        for each, antecedent in self.antecedents.items():
            dependants[antecedent].append(each)
        found = [span]
        for each in found:
            found += dependants.pop(each, [])
        return set(found)

    def _alone(self, span: Span, heir: Span | None) -> set[Span]:
        """Hands the mention's dependants to its old antecedent, or to the first of them."""
        for each in sorted(each for each, to in self.antecedents.items() if to == span):
            if heir in (None, each):
                heir = each
                del self.antecedents[each]
            elif heir:
                self.antecedents[each] = heir
        return {span}

    def entities(self) -> list[Entity]:
        members = defaultdict[int, list[Span]](list)
        for span, group in self._groups.items():
            members[group].append(span)
        return [self._entity(group, spans) for group, spans in members.items()]

    def _entity(self, group: int, spans: list[Span]) -> Entity:
        """It keeps its name and type while it has a mention that could have given them."""
        mentions = tuple(self._mentions[span] for span in spans)
        if group >= len(self._result.entities):
            return Entity(mentions)
        old = self._result.entities[group]
        left = [m.text for m in old.mentions if self._groups[m.start, m.end] != group]
        name = old.name or ""
        if any(name in text for text in left) and not any(name in m.text for m in mentions):
            return Entity(mentions)
        return Entity(mentions, old.name, old.type)

    def upholds(self, link: Link, moved: set[Span]) -> bool:
        if link.relation not in _WITHIN_AN_ENTITY:
            return True
        groups = {self._groups.get(span) for span in (link.mention, *link.antecedents)}
        return len(groups) == 1 and link.mention not in moved

"""From a resolver's mentions and the head's notes to a result with its relations."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from antecede.core.document import Span
from antecede.core.resolver import Options
from antecede.core.result import Link, Result
from antecede.encoding.relations import BESIDE
from antecede.encoding.text import Text
from antecede.resolvers.linking import Passage
from antecede.resolvers.relations.head import Head, Notes
from antecede.resolvers.relations.identity import identity_links
from antecede.resolvers.relations.regrouping import believed, regrouped
from antecede.resolvers.relations.scene import Scene
from antecede.resolvers.scored import ScoredMention

Build = Callable[[list[ScoredMention], Options], Result]
# The least logit of a non-referring *it*, where the resolver tags it `expl` and where it does not.
_TAGGED, _UNTAGGED = 0.0, 2.0


@dataclass(frozen=True)
class Extra:
    """What relations need of a window. `spare` are mentions that the scheme does not mark."""

    notes: Notes
    spare: list[ScoredMention]


def set_aside(
    passages: Iterable[tuple[Passage, Extra | None]], extras: list[Extra]
) -> Iterator[Passage]:
    for passage, extra in passages:
        if extra:
            extras.append(extra)
        yield passage


def with_relations(
    head: Head,
    text: Text,
    extras: list[Extra],
    found: list[ScoredMention],
    build: Build,
    options: Options,
) -> Result:
    """`build` clusters the `found` mentions."""
    result = build([replace(mention) for mention in found], replace(options, singletons=True))
    if not extras:
        return replace(result, _non_referring=())
    # The head sees the same entities at any threshold, so that raising it only takes links away.
    whole = result
    if options.threshold:
        whole = build(found, replace(options, singletons=True, threshold=0))
    joined = Notes.joined([extra.notes for extra in extras])
    spare = [mention for extra in extras for mention in extra.spare]
    dummies = _dummies(text, joined, whole)
    scored = list(Scene(head, joined, text, whole, [*found, *spare], dummies).links())
    splits = believed(text, whole, _by_mention(scored, "split"))
    splits = _by_mention(_confident(splits.values(), options), "split")
    result = regrouped(result, dummies, splits, {m.span: m.probability for m in found})
    beside = _by_mention(_confident(scored, options), *BESIDE)
    links = [*splits.values(), *beside.values(), *_by_mention(scored, "bridging").values()]
    for entity in result.entities:
        links += identity_links(text, result, entity, beside)
    return replace(
        result,
        entities=tuple(e for e in result.entities if options.singletons or len(e.mentions) > 1),
        _links=tuple(sorted(_confident(links, options), key=_place)),
        _non_referring=tuple(sorted(dummies)),
    )


def _dummies(text: Text, notes: Notes, result: Result) -> set[Span]:
    syntax = result.document._syntax
    return {
        text.document.tokens[word]
        for word in np.flatnonzero(notes.dummies > _TAGGED).tolist()
        if text.words[word] in ("it", "It")
        and (notes.dummies[word] > _UNTAGGED or (syntax and syntax.relations[word] == "expl"))
    }


def _by_mention(links: Iterable[Link], *relations: str) -> dict[Span, Link]:
    return {link.mention: link for link in links if link.relation in relations}


def _confident(links: Iterable[Link], options: Options) -> Iterator[Link]:
    return (link for link in links if (link.confidence or 0) >= options.threshold)


def _place(link: Link) -> tuple[int, int]:
    return link.mention[0], -link.mention[1]

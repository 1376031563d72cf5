"""Scores for relations beyond identity."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from antecede.core.document import Span
from antecede.core.result import Link, Result
from antecede.encoding.text import Text
from antecede.metrics.counts import Counts, pool
from antecede.resolvers.relations.head import Notes
from antecede.resolvers.relations.scene import Scene
from antecede.resolvers.word_level import WordLevelResolver

RELATIONS = ("non_referring", "cataphora", "apposition", "predication", "split", "bridging")


@dataclass(frozen=True)
class Choices:
    """Of so many bridging anaphors, how many were given any mention of the right entity, and how
    many the very mention that the key names."""

    anaphors: int
    entity: int
    mention: int


class _Key:
    def __init__(self, gold: Result) -> None:
        self.entities = {
            (mention.start, mention.end): number
            for number, entity in enumerate(gold.entities)
            for mention in entity.mentions
        }
        self._by_start = defaultdict[int, list[Span]](list)
        for span in self.entities:
            self._by_start[span[0]].append(span)

    def matched(self, span: Span) -> Span:
        """The gold mention that starts there and ends nearest, since schemes end them apart."""
        return min(self._by_start[span[0]], key=lambda own: abs(own[1] - span[1]), default=span)

    def facts(self, result: Result) -> Iterator[tuple[str, object]]:
        yield from (("non_referring", span) for span in result.non_referring)
        for link in result.links:
            yield link.relation, (self.matched(link.mention), self.targets(link))

    def targets(self, link: Link) -> frozenset[object]:
        return frozenset(self.entities.get(self.matched(span), span) for span in link.antecedents)


def score_relations(gold: Sequence[Result], predicted: Sequence[Result]) -> dict[str, Counts]:
    """A link is right if its mention and relation are, and it points to just the right entities,
    through any of their mentions."""
    counts = defaultdict[str, list[Counts]](list)
    for one, other in zip(gold, predicted, strict=True):
        key = _Key(one)
        wanted, given = Counter(key.facts(one)), Counter(key.facts(other))
        sizes = [Counter(name for name, _ in f.elements()) for f in (wanted & given, wanted, given)]
        for name in RELATIONS:
            right, in_key, in_response = (size[name] for size in sizes)
            counts[name].append(Counts(right, in_key, right, in_response))
    return {name: pool(each) for name, each in counts.items()}


def bridges(result: Result) -> dict[Span, Link]:
    return {link.mention: link for link in result.links if link.relation == "bridging"}


def best_bridges(resolver: WordLevelResolver, gold: Result, predicted: Result) -> list[Link]:
    """The head's antecedent for each gold anaphor, among the predicted entities and singletons."""
    text, head, encoder = Text(predicted.document), resolver._relations, resolver._encoder
    notes = [head.read(text, window, encoder.vectors(window)) for window in encoder.windows(text)]
    if not notes:
        return []
    scene = Scene(head, Notes.joined(notes), text, predicted)
    return list(scene.best_bridges(bridges(gold).keys()))


def score_choices(gold: Sequence[Result], chosen: Sequence[Sequence[Link]]) -> Choices:
    """An anaphor without a choice counts as wrong."""
    anaphors = entity = mention = 0
    for result, links in zip(gold, chosen, strict=True):
        key, wanted = _Key(result), bridges(result)
        anaphors += len(wanted)
        for link in links:
            right = wanted[link.mention]
            entity += key.targets(link) <= key.targets(right)
            mention += link.antecedents[0] in right.antecedents
    return Choices(anaphors, entity, mention)


def on_gold_mentions(resolver: WordLevelResolver, gold: Result) -> Result:
    """The resolver is given the mentions' places, and nothing of their entities or links."""
    spans = [(m.start, m.end) for entity in gold.entities for m in entity.mentions if m.text]
    return resolver.resolve(
        gold.document, mentions=spans, singletons="keep", scheme="gum", relations=True
    )

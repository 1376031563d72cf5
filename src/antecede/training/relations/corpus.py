"""Gold files as lessons in relations. Labels ride on the mentions, so excerpts keep them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from antecede.core.document import Document, Span
from antecede.core.errors import AntecedeError
from antecede.core.result import Result
from antecede.encoding.relations import BESIDE
from antecede.english.rewriting.passage import Passage
from antecede.english.segment import segment
from antecede.evaluation.relation_gold import read_gold
from antecede.training.corpus import Annotated, GoldMention, Layer, Source, layer_of

DUMMY = "non_referring"
LEARNT = frozenset((DUMMY, *BESIDE, "split", "bridging"))


@dataclass(frozen=True)
class Related(GoldMention):
    """`targets` are entities for bridging and split links, and otherwise the number of words
    back to the antecedent's head. A non-referring *it* has the `relation` `DUMMY`."""

    head: int
    relation: str | None = None
    targets: tuple[int, ...] = ()


@dataclass(frozen=True)
class RelationLayer(Layer):
    """A layer says nothing of the relations that it does not teach. An incomplete one's bridging
    links are taken for associations, which tell what a mention could depend on, not whether."""

    teaches: frozenset[str] = LEARNT


def read_corpora(sources: Sequence[Source]) -> list[list[Annotated]]:
    """A source teaches the relations of which it has an example. A text that an earlier source
    has joins it there, and the later source's labels hold for what both teach."""
    corpora = []
    seen: dict[tuple[str, ...], Annotated] = {}
    for source in sources:
        results = read_gold(source.path)
        teaches = {link.relation for result in results for link in result.links} & LEARNT
        teaches |= {DUMMY for result in results if result.non_referring}
        if not teaches:
            raise AntecedeError(
                f"{source.path} has no relations to learn from. Give GUM's CoNLL-U or WebAnno "
                'TSV, or JSON Lines with "links" or "non_referring".'
            )
        corpus = []
        for result in results:
            document = segment(result.document)
            twin = seen.get(document.words)
            if twin and twin.document.id == document.id:
                twin.layers[:] = [_without(layer, teaches) for layer in twin.layers]
                twin.layers.append(_related(result, document, twin.document, source, teaches))
            elif document.tokens:
                layer = _related(result, document, document, source, teaches)
                corpus.append(Annotated(document, [layer]))
                seen[document.words] = corpus[-1]
        if corpus:
            corpora.append(corpus)
    return corpora


def _without(layer: Layer, relations: set[str]) -> Layer:
    assert isinstance(layer, RelationLayer)
    return replace(layer, teaches=layer.teaches - relations)


def _related(
    result: Result, document: Document, parsed: Document, source: Source, teaches: set[str]
) -> RelationLayer:
    """`parsed` has the same words as `document`, and perhaps their syntax."""
    layer = layer_of(result, replace(document, _syntax=parsed._syntax), source.scheme)
    heads = _heads(result, document, layer)
    found = {m.span: Related(m.span, heads[m.span], m.entity, m.type) for m in layer.mentions}
    for link in result.links:
        span, *ends = (document._token_span(*each) for each in (link.mention, *link.antecedents))
        antecedents = [found[end] for end in ends if end in found]
        if link.relation in teaches and span in found and antecedents:
            own = found[span]
            is_beside = link.relation in BESIDE
            targets = tuple(own.head - m.head if is_beside else m.entity for m in antecedents)
            found[span] = replace(own, relation=link.relation, targets=targets)
    for place in result.non_referring:
        span = document._token_span(*place)
        if span[0] < span[1]:
            found[span] = Related(span, span[0], -1, None, DUMMY)
    mentions = sorted(found.values(), key=lambda mention: (mention.head, mention.span))
    return RelationLayer(layer.scheme, list(mentions), layer.complete, frozenset(teaches))


def _heads(result: Result, document: Document, layer: Layer) -> dict[Span, int]:
    """The treebank's, or else the file's, or else a guess from the words."""
    heads = {m.span: m.head for m in layer.mentions if m.head is not None}
    for entity in result.entities:
        for mention in entity.mentions:
            span = document._token_span(mention.start, mention.end)
            if mention._head and (head := document._token_span(*mention._head)[0]) in range(*span):
                heads.setdefault(span, head)
    if missing := [mention.span for mention in layer.mentions if mention.span not in heads]:
        passage = Passage(document)
        heads |= {span: passage.head(span) for span in missing}
    return heads

"""Names the links that hold an entity together: anaphora, cataphora and coreference."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from antecede.core.document import Span
from antecede.core.result import Entity, Link, Mention, Result
from antecede.encoding.text import Text, Word


def span_of(mention: Mention) -> Span:
    return mention.start, mention.end


def first_full(entity: Entity) -> Mention | None:
    return next((mention for mention in entity.mentions if mention.kind != "pronoun"), None)


def identity_links(
    text: Text, result: Result, entity: Entity, beside: Mapping[Span, Link]
) -> Iterator[Link]:
    """One link fewer than the entity has mentions, counting those of `beside` within it."""
    own = {span_of(mention): mention for mention in entity.mentions}
    joined = {span for span in own if span in beside and beside[span].antecedents[0] in own}
    opening = first_full(entity)
    previous = full = None
    for span, mention in own.items():
        chosen = own.get(result._antecedents.get(span, span), mention)
        target, relation = previous if chosen is mention else chosen, "anaphora"
        if mention.kind != "pronoun":
            relation = "coreference"
            target = (full or previous) if not target or target.kind == "pronoun" else target
            full = mention
        elif opening and span_of(opening) not in joined and leads(text, mention, opening):
            yield Link(span, (span_of(opening),), "cataphora", mention.confidence)
            continue
        if target and span not in joined:
            yield Link(span, (span_of(target),), relation, mention.confidence)
        previous = mention


def leads(text: Text, pronoun: Mention, full: Mention) -> bool:
    """Whether the pronoun comes before the full mention, in its sentence."""
    if pronoun.end > full.start:
        return False
    words = [text.document._token_span(*span_of(each))[0] for each in (pronoun, full)]
    one, other = text.table[words, Word.SENTENCE]
    return bool(one == other)

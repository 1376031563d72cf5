"""Builds mentions and entities for the readers."""

from __future__ import annotations

from collections.abc import Iterable

from antecede.core.document import Document, Span
from antecede.core.result import Entity, Mention


def mention_at(text: str, span: Span) -> Mention:
    return Mention(span[0], span[1], text[span[0] : span[1]])


def in_order(entities: Iterable[Entity]) -> tuple[Entity, ...]:
    """Mentions in text order, and entities in order of first mention. Empty entities go."""
    ordered = [
        Entity(tuple(sorted(entity.mentions, key=_place)), entity.name, entity.type)
        for entity in entities
        if entity.mentions
    ]
    return tuple(sorted(ordered, key=lambda entity: [_place(m) for m in entity.mentions]))


def from_token_spans(document: Document, clusters: Iterable[Iterable[Span]]) -> tuple[Entity, ...]:
    return in_order(
        Entity(tuple(mention_at(document.text, document._char_span(*span)) for span in cluster))
        for cluster in clusters
    )


def _place(mention: Mention) -> tuple[int, int, tuple[Span, ...], tuple[Span, ...]]:
    return mention.start, mention.end, mention._parts, mention._empty

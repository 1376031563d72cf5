"""Finds the descriptions that a proper name can replace, such as *the company*."""

from __future__ import annotations

from collections.abc import Iterator

from antecede.core.document import Span
from antecede.core.result import Entity, Mention
from antecede.english.rewriting import lexicon
from antecede.english.rewriting.passage import Passage
from antecede.english.words import wordset

_DEFINITE = wordset("the this that these those") | lexicon.POSSESSIVE_DETERMINERS
_PREDICATES = lexicon.COPULAS | wordset("as 's called named")
_BESIDE = wordset(", ( ) : — – \" '")


def find_descriptions(passage: Passage, entity: Entity) -> Iterator[tuple[Mention, Span]]:
    """Each with its tokens. One that says what the entity is, beside its name or after *is*,
    is not among them."""
    placed = [(m, span) for m in entity.mentions if (span := passage.token_span(m))]
    edges = {edge for _, (first, stop) in placed for edge in (first, stop - 1)}
    for mention, span in placed:
        if mention.kind not in (None, "nominal") or span[1] - span[0] < 2:
            continue
        phrase = passage.phrase(mention, span, entity.type == "person")
        first, stop = phrase.core
        is_owner = stop < span[1] and passage.word(stop) in ("'s", "'")
        if (
            phrase.kind == "nominal"
            and not (phrase.name or phrase.is_list)
            and passage.word(first) in _DEFINITE
            and (stop == span[1] or is_owner or passage.word(stop) in (",", "("))
            and (is_owner or passage.word(first, -1) not in _PREDICATES)
            and not _is_beside(passage, first, -1, edges)
            and not _is_beside(passage, span[1] - 1, 1, edges)
        ):
            yield mention, (first, stop)


def _is_beside(passage: Passage, edge: int, direction: int, edges: set[int]) -> bool:
    """Whether only punctuation parts this edge from another mention of the entity."""
    for step in range(direction, 4 * direction, direction):
        word = passage.word(edge, step)
        if word not in _BESIDE:
            return bool(word) and edge + step in edges and word not in lexicon.PERSONAL
    return False

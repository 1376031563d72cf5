"""A key document and its response as two sets of entities over one numbered set of mentions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count

from antecede.core.document import Document, Span
from antecede.core.errors import AntecedeError
from antecede.core.result import Mention, Result
from antecede.evaluation.offsets import project
from antecede.metrics.matching import Extent, Match, Place, match_mentions


@dataclass(frozen=True)
class Alignment:
    """Each entity maps its mentions' numbers to their extents. Matched mentions share a number."""

    label: str
    text: str
    key: list[dict[int, Extent]]
    response: list[dict[int, Extent]]
    key_repeats: list[Extent]
    response_repeats: list[Extent]
    respelling: str | None


def align(key: Result, response: Result, label: str, match: Match, singletons: bool) -> Alignment:
    place = f"Document {label}"
    projection = project(key.document, response.document, place)

    def extents(
        result: Result, carry: Callable[[Span], Span], side: str, heads: bool
    ) -> list[list[Extent]]:
        def extent(mention: Mention) -> Extent:
            parts = tuple(map(carry, mention._parts or [(mention.start, mention.end)]))
            if not heads:
                return Extent(parts, mention._empty)
            head = _head(mention, result.document)
            if head is None:
                raise AntecedeError(
                    f"{place}: {match} matching needs head words, and the {side} has none for "
                    f"{mention.text!r}. Use exact matching, or CoNLL-U with heads or syntax."
                )
            return Extent(parts, mention._empty, _last_word(carry(head), key.document))

        entities = [
            list(map(extent, entity.mentions))
            for entity in result.entities
            if len(entity.mentions) > (0 if singletons else 1)
        ]
        # Text order decides which entity keeps a repeated mention.
        return sorted(entities, key=lambda entity: sorted({mention.place for mention in entity}))

    gold, key_repeats = _first_copies(extents(key, lambda span: span, "key", match != "exact"))
    guessed = extents(response, projection.carry, "response", match == "head")
    distinct, response_repeats = _first_copies(guessed)
    key_mentions, response_mentions = ([m for e in side for m in e] for side in (gold, distinct))
    matched = match_mentions(key_mentions, response_mentions, match, partial(_words, key.document))
    numbers = {response_mentions[r].place: k for r, k in matched.items()}
    key_numbers, spare_numbers = count(), count(len(key_mentions))
    answers = []
    used: set[int] = set()
    for entity in guessed:
        # As in the reference scorer, a right mention counts once and a wrong one every time.
        answer = {}
        for mention in entity:
            number = numbers.get(mention.place)
            if number is None:
                answer[next(spare_numbers)] = mention
            elif number not in used:
                used.add(number)
                answer[number] = mention
        if answer:
            answers.append(answer)
    return Alignment(
        label,
        key.text,
        [{next(key_numbers): mention for mention in entity} for entity in gold],
        answers,
        key_repeats,
        response_repeats,
        projection.respelling,
    )


def _first_copies(entities: list[list[Extent]]) -> tuple[list[list[Extent]], list[Extent]]:
    """The entities with each mention in the first that has it, and the copies left over."""
    seen: set[Place] = set()
    kept: list[list[Extent]] = []
    repeats: list[Extent] = []
    for entity in entities:
        fresh: list[Extent] = []
        for mention in entity:
            (repeats if mention.place in seen else fresh).append(mention)
            seen.add(mention.place)
        if fresh:
            kept.append(fresh)
    return kept, repeats


def _head(mention: Mention, document: Document) -> Span | None:
    if mention._head:
        return mention._head
    first, stop = document._token_span(mention.start, mention.end)
    one_word = stop - first <= 1 and len(mention.text.split()) <= 1
    return (mention.start, mention.end) if one_word else None


def _last_word(span: Span, key: Document) -> Span:
    """The key's token in which a head ends, so that heads agree across tokenizers."""
    first, stop = key._token_span(*span)
    return key.tokens[stop - 1] if first < stop else span


def _words(key: Document, mention: Extent) -> list[int]:
    """The key's tokens in a mention, or its characters if the key has no tokens."""
    return [
        unit
        for part in mention.parts
        for unit in range(*(key._token_span(*part) if key.tokens else part))
    ]

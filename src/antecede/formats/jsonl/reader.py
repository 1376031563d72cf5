"""Reads an input record, or one that we wrote."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, get_args

from antecede.core.document import Document, Span
from antecede.core.errors import AntecedeError
from antecede.core.result import Entity, Kind, Link, Mention, Result
from antecede.formats import records
from antecede.formats.entities import in_order
from antecede.formats.faults import quoted
from antecede.formats.records import Record
from antecede.formats.source import Source

_DERIVED = ("rewritten", "edits", "explanations")
_OURS = ("entities", "links", "non_referring", *_DERIVED)
_OBJECTS = "a list of objects"


@dataclass(kw_only=True, eq=False)
class JsonSource(Source):
    # What `resolve` printed beside the entities, and is true only of them.
    derived: Record = field(default_factory=dict)

    def extras(self, result: Result) -> set[str]:
        return {f'"{key}"' for key in self.derived} if self.unchanged_in(result) else set()


def from_record(record: Record, gold: bool = True) -> Result:
    """Without `gold`, old entities are left out, and another tool's go to `meta`."""
    entities = record.get("entities")
    ours = isinstance(entities, list) and all(
        isinstance(entity, dict) and "mentions" in entity for entity in entities
    )
    known = {"id", "genre", "text", *(_OURS if ours else ())}
    document = _document(record, strict=ours)
    tokenised = bool(document.tokens) or record.get("text") is None
    if tokenised:
        known |= {"sentences", "speakers"}
    source = JsonSource(has_tokens=bool(document.tokens))
    non_referring = None
    if gold and ours:
        source.entities = in_order(_entity(entity, document.text) for entity in record["entities"])
        links = records.listed(record, "links", dict, _OBJECTS)
        source.links = tuple(_link(link, document.text) for link in links)
        if record.get("non_referring") is not None:
            spans = records.listed(record, "non_referring", list, "a list of pairs")
            non_referring = tuple(_span(span, document.text) for span in spans)
        source.derived = {key: record[key] for key in _DERIVED if key in record}
    elif gold and (entities is not None or "clusters" in record):
        raise AntecedeError(
            'The coreference is in neither known form. Give "entities", each with "mentions", '
            'or else "sentences" and "clusters" without "text".'
        )
    document = replace(
        document,
        id=records.field(record, "id", (str, int), "a string or a whole number"),
        genre=records.field(record, "genre", (str,), "a string"),
        meta=records.meta_of(record, known),
        _source=source if source.has_tokens or source.derived else None,
    )
    return Result(document, source.entities, _links=source.links, _non_referring=non_referring)


def _document(record: Record, strict: bool) -> Document:
    text = records.field(record, "text", (str,), "a string")
    if record.get("sentences") is None:
        if text is None:
            raise AntecedeError(
                f'The record needs "text" or "sentences". Its keys are {quoted(list(record))}.'
            )
        return Document(text)
    if text is None:
        return Document.from_tokens(record["sentences"], record.get("speakers"))
    # Beside a text, "sentences" may be the user's own key, with some other meaning.
    with suppress(*(() if strict else (AntecedeError,))):
        return _laid_over(Document.from_tokens(record["sentences"], record.get("speakers")), text)
    return Document(text)


def _laid_over(document: Document, text: str) -> Document:
    tokens = []
    position = 0
    for word in document.words:
        start = text.find(word, position)
        if start < 0 or text[position:start].strip():
            raise AntecedeError(
                f"The token {quoted(word)} is not next in the text after offset {position}. "
                'Make "sentences" spell the text, or leave one of them out.'
            )
        position = start + len(word)
        tokens.append((start, position))
    if text[position:].strip():
        raise AntecedeError(f'"sentences" stops at offset {position} of the text. Add the rest.')
    return replace(document, text=text, tokens=tuple(tokens))


def _span(value: object, text: str) -> Span:
    return records.pair(value, len(text), f"a start and an exclusive end, from 0 to {len(text)}")


def _confidence(record: Record) -> Any:
    value = records.field(record, "confidence", (float, int), "a number from 0 to 1")
    if value is not None and not 0 <= value <= 1:
        raise AntecedeError(f'"confidence" is {quoted(value)}. It must be from 0 to 1.')
    return value


def _entity(record: Record, text: str) -> Entity:
    return Entity(
        tuple(_mention(item, text) for item in records.listed(record, "mentions", dict, _OBJECTS)),
        records.field(record, "name", (str,), "a string"),
        records.field(record, "type", (str,), "a string"),
    )


def _mention(record: Record, text: str) -> Mention:
    start, end = _span([record.get("start"), record.get("end")], text)
    kind = record.get("kind")
    if kind is not None and kind not in get_args(Kind):
        raise AntecedeError(f'"kind" is {quoted(kind)}. It must be name, nominal or pronoun.')
    written = records.field(record, "text", (str,), "a string")
    parts, empty = (records.listed(record, k, list, "a list of pairs") for k in ("parts", "empty"))
    if not all(len(node) == 2 and all(type(number) is int for number in node) for node in empty):
        raise AntecedeError(f'"empty" is {quoted(empty)}. It must be a list of pairs.')
    spans = tuple(_span(part, text) for part in parts)
    edges = [edge for span in spans for edge in span]
    if edges and (edges != sorted(edges) or (edges[0], edges[-1]) != (start, end)):
        raise AntecedeError(f'"parts" is {quoted(parts)}. They must run from {start} to {end}.')
    return Mention(
        start,
        end,
        text[start:end] if written is None else written,
        kind,
        _confidence(record),
        _head=None if record.get("head") is None else _span(record["head"], text),
        _parts=spans,
        _empty=tuple((token, rank) for token, rank in empty),
    )


def _link(record: Record, text: str) -> Link:
    antecedents = records.listed(record, "antecedents", list, "a list of pairs")
    return Link(
        _span(record.get("mention"), text),
        tuple(_span(span, text) for span in antecedents),
        records.field(record, "relation", (str,), "a string") or "coreference",
        _confidence(record),
    )

"""Writes results as records."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from antecede.core.result import Link, Mention, Result
from antecede.formats.jsonl.reader import JsonSource
from antecede.formats.losses import Losses
from antecede.formats.records import Record, dumped
from antecede.formats.source import has_own_tokens


def to_record(result: Result) -> Record:
    """Tokens and heads are left out where they are only a resolver's working on raw text."""
    document = result.document
    detailed = has_own_tokens(result) or not document.tokens
    record: Record = {"id": document.id}
    if document.genre is not None:
        record["genre"] = document.genre
    record["text"] = document.text
    if detailed and document.tokens:
        words = document.words
        record["sentences"] = [list(words[first:stop]) for first, stop in document.sentences]
        if document.speakers:
            record["speakers"] = list(document.speakers)
    record["entities"] = [
        {
            "name": entity.name,
            "type": entity.type,
            "mentions": [_mention(mention, detailed) for mention in entity.mentions],
        }
        for entity in result.entities
    ]
    asked = result._non_referring is not None
    if asked or (detailed and result.links):
        record["links"] = list(map(_link, result.links))
    if asked:
        record["non_referring"] = list(map(list, result.non_referring))
    if isinstance(source := document._source, JsonSource) and source.unchanged_in(result):
        record |= source.derived
    if document.meta:
        record["meta"] = dict(document.meta)
    return record


def _rounded(confidence: float | None) -> float | None:
    return None if confidence is None else round(float(confidence), 4)


def _mention(mention: Mention, detailed: bool) -> Record:
    record: Record = {
        "start": mention.start,
        "end": mention.end,
        "text": mention.text,
        "kind": mention.kind,
        "confidence": _rounded(mention.confidence),
    }
    if detailed and mention._head:
        record["head"] = list(mention._head)
    if mention._parts:
        record["parts"] = list(map(list, mention._parts))
    if mention._empty:
        record["empty"] = list(map(list, mention._empty))
    return record


def _link(link: Link) -> Record:
    return {
        "mention": list(link.mention),
        "antecedents": list(map(list, link.antecedents)),
        "relation": link.relation,
        "confidence": _rounded(link.confidence),
    }


def _line(result: Result, losses: Losses) -> str:
    if not isinstance(result.document._source, JsonSource):
        losses.check(result, "tags", "lemmas", "parses")
        losses.check_source(result)
    return dumped(to_record(result))


def write(results: Iterable[Result], losses: Losses) -> Iterator[str]:
    for result in results:
        yield _line(result, losses) + "\n"


def write_list(results: Iterable[Result], losses: Losses) -> Iterator[str]:
    return as_list(_line(result, losses) for result in results)


def as_list(lines: Iterable[str]) -> Iterator[str]:
    opening = "["
    for line in lines:
        yield f"{opening}\n{line}"
        opening = ","
    yield "[]\n" if opening == "[" else "\n]\n"

"""The jsonlines of e2e-coref (Lee et al. 2017): clusters of first and last token indices."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from antecede.core.document import Document, Span
from antecede.core.errors import AntecedeError, AntecedeWarning
from antecede.core.result import Result
from antecede.formats import records
from antecede.formats.conll.source import genre_of
from antecede.formats.entities import from_token_spans
from antecede.formats.losses import Losses
from antecede.formats.records import Record
from antecede.formats.source import Source
from antecede.formats.tokens import cut_at_mentions, token_clusters

_OWN_KEYS = ("doc_key", "clusters", "predicted_clusters")
_KEYS = (*_OWN_KEYS, "sentences", "speakers", "genre")
_NOBODY = ("-", "_", "", None)


@dataclass(kw_only=True, eq=False)
class ClustersSource(Source):
    # A speaker for each token, which is finer than a document keeps.
    speakers: list[Any] = field(default_factory=list)

    def extras(self, result: Result) -> set[str]:
        changes = any(name != names[0] for names in self.speakers for name in names)
        return {"changes of speaker inside a sentence"} if changes else set()


def recognises(record: Record) -> bool:
    return "sentences" in record and "text" not in record and any(k in record for k in _OWN_KEYS)


def from_record(record: Record, gold: bool = True) -> Result:
    """`predicted_clusters`, which e2e-coref adds to its input, wins over `clusters`."""
    if "sentences" not in record:
        raise AntecedeError('A clusters record needs "sentences". If it has "text", use jsonl.')
    sentences = records.listed(record, "sentences", list, "a list of lists of tokens")
    speakers = records.field(record, "speakers", (list,), "a list for each sentence") or []
    id_key = "doc_key" if record.get("id") is None else "id"
    id = records.field(record, id_key, (str, int), "a string or a whole number")
    names = [(s[0] if s else None) if isinstance(s, list) else s for s in speakers]
    names = [None if name in _NOBODY else name for name in names]
    document = Document.from_tokens(
        sentences,
        names if any(names) else None,
        id=id,
        genre=records.field(record, "genre", (str,), "a string") or genre_of(str(id)),
        meta=records.meta_of(record, {*_KEYS, "id"} - ({"doc_key"} if id_key == "id" else set())),
    )
    source = ClustersSource()
    if [len(s) if isinstance(s, list) else 0 for s in speakers] == list(map(len, sentences)):
        source.speakers = [names for names in speakers if names]
    if gold:
        source.entities = from_token_spans(document, _clusters(record, len(document.tokens)))
    return Result(replace(document, _source=source), source.entities)


def _clusters(record: Record, tokens: int) -> Iterator[list[Span]]:
    key = "predicted_clusters" if "predicted_clusters" in record else "clusters"
    if key != "clusters" and record.get("clusters"):
        warnings.warn(
            'Records have both "clusters" and "predicted_clusters". The predicted ones are read.',
            AntecedeWarning,
            stacklevel=2,
        )
    wanted = f"the indices of its first and last token, from 0 to {tokens - 1}"
    for cluster in records.listed(record, key, list, "a list of lists of [first, last] pairs"):
        pairs = (records.pair(value, tokens - 1, wanted) for value in cluster)
        yield [(first, last + 1) for first, last in pairs]


def write(results: Iterable[Result], losses: Losses) -> Iterator[str]:
    for result in map(cut_at_mentions, results):
        document = result.document
        losses.check(result, "parts", "links")
        if isinstance(document._source, ClustersSource):
            speakers = document._source.speakers
        else:
            speakers = []
            losses.check(result, "names", "types", "kinds", "confidences", "heads", "spacing")
            losses.check(result, "tags", "lemmas", "parses")
            losses.check_source(result)
        sentences = [document.words[first:stop] for first, stop in document.sentences]
        names = document.speakers or [None] * len(sentences)
        record: Record = {} if document.id is None else {"doc_key": document.id}
        record["sentences"] = sentences
        record["speakers"] = speakers or [
            [name or "-"] * len(words) for name, words in zip(names, sentences, strict=True)
        ]
        record["clusters"] = [
            [[first, stop - 1] for first, stop in spans] for spans in token_clusters(result, losses)
        ]
        if document.genre and document.genre != genre_of(str(document.id)):
            record["genre"] = document.genre
        for key, value in document.meta.items():
            reserved = key in (*_KEYS, "id", "text", "meta")
            (record.setdefault("meta", {}) if reserved else record)[key] = value
        yield records.dumped(record) + "\n"

"""Gold data with every relation that its file states or implies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from antecede.core.document import Document, Span
from antecede.core.result import Entity, Link, Mention, Result
from antecede.english.words import pronoun_of
from antecede.formats import webanno
from antecede.formats.conllu.source import ConlluSource
from antecede.formats.files import read

_LINK_TYPES = {"appos": "apposition", "pred": "predication"}


def read_gold(path: Path) -> list[Result]:
    """A file or folder in WebAnno TSV, or in any format that `antecede.read` knows."""
    files = sorted(path.rglob("*.tsv")) if path.is_dir() else [path]
    if tables := [file for file in files if file.is_file() and webanno.is_webanno(file)]:
        return list(map(webanno.read, tables))
    return list(map(_with_treebank_relations, read(path)))


def _with_treebank_relations(result: Result) -> Result:
    """Apposition and predication are GUM's link types, and non-referring *it* is `expl`.

    GUM types *I am Ana* as plain coreference, so a predicate linked to its own subject is added.
    Its `cata` is mostly non-referring *it*, so cataphora is taken from the order of mentions.
    """
    document = result.document
    source, syntax = document._source, document._syntax
    if not isinstance(source, ConlluSource) or syntax is None:
        return result
    dummies = {
        token
        for token, word, relation in zip(
            document.tokens, document.words, syntax.relations, strict=True
        )
        if relation == "expl" and word.lower() == "it"
    }
    links = list(result.links)
    for entity in result.entities:
        beside = [
            Link(_span(mention), (_span(before),), relation)
            for before, mention in pairwise(entity.mentions)
            if _span(before) not in dummies
            and (
                relation := _LINK_TYPES.get(source.attributes(mention).get("link", ""))
                or ("predication" if _is_subject(document, before, mention) else None)
            )
        ]
        links += [*beside, *_cataphora(document, entity, {*dummies, *(b.mention for b in beside)})]
    return replace(result, _links=tuple(links), _non_referring=tuple(sorted(dummies)))


def _is_subject(document: Document, subject: Mention, predicate: Mention) -> bool:
    if not (document._syntax and subject._head and predicate._head and subject.text):
        return False
    word, head = (document._token_span(*each)[0] for each in (subject._head, predicate._head))
    relation, governor = document._syntax.relations[word], document._syntax.governors[word]
    return relation.startswith("nsubj") and governor == head and subject.end <= predicate.start


def _cataphora(document: Document, entity: Entity, others: set[Span]) -> Iterator[Link]:
    """Pronouns before the first full mention in its sentence, if neither is among `others`."""
    full = next((m for m in entity.mentions if m.text and not pronoun_of(m.text)), None)
    if full is None or _span(full) in others:
        return
    word = document._token_span(*_span(full))[0]
    opening = max(first for first, _ in document.sentences if first <= word)
    for mention in entity.mentions:
        is_before = document.tokens[opening][0] <= mention.start < mention.end <= full.start
        if is_before and _span(mention) not in others:
            yield Link(_span(mention), (_span(full),), "cataphora")


def _span(mention: Mention) -> Span:
    return mention.start, mention.end

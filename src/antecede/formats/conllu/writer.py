"""Writes CoNLL-U: a file's own lines with new coreference, or ten columns afresh."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import count, pairwise

from antecede.core.document import Span
from antecede.core.result import Result
from antecede.formats.conllu.annotation import CoreferenceWriter, with_linked_singletons
from antecede.formats.conllu.source import (
    COREFERENCE,
    MISC,
    NO_WORDS,
    STANDARD_FIELDS,
    ConlluSource,
    Node,
    cells_of,
    comment_of,
)
from antecede.formats.losses import Losses
from antecede.formats.source import Source
from antecede.formats.tokens import cut_at_mentions, fitted

_BREAK = re.compile(r"[^\S ]|\0|^ | $")


def write(results: Iterable[Result], losses: Losses) -> Iterator[str]:
    """Udapi asks for one `global.Entity` in a file, and for no `eid` to recur in it."""
    declared: tuple[str, ...] = ()
    taken: set[str] = set()
    labels = (label for number in count(1) if (label := f"e{number}") not in taken)
    for index, result in enumerate(results):
        losses.check(result, "meta", "non_referring")
        result = with_linked_singletons(result)
        source = result.document._source
        if not isinstance(source, ConlluSource):
            result = cut_at_mentions(result)
            losses.check(result, "names", "kinds", "confidences", "parses")
            losses.check_source(result)
            source = _fresh(result, index, losses)
        rows = {node.line: cells_of(source.lines[node.line]) for node in source.nodes}
        unchanged = source is result.document._source and source.unchanged_in(result)
        if unchanged and declared in ((), source.fields) and taken.isdisjoint(source.labels):
            fields = source.fields
            if "eid" in fields:
                taken |= source.labels
            needs_header = not declared and bool(result.entities)
        else:
            kept = any(source.attributes(m) for e in result.entities for m in e.mentions)
            fields = declared or (source.fields if kept else STANDARD_FIELDS)
            writer = CoreferenceWriter(result, source, fields, losses)
            _replace_coreference(rows, source, writer.attributes(labels))
            taken |= writer.labels
            needs_header = True
        lines = _headed(source.lines, fields, needs_header, needs_newdoc=index > 0)
        if any(_key(line) == "global.Entity" for _, line in lines):
            declared = fields
        yield "".join(_laid_out(lines, rows, source))


def _key(line: str) -> str | None:
    return comment_of(line)[0] if line.lstrip().startswith("#") else None


def _replace_coreference(
    rows: dict[int, list[str]], source: ConlluSource, attributes: dict[int, list[str]]
) -> None:
    for index, node in enumerate(source.nodes):
        cells = rows[node.line]
        items = [
            item
            for item in cells[MISC].strip().split("|")
            if item not in ("", "_") and not item.startswith(COREFERENCE)
        ]
        for new in attributes.get(index, ()):
            items.insert(next((i for i, item in enumerate(items) if item > new), len(items)), new)
        cells[MISC] = "|".join(items) or "_"


def _headed(
    lines: list[str], fields: tuple[str, ...], needs_header: bool, needs_newdoc: bool
) -> list[tuple[int | None, str]]:
    """The lines that are not blank, by their old index, with the comments that a reader needs."""
    header = f"# global.Entity = {'-'.join(fields)}"
    keys = list(map(_key, lines))
    headed: list[tuple[int | None, str]] = []
    pending = needs_header and "global.Entity" not in keys
    if not {"newdoc", "newdoc id"} & set(keys) and (needs_newdoc or pending):
        headed += [(None, "# newdoc")] + [(None, header)] * pending
        pending = False
    for index, (key, line) in enumerate(zip(keys, lines, strict=True)):
        if line.strip():
            headed.append((index, header if key == "global.Entity" else line))
        if pending and key in ("newdoc", "newdoc id"):
            headed.append((None, header))
    return headed


def _laid_out(
    lines: list[tuple[int | None, str]], rows: dict[int, list[str]], source: ConlluSource
) -> Iterator[str]:
    """Tabs between columns and one blank line after a sentence, however the file was saved."""
    ends = set({node.sentence: node.line for node in source.nodes}.values())
    for place, (index, line) in enumerate(lines, 1):
        if _key(line) is None:
            *cells, misc = rows[index] if index in rows else cells_of(line)
            line = "\t".join([*cells, misc.strip() or "_"])
        is_last = index in ends or place == len(lines) or line.split("\t") == NO_WORDS
        yield line.lstrip() + ("\n\n" if is_last else "\n")


def _fresh(result: Result, index: int, losses: Losses) -> ConlluSource:
    """The lines of a document from another format, as yet without coreference."""
    document = result.document
    text, tokens = document.text, document.tokens
    origin = document._source if isinstance(document._source, Source) else Source()
    tags, lemmas = origin.tags(), origin.lemmas()
    gaps = [text[before[1] : after[0]] for before, after in pairwise(tokens)] + [" "]
    name = "" if document.id is None else fitted(str(document.id), _BREAK, losses)
    source = ConlluSource(lines=[f"# newdoc id = {name}" if name else "# newdoc"])
    lines = source.lines
    if document.genre:
        lines.append(f"# meta::genre = {fitted(document.genre, _BREAK, losses)}")
    for number, ((first, stop), speaker) in enumerate(_sentences(result, losses)):
        words = [fitted(word, _BREAK, losses) for word in document.words[first:stop]]
        spaces = gaps[first:stop]
        paragraph = first > 0 and gaps[first - 1].count("\n") > 1
        if not {"", " "}.issuperset(spaces[:-1]) or (
            first and gaps[first - 1] != ("\n\n" if paragraph else " ")
        ):
            losses.add("the text's spacing")
        if paragraph:
            lines.append("# newpar")
        lines.append(f"# sent_id = {index + 1}-{number + 1}")
        if speaker:
            lines.append(f"# speaker = {fitted(speaker, _BREAK, losses)}")
        written = "".join(word + " " * bool(gap) for word, gap in zip(words, spaces, strict=True))
        lines.append(f"# text = {written.rstrip()}")
        for token, word in enumerate(words, first):
            source.nodes.append(Node(len(lines), number, token, 0))
            lemma, tag = ((column[token] if column else None) or "_" for column in (lemmas, tags))
            misc = "_" if gaps[token] else "SpaceAfter=No"
            lines.append(f"{token - first + 1}\t{word}\t{lemma}\t_\t{tag}\t_\t0\t_\t_\t{misc}")
    if not tokens:
        lines += [f"# sent_id = {index + 1}-1", "\t".join(NO_WORDS)]
    return source


def _sentences(result: Result, losses: Losses) -> list[tuple[Span, str | None]]:
    """Each sentence and its speaker. Those that share a mention are joined, as CorefUD asks."""
    document = result.document
    reach = [0] * (len(document.tokens) + 1)
    for entity in result.entities:
        for mention in entity.mentions:
            first, stop = document._token_span(mention.start, mention.end)
            reach[first] = max(reach[first], stop)
    sentences: list[tuple[Span, str | None]] = []
    reached = 0
    for number, (first, stop) in enumerate(document.sentences):
        if reached > first:
            losses.add("sentence breaks inside mentions")
            (start, _), speaker = sentences[-1]
            sentences[-1] = (start, stop), speaker
        else:
            speaker = document.speakers[number] if document.speakers else None
            sentences.append(((first, stop), speaker))
        reached = max(reached, *reach[first:stop])
    return sentences

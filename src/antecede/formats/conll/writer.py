"""Writes CoNLL-2012: a file's own lines with a new last column, or twelve columns afresh."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from antecede.core.result import Result
from antecede.formats.brackets import Bracket, by_row, uncrossed
from antecede.formats.conll.source import BLANKS, ConllSource, cells_of, genre_of, name_and_part
from antecede.formats.losses import Losses
from antecede.formats.source import Source
from antecede.formats.tokens import cut_at_mentions, fitted, token_clusters

_SPACE = re.compile(r"[\s\0]")
_BREAK = re.compile(r"[^\S ]|\0")
_END = "#end document"


def write(results: Iterable[Result], losses: Losses) -> Iterator[str]:
    for index, result in enumerate(results):
        losses.check(result, "parts", "links", "meta")
        source = result.document._source
        name, part = ("", index) if result.id is None else name_and_part(str(result.id))
        name = fitted(name, _BREAK, losses)
        begin = f"#begin document ({name}); part {part:03}"
        if isinstance(source, ConllSource):
            lines = source.lines if source.unchanged_in(result) else _own(result, source, losses)
            lines = [begin] * (not source.has_begin) + lines + [_END] * (not source.has_end)
        else:
            result = cut_at_mentions(result)
            losses.check(result, "names", "types", "kinds", "confidences", "heads", "spacing")
            losses.check_source(result)
            if result.document.genre != genre_of(name) and result.document.genre:
                losses.add("genres")
            lines = [begin, *_fresh(result, name, part, losses), _END]
        yield "\n".join(lines) + "\n"


def _cells(result: Result, losses: Losses) -> dict[int, str]:
    brackets = [
        Bracket(spans[index], str(label), str(label))
        for label, spans in enumerate(token_clusters(result, losses))
        for index in uncrossed([[span] for span in spans], losses)
    ]
    return {token: "|".join(found) for token, found in by_row(brackets).items()}


def _own(result: Result, source: ConllSource, losses: Losses) -> list[str]:
    lines = list(source.lines)
    cells = _cells(result, losses)
    for token, row in enumerate(source.rows):
        line = lines[row].rstrip(" \t")
        if row in source.short_rows:
            if token in cells:
                lines[row] = line + ("\t" if "\t" in line else " ") + cells[token]
        elif token in cells or cells_of(line)[-1] not in BLANKS:
            blank = "" if source.short_rows else "-"
            lines[row] = line.removesuffix(cells_of(line)[-1]) + cells.get(token, blank)
    return lines


def _fresh(result: Result, name: str, part: int, losses: Losses) -> Iterator[str]:
    document = result.document
    source = document._source if isinstance(document._source, Source) else Source()
    tags, parses, lemmas = source.tags(), source.parses(), source.lemmas()
    cells = _cells(result, losses)
    name = _SPACE.sub("_", name).lstrip("#") or "-"

    def cell(values: Sequence[str | None], index: int, blank: str = "-") -> str:
        return fitted((values[index] if values else None) or blank, _SPACE, losses)

    for sentence, (first, stop) in enumerate(document.sentences):
        speaker = cell(document.speakers, sentence)
        for token in range(first, stop):
            place = f"{name}\t{part}\t{token - first}\t{cell(document.words, token)}"
            syntax = f"{cell(tags, token)}\t{cell(parses, token, '*')}\t{cell(lemmas, token)}"
            yield f"{place}\t{syntax}\t-\t-\t{speaker}\t*\t{cells.get(token, '-')}"
        yield ""

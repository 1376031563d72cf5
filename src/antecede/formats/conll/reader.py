"""Reads CoNLL-2012, with all its columns or as few as two."""

from __future__ import annotations

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from antecede.core.bracketed import BracketError, TreeReader
from antecede.core.document import Document, Span
from antecede.core.errors import AntecedeWarning
from antecede.core.result import Result
from antecede.core.tree import Tree
from antecede.formats.conll.source import (
    BLANKS,
    SPEAKER,
    WORD,
    ConllSource,
    cells_of,
    document_id,
    genre_of,
)
from antecede.formats.decoding import split_lines
from antecede.formats.entities import from_token_spans
from antecede.formats.faults import FileError, quoted
from antecede.formats.source import with_source

BEGIN = re.compile(r"\s*#\s*begin\s+document\b(.*)", re.IGNORECASE)
CELL = re.compile(r"[-_*]|(?:\|?(?:\(\d+(?!\d)\)?|\d+\)))+")
_END = re.compile(r"\s*#\s*end\s+document\b", re.IGNORECASE)
_PART = re.compile(r";\s*part\s+(\d{1,9})$")
_BRACKET = re.compile(r"(\(?)(\d+)(\)?)")


def read(text: str, name: str) -> Iterator[Result]:
    block = _Block(name, 1)
    for number, line in enumerate(split_lines(text), 1):
        cells = cells_of(line)
        if not cells or line.isspace():
            block.end_sentence()
        elif cells[0][0] != "#" or (1 < len(cells) < 4 and CELL.fullmatch(cells[-1])):
            if block.source.has_end:
                raise FileError(
                    name, number, "This row is outside any document. Put '#begin document' first."
                )
            block.add(cells)
        elif begin := BEGIN.match(line):
            if block.source.has_begin or block.source.rows:
                yield block.result()
                block = _Block(name, number)
            block.source.has_begin = True
            block.title = begin[1].strip()
        elif _END.match(line):
            block.source.has_end = True
        block.source.lines.append(line)
    if block.source.has_begin or block.source.rows:
        yield block.result()


class _Block:
    """One document, or one part of one, as its lines arrive."""

    def __init__(self, file: str, first_line: int) -> None:
        self.file = file
        self.first_line = first_line
        self.title = ""
        self.source = ConllSource()
        self.sentences: list[list[list[str]]] = [[]]

    def add(self, cells: list[str]) -> None:
        self.source.rows.append(len(self.source.lines))
        self.sentences[-1].append(cells)

    def end_sentence(self) -> None:
        if self.sentences[-1]:
            self.sentences.append([])

    def result(self) -> Result:
        sentences = [sentence for sentence in self.sentences if sentence]
        self._check_widths(sentences)
        rows = [row for sentence in sentences for row in sentence]
        part = _PART.search(self.title)
        name = self.title[: part.start() if part else None].removesuffix(";").strip()
        if name.startswith("(") and name.endswith(")"):
            name = name[1:-1]
        source = self.source
        source.word_column = column = _word_column(rows, name)
        speakers = [_speaker(sentence[0]) for sentence in sentences] if column == WORD else []
        document = Document.from_tokens(
            [[row[column] for row in sentence] for sentence in sentences],
            speakers if any(speakers) else None,
            id=document_id(name, int(part[1]) if part else 0),
            genre=genre_of(name),
        )
        source.entities = from_token_spans(document, self._clusters(rows))
        if source.has_begin and not source.has_end:
            warnings.warn(
                f"{self.file}, line {self.first_line}: This document has no '#end document'. "
                "Check that the file is whole.",
                AntecedeWarning,
                stacklevel=2,
            )
        if trees := self._trees(document):
            document = replace(document, _trees=trees)
        return Result(with_source(document, source), source.entities)

    def _trees(self, document: Document) -> tuple[Tree, ...]:
        """A faulty parse column does not stop the coreference from being read."""
        if not (bits := self.source.parses()):
            return ()
        tags, reader = self.source.tags(), TreeReader()
        for first, stop in document.sentences:
            leaves = (f"({tag} _)" if tag else "_" for tag in tags[first:stop])
            pairs = zip(bits[first:stop], leaves, strict=True)
            try:
                reader.read("".join((bit or "*").replace("*", f" {leaf}") for bit, leaf in pairs))
                is_whole = len(reader.tags) == stop
            except BracketError:
                is_whole = False
            if not is_whole:
                fault = "This sentence's tags and parse make no tree, so no tree here is used."
                warnings.warn(str(self._error(first, fault)), AntecedeWarning, stacklevel=2)
                return ()
        return tuple(reader.trees)

    def _error(self, token: int, message: str) -> FileError:
        return FileError(self.file, self.first_line + self.source.rows[token], message)

    def _check_widths(self, sentences: list[list[list[str]]]) -> None:
        """Only the full layout may change its width, and only from one sentence to the next."""
        widths = Counter(len(row) for sentence in sentences for row in sentence)
        usual = max(widths, key=widths.__getitem__, default=0)
        token = 0
        for sentence in sentences:
            width = usual
            if usual > SPEAKER:
                local = Counter(len(row) + _is_short(row) for row in sentence)
                width = max(SPEAKER + 1, max(local, key=local.__getitem__))
            for row in sentence:
                if _is_short(row) and len(row) + 1 == width:
                    self.source.short_rows.add(self.source.rows[token])
                elif len(row) != width or width < 2:
                    raise self._error(
                        token,
                        f"Wrong column count: {len(row)} here, where {max(width, 2)} are expected. "
                        "A CoNLL-2012 row has a word, and ends in its coreference or '-'.",
                    )
                token += 1

    def _clusters(self, rows: list[list[str]]) -> list[list[Span]]:
        clusters: dict[str, list[Span]] = defaultdict(list)
        unclosed: dict[str, list[int]] = defaultdict(list)
        for token, row in enumerate(rows):
            cell = row[-1]
            if cell in BLANKS:
                continue
            if not CELL.fullmatch(cell):
                raise self._error(
                    token,
                    f"The last column holds {quoted(cell)}, which is not CoNLL-2012 coreference. "
                    "Write '-', or brackets such as (1, 1) and (1)|(2.",
                )
            for opens, label, closes in _BRACKET.findall(cell):
                if opens:
                    unclosed[label].append(token)
                if closes:
                    if not unclosed[label]:
                        raise self._error(
                            token, f"'{label})' closes a bracket that is not open. Add '({label}'."
                        )
                    clusters[label].append((unclosed[label].pop(), token + 1))
        left = [(tokens[0], label) for label, tokens in unclosed.items() if tokens]
        if left:
            token, label = min(left)
            raise self._error(
                token, f"The bracket '({label}' is never closed. Add '{label})' to its last word."
            )
        return list(clusters.values())


def _is_short(row: list[str]) -> bool:
    return len(row) == 12 and row[-1] == "_"


def _speaker(row: list[str]) -> str | None:
    return row[SPEAKER] if len(row) > SPEAKER + 1 and row[SPEAKER] not in BLANKS else None


def _word_column(rows: list[list[str]], name: str) -> int:
    """The word follows whichever of the document's name, part and token number are there."""
    width = min(map(len, rows), default=0)

    def numbers(column: int) -> bool:
        return all(row[column].isdecimal() for row in rows)

    if width > 4 and numbers(2):
        return WORD
    if width > 3 and numbers(1):
        return 2
    firsts = {row[0] for row in rows}
    if width > 2 and (numbers(0) or firsts == {name} or len(firsts) == 1 < len(rows)):
        return 1
    return WORD if width > SPEAKER else 0

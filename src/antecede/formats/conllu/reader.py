"""Reads the documents, sentences and columns of CoNLL-U."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from antecede.core.document import Document, Syntax
from antecede.core.result import Result
from antecede.formats.conllu.coreference import CoreferenceReader
from antecede.formats.conllu.source import (
    DEPREL,
    FORM,
    HEAD,
    ID,
    ID_FIELDS,
    MISC,
    NO_WORDS,
    STANDARD_FIELDS,
    XPOS,
    ConlluSource,
    Node,
    cells_of,
    comment_of,
)
from antecede.formats.decoding import split_lines
from antecede.formats.faults import FileError, quoted

_OTHER_ID = re.compile(r"[0-9]{1,9}[-.][0-9]{1,9}")


def read(text: str, name: str) -> Iterator[Result]:
    lines = split_lines(text)
    fields: tuple[str, ...] = STANDARD_FIELDS
    starts = _document_starts(lines)
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=True):
        block = _Block(name, start + 1, ConlluSource(lines=lines[start:stop], fields=fields))
        result = block.result()
        fields = block.source.fields
        if block.declared or result.document.tokens:
            yield result


def _document_starts(lines: list[str]) -> list[int]:
    """A document starts with the run of comments that holds its `# newdoc`."""
    starts = [0]
    comments_start = 0
    begun = False
    for index, line in enumerate(lines):
        if not line.lstrip().startswith("#"):
            comments_start = index + 1
            begun = begun or bool(line.strip())
        elif "newdoc" in line and comment_of(line)[0] in ("newdoc", "newdoc id"):
            if begun:
                starts.append(comments_start)
            comments_start, begun = index + 1, True
    return starts


class _Block:
    """The lines of one document."""

    def __init__(self, file: str, first_line: int, source: ConlluSource) -> None:
        self.file = file
        self.first_line = first_line
        self.source = source
        self.declared = False
        self.id: str | None = None
        self.genre: str | None = None
        self.sentences: list[list[str]] = []
        self.speakers: list[str | None] = []
        self.next_speaker: str | None = None
        self.words: list[list[str]] = []
        self.misc: list[str] = []

    def result(self) -> Result:
        self._read_lines()
        document = Document.from_tokens(
            self.sentences,
            self.speakers if any(self.speakers) else None,
            id=self.id,
            genre=self.genre,
        )
        source = self.source
        document = replace(document, _syntax=self._syntax(document), _source=source)
        CoreferenceReader(document, source, self._error).read(self.misc)
        return Result(document, source.entities, _links=source.links)

    def _error(self, index: int, message: str) -> FileError:
        return FileError(self.file, self.first_line + index, message)

    def _read_lines(self) -> None:
        nodes, words = self.source.nodes, self.words
        sentence: list[str] = []
        rank = 0
        for index, line in enumerate(self.source.lines):
            start = line.lstrip()[:1]
            if start == "#":
                self._comment(index, line)
                continue
            if not start:
                continue
            cells = self._cells(index, line)
            if cells == NO_WORDS:
                continue
            id = cells[ID]
            if id == "1" or id.startswith(("0.", "1-")):
                sentence = []
            if id == str(len(sentence) + 1):
                if not sentence:
                    self.sentences.append(sentence)
                    self.speakers.append(self.next_speaker)
                    self.next_speaker = None
                nodes.append(Node(index, len(self.sentences) - 1, len(words), 0))
                sentence.append(cells[FORM])
                words.append(cells)
                rank = 0
            elif not _OTHER_ID.fullmatch(id):
                raise self._error(
                    index,
                    f"The row's number is {quoted(id)}, where {len(sentence) + 1} is expected. "
                    "Number the words of each sentence from 1.",
                )
            elif "." in id:
                rank += 1
                nodes.append(Node(index, len(self.sentences) - bool(sentence), len(words), rank))
            elif "Entity=" in cells[MISC]:
                raise self._error(index, "Entity= is on a multiword token. Move it to a word.")
            else:
                continue
            self.misc.append(cells[MISC])
        if nodes and nodes[-1].sentence == len(self.sentences):
            raise self._error(nodes[-1].line, "This sentence has no words. Add some or remove it.")

    def _cells(self, index: int, line: str) -> list[str]:
        cells = cells_of(line)
        if len(cells) != 10:
            raise self._error(
                index,
                f"Wrong column count: {len(cells)} here, where CoNLL-U has 10. "
                "Put a tab between columns, and '_' in the empty ones.",
            )
        if not cells[FORM]:
            raise self._error(index, "The word is missing. Write it, or '_', in column 2.")
        return cells

    def _comment(self, index: int, line: str) -> None:
        key, value = comment_of(line)
        if key in ("newdoc", "newdoc id"):
            self.declared, self.id = True, value or None
        elif key == "meta::genre":
            self.genre = value or None
        elif key == "speaker":
            self.next_speaker = value or None
        elif key == "global.Entity":
            self.source.fields = tuple(value.split("-"))
            if not set(ID_FIELDS) & set(self.source.fields):
                raise self._error(
                    index, "global.Entity names no eid. The usual value is eid-etype-head-other."
                )

    def _syntax(self, document: Document) -> Syntax | None:
        words = self.words
        if all(cells[DEPREL] == "_" for cells in words) or any(c[HEAD] == "_" for c in words):
            return None
        governors = []
        for first, stop in document.sentences:
            for token in range(first, stop):
                head = words[token][HEAD].strip()
                if not head.isdecimal() or len(head) > 9 or int(head) > stop - first:
                    raise self._error(
                        [node.line for node in self.source.nodes if not node.rank][token],
                        f"HEAD is {quoted(head)}. It must be 0, or a number from this sentence.",
                    )
                governors.append(first + int(head) - 1 if int(head) else -1)
        return Syntax([c[XPOS] for c in words], [c[DEPREL] for c in words], governors)

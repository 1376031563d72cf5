"""A CoNLL-2012 document's own lines, and the names of documents."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from antecede.core.result import Result
from antecede.formats.source import Source

WORD, TAG, PARSE, LEMMA, SPEAKER = 3, 4, 5, 6, 9
BLANKS = ("-", "_", "*", "")

_ONTONOTES_NAME = r"[a-z]{2}/\S+/\d\d/[^\s/]+_\d{4}"


def cells_of(line: str) -> list[str]:
    """Tabs part the columns where there are any, so that a token may hold a space."""
    if " " not in line:
        return [cell for cell in line.split("\t") if cell]
    separator = "\t" if "\t" in line.strip() else " "
    return [cell for piece in line.split(separator) if (cell := piece.strip(" \t"))]


def document_id(name: str, part: int) -> str | None:
    """The name, followed by the part as in e2e-coref if it is from OntoNotes or a later part."""
    if name and (part or re.fullmatch(_ONTONOTES_NAME, name)):
        return f"{name}_{part}"
    return name or None


def name_and_part(id: str) -> tuple[str, int]:
    match = re.fullmatch(rf"({_ONTONOTES_NAME})_(0|[1-9]\d{{0,2}})", id)
    return (match[1], int(match[2])) if match else (id, 0)


def genre_of(name: str) -> str | None:
    prefix, slash, _ = name.partition("/")
    return prefix if slash and re.fullmatch("[a-z]{2}", prefix) else None


@dataclass(kw_only=True, eq=False)
class ConllSource(Source):
    lines: list[str] = field(default_factory=list)
    # The index in `lines` of each token.
    rows: list[int] = field(default_factory=list)
    # The rows that leave the coreference column out, as LitBank does where it is empty.
    short_rows: set[int] = field(default_factory=set)
    word_column: int = WORD
    has_begin: bool = False
    has_end: bool = False

    def column(self, index: int) -> list[str | None]:
        if self.word_column != WORD:
            return []
        rows = (cells_of(self.lines[row])[:-1] for row in self.rows)
        return [c[index] if index < len(c) and c[index] not in ("-", "_") else None for c in rows]

    def tags(self) -> list[str | None]:
        return self.column(TAG)

    def lemmas(self) -> list[str | None]:
        return self.column(LEMMA)

    def parses(self) -> list[str | None]:
        parses = self.column(PARSE)
        return parses if any(bit not in (None, "*") for bit in parses) else []

    def extras(self, result: Result) -> set[str]:
        for row in self.rows:
            cells = cells_of(self.lines[row])[:-1]
            if self.word_column == WORD:
                others = cells[LEMMA + 1 : SPEAKER] + cells[SPEAKER + 1 :]
            else:
                others = cells[self.word_column + 1 :]
            if any(cell not in BLANKS for cell in others):
                return {"the other columns"}
        return set()

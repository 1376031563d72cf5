"""GAP (Webster et al. 2018): a passage, one pronoun, and two names that it may refer to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from antecede.core.document import Document, Span
from antecede.core.errors import AntecedeError
from antecede.core.result import Entity, Result
from antecede.formats.decoding import split_lines
from antecede.formats.entities import in_order, mention_at
from antecede.formats.faults import FileError, quoted

_COLUMNS = "ID Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref"


@dataclass(frozen=True)
class GapRow:
    pronoun: Span
    names: tuple[Span, Span]
    answers: tuple[bool, bool]


def read(text: str, name: str) -> Iterator[Result]:
    header: list[str] = []
    for number, line in enumerate(split_lines(text), 1):
        if not line.strip():
            continue
        cells = line.split("\t")
        try:
            if header:
                yield _result(header, cells)
            else:
                header = _header(cells)
        except AntecedeError as error:
            raise FileError(name, number, str(error)) from None


def _header(cells: list[str]) -> list[str]:
    header = [_unquoted(cell).strip().lower() for cell in cells]
    missing = [column for column in _COLUMNS.split() if column.lower() not in header]
    if missing:
        raise AntecedeError(
            f"GAP's header lacks {', '.join(missing)}. "
            f"The first line must name these columns, with tabs between them: {_COLUMNS}."
        )
    while not header[-1]:
        header.pop()
    return header


def _result(header: list[str], cells: list[str]) -> Result:
    if len(cells) < len(header) or "".join(cells[len(header) :]).strip():
        raise AntecedeError(
            f"The row has {len(cells)} columns, and the header {len(header)}. "
            "Look for a missing or stray tab."
        )
    row = dict(zip(header, map(_unquoted, cells), strict=False))
    text = row["text"]
    pronoun = _span(row, "Pronoun")
    names = _span(row, "A"), _span(row, "B")
    answers = _answer(row, "A"), _answer(row, "B")
    pairs = list(zip(names, answers, strict=True))
    clusters = [
        [pronoun, *(span for span, answer in pairs if answer)],
        *([span] for span, answer in pairs if not answer),
    ]
    document = Document(
        text, id=row["id"].strip(), genre="gap", _source=GapRow(pronoun, names, answers)
    )
    return Result(
        document,
        in_order(Entity(tuple(mention_at(text, span) for span in spans)) for spans in clusters),
    )


def _unquoted(cell: str) -> str:
    """Undoes a spreadsheet's quoting. GAP's own text has no double quotes around it."""
    inside = cell[1:-1]
    if len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inside.replace('""', ""):
        return inside.replace('""', '"')
    return cell


def _span(row: dict[str, str], column: str) -> Span:
    word, offset = row[column.lower()].strip(), row[f"{column.lower()}-offset"].strip()
    number = re.fullmatch(r"(\d{1,9})(?:\.0*)?", offset)
    start = int(number[1]) if number else -1
    if not word or start < 0 or not row["text"].startswith(word, start):
        raise AntecedeError(
            f"{quoted(word)} is not at offset {quoted(offset)} of the text. "
            f"{column}-offset must be a whole number that counts characters from 0."
        )
    return start, start + len(word)


def _answer(row: dict[str, str], column: str) -> bool:
    value = row[f"{column.lower()}-coref"].strip()
    if value.upper() not in ("TRUE", "FALSE", "1", "0"):
        raise AntecedeError(f"{column}-coref is {quoted(value)}. It must be TRUE or FALSE.")
    return value.upper() in ("TRUE", "1")

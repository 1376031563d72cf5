"""WinoBias (Zhao et al. 2018): `1 [The cook] left because [she] was tired.`"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

from antecede.core.document import Document, Span
from antecede.core.result import Entity, Result
from antecede.formats.decoding import split_lines
from antecede.formats.entities import mention_at
from antecede.formats.faults import FileError

LINE = re.compile(r"(\d+)\s+([^\[\]]*(?:\[[^\[\]]+\][^\[\]]*){2,})")
_PRONOUNS = {"he", "him", "his", "himself", "she", "her", "hers", "herself"}


@dataclass(frozen=True)
class WinoBiasRow:
    """`stereotyped` is None where the file's name starts with neither `pro_` nor `anti_`."""

    antecedent: Span
    pronouns: tuple[Span, ...]
    stereotyped: bool | None


def read(text: str, name: str) -> Iterator[Result]:
    file = PurePath(name).name
    stereotyped = {"pro": True, "anti": False}.get(re.split(r"[\W_]", file.lower())[0])
    for number, line in enumerate(split_lines(text), 1):
        if not line.strip():
            continue
        match = LINE.fullmatch(line.strip())
        if not match:
            raise FileError(
                name,
                number,
                "A WinoBias line needs a number, then an occupation and a pronoun in brackets, "
                "as in: 1 [The cook] left because [she] was tired.",
            )
        sentence, spans = _without_brackets(match[2])
        mentions = tuple(mention_at(sentence, span) for span in spans)
        index = next((i for i, m in enumerate(mentions) if m.text.lower() not in _PRONOUNS), 0)
        antecedent = spans.pop(index)
        row = WinoBiasRow(antecedent, tuple(spans), stereotyped)
        document = Document(sentence, id=f"{file}:{match[1]}", genre="winobias", _source=row)
        yield Result(document, (Entity(mentions),))


def _without_brackets(marked: str) -> tuple[str, list[Span]]:
    text, spans = "", []
    for index, piece in enumerate(re.split(r"[\[\]]", marked)):
        if index % 2:
            spans.append((len(text), len(text) + len(piece)))
        text += piece
    return text, spans

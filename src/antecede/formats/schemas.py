"""Winograd schemas: the Winograd Schema Challenge's XML (Levesque et al. 2012), and WinoGrande's
JSON Lines (Sakaguchi et al. 2020). They are questions, not documents, so `read` knows neither."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path
from xml.etree import ElementTree

from antecede.core.document import Span
from antecede.core.errors import AntecedeError
from antecede.formats.decoding import decode, opened
from antecede.formats.faults import FileError, quoted
from antecede.formats.folders import files_in
from antecede.formats.jsonfiles import _values

WSC, WINOGRANDE = "wsc", "winogrande"
# The published collection has grown to 285 questions, and papers report on its first 273.
_WSC273 = 273
_FIRST_QUESTION = "The city councilmen refused the demonstrators a permit"
_SIGNS = {WSC: r"\s*<.*<txt1\b", WINOGRANDE: r'[\s\[]*\{(?=.*"sentence"\s*:).*"option1"\s*:'}
_RECORD = 'A record has "sentence" with one _, "option1", "option2", and "answer" as "1" or "2".'


@dataclass(frozen=True)
class Question:
    """`answer` indexes `options`. Twins, which differ in a word or two, share their `schema`."""

    text: str
    pronoun: Span
    options: tuple[str, ...]
    answer: int
    schema: str = ""


def schema_files(path: Path) -> list[Path]:
    """The file, or the files in the folder, that hold schemas."""
    return [
        file for file in (files_in(path, None, True) if path.is_dir() else [path]) if _kind(file)
    ]


def read_questions(path: Path) -> list[Question]:
    """Those of one file."""
    with opened(path) as stream:
        text = decode(stream.read(), str(path))
    return (_wsc if _kind(path) == WSC else _winogrande)(text, str(path))


def twins(questions: list[Question]) -> list[list[int]]:
    """The places of each schema's questions."""
    places: dict[str, list[int]] = {}
    for place, question in enumerate(questions):
        places.setdefault(question.schema, []).append(place)
    return list(places.values())


def _kind(path: Path) -> str | None:
    if not path.is_file():  # A pipe can be read only once.
        return None
    try:
        with opened(path) as stream:
            # The signs are ASCII, so dropping all else serves for every encoding.
            start = stream.read(8192).replace(b"\0", b"").decode("ascii", "ignore")
    except FileError:
        return None
    return next((kind for kind, sign in _SIGNS.items() if re.match(sign, start, re.S)), None)


def _winogrande(text: str, name: str) -> list[Question]:
    questions: list[Question] = []
    for record, start in _values(text, name):
        try:
            question = _winogrande_question(record)
        except AntecedeError as error:
            raise FileError(name, 1 + text.count("\n", 0, start), f"{error} {_RECORD}") from None
        questions.append(question if question.schema else _with_schema(question, questions))
    return questions


def _winogrande_question(record: object) -> Question:
    if not isinstance(record, dict):
        raise AntecedeError(f"{quoted(record)} is not a record.")
    for key in ("sentence", "option1", "option2"):
        if not isinstance(record.get(key), str) or not record[key].strip():
            raise AntecedeError(f'"{key}" is {quoted(record.get(key))}.')
    if (answer := record.get("answer")) not in ("1", "2", 1, 2) or answer is True:
        raise AntecedeError(f'"answer" is {quoted(answer)}.')
    blanks = [match.span() for match in re.finditer("_+", record["sentence"])]
    if len(blanks) != 1:
        raise AntecedeError(f"The sentence has {len(blanks)} blanks.")
    schema = re.fullmatch(r"(.+-)[12]", str(record.get("qID")))
    options = record["option1"], record["option2"]
    answer = int(record["answer"]) - 1
    return Question(record["sentence"], blanks[0], options, answer, schema[1] if schema else "")


def _wsc(text: str, name: str) -> list[Question]:
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise FileError(name, None, f"This is not valid XML ({error}). Copy it again.") from None
    questions: list[Question] = []
    for number, element in enumerate(root.iter("schema"), 1):
        try:
            questions.append(_with_schema(_wsc_question(element), questions))
        except AntecedeError as error:
            raise FileError(name, None, f"Schema {number}: {error}") from None
    if not questions:
        raise FileError(name, None, "It has no <schema>. Give the WSC collection's XML.")
    return questions[:_WSC273] if questions[0].text.startswith(_FIRST_QUESTION) else questions


def _wsc_question(element: ElementTree.Element) -> Question:
    before, pronoun, after = (
        _words(element.find(f"text/{tag}")) for tag in ("txt1", "pron", "txt2")
    )
    options = tuple(map(_words, element.iter("answer")))
    if not pronoun or len(options) < 2 or not all(options):
        raise AntecedeError("It needs a <pron> in its <text>, and two or more <answer> elements.")
    letters = [chr(ord("A") + place) for place in range(len(options))]
    letter = _words(element.find("correctAnswer")).rstrip(".").upper()
    if letter not in letters:
        raise AntecedeError(f"<correctAnswer> is {quoted(letter)}. Give {' or '.join(letters)}.")
    before += " " * bool(before)
    text = before + pronoun + " " * (after[:1] not in ".,;:!?'") + after
    span = len(before), len(before) + len(pronoun)
    return Question(text, span, options, letters.index(letter))


def _with_schema(question: Question, earlier: list[Question]) -> Question:
    """Where twins are not marked, they are alike and side by side. A third must be very alike."""
    if earlier:
        likeness = SequenceMatcher(None, _blanked(question), _blanked(earlier[-1])).ratio()
        is_paired = len(earlier) > 1 and earlier[-2].schema == earlier[-1].schema
        if likeness > (0.9 if is_paired else 0.5):
            return replace(question, schema=earlier[-1].schema)
    return replace(question, schema=str(len(earlier)))


def _blanked(question: Question) -> list[str]:
    start, end = question.pronoun
    return [*question.text[:start].split(), "_", *question.text[end:].split()]


def _words(element: ElementTree.Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())

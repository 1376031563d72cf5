"""Finds the records in JSON and JSON Lines, and hands each to its format's reader."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from antecede.core.errors import AntecedeError
from antecede.core.resolver import Job
from antecede.core.result import Result
from antecede.formats import clusters, jsonl
from antecede.formats.decoding import decode
from antecede.formats.faults import BadRecord, FileError, quoted
from antecede.formats.records import value_at

_SPACE = re.compile(r"\s*")


def read_lines(
    lines: Iterable[bytes], name: str, format: str, gold: bool
) -> Iterator[Result | BadRecord]:
    """One item for each line that is not blank. A bad line does not spoil the others."""
    pieces = (piece for line in lines for piece in line.splitlines())
    for number, data in enumerate(pieces, 1):
        try:
            line = decode(data, name, number).rstrip()
            if not line:
                continue
            value, end = value_at(line, _after_space(line, 0), name, number)
            if end < len(line):
                raise FileError(
                    name, number, f"More follows the record at column {end + 1}. Give one a line."
                )
        except FileError as error:
            yield error.record
        else:
            yield _result(value, name, number, format, gold)


def read_whole(text: str, name: str, gold: bool) -> Iterator[Result | BadRecord]:
    """A list of records, or any number of records one after another."""
    line, counted = 1, 0
    for value, start in _values(text, name):
        line += text.count("\n", counted, start)
        counted = start
        yield _result(value, name, line, "json", gold)


def _after_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position


def _values(text: str, name: str) -> Iterator[tuple[object, int]]:
    position = _after_space(text, 0)
    while position < len(text):
        value, end = value_at(text, position, name)
        if isinstance(value, list):
            # The items are parsed again only to learn their lines.
            for item in value:
                position = _after_space(text, position + 1)
                yield item, position
                position = _after_space(text, value_at(text, position, name)[1])
        else:
            yield value, position
        position = _after_space(text, end)


def _result(record: object, name: str, line: int, format: str, gold: bool) -> Result | BadRecord:
    if not isinstance(record, dict):
        return BadRecord(
            name, line, f'{quoted(record)} is not a record. One looks like {{"text": "I left."}}.'
        )
    try:
        reader = clusters if format == "clusters" or clusters.recognises(record) else jsonl
        result: Result = reader.from_record(record, gold)
        if not gold:
            Job.checked(result.document)
        return result
    except AntecedeError as error:
        id = record.get("id", record.get("doc_key"))
        return BadRecord(name, line, str(error), id if type(id) in (str, int) else None)

"""JSON values in and out, and the checks that the JSON formats share."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Collection
from typing import Any

from antecede.core.document import Span
from antecede.core.errors import AntecedeError
from antecede.formats.faults import FileError, quoted

Record = dict[str, Any]

# Lone surrogates have no UTF-8, and some readers end a line at the others.
_UNSAFE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")


def _finite(literal: str) -> float | None:
    number = float(literal)
    return number if math.isfinite(number) else None


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)


def value_at(text: str, start: int, name: str, line: int = 1) -> tuple[Any, int]:
    """The JSON value at `start`, and its end. `line` is where `text` starts in the file."""
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        line += error.lineno - 1
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
    except (RecursionError, ValueError):
        line += text.count("\n", 0, start)
        cause = "A number is too long, or the nesting too deep"
    raise FileError(
        name, line, f'This is not valid JSON. {cause}. A record looks like {{"text": "I left."}}.'
    )


def dumped(record: Record) -> str:
    """The record as one line."""
    try:
        line = json.dumps(record, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        id = record.get("id", record.get("doc_key"))
        raise AntecedeError(
            f"Document {id!r} cannot be written as JSON: {error}. Keep to JSON values in its meta."
        ) from None
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def field(record: Record, key: str, kinds: tuple[type, ...], wanted: str) -> Any:
    """The value under `key`, or None."""
    value = record.get(key)
    if value is not None and type(value) not in kinds:
        raise AntecedeError(f'"{key}" is {quoted(value)}. It must be {wanted}.')
    return value


def listed(record: Record, key: str, kind: type, wanted: str) -> list[Any]:
    """The list under `key`, whose items are all of one kind."""
    values: list[Any] = field(record, key, (list,), wanted) or []
    for value in values:
        if type(value) is not kind:
            raise AntecedeError(f'"{key}" holds {quoted(value)}. It must be {wanted}.')
    return values


def pair(value: object, limit: int, wanted: str) -> Span:
    """Two whole numbers, in order, from 0 to `limit`."""
    if isinstance(value, list) and len(value) == 2:
        first, second = value
        if type(first) is int and type(second) is int and 0 <= first <= second <= limit:
            return first, second
    raise AntecedeError(f"{quoted(value)} is not a span in this document. Give {wanted}.")


def meta_of(record: Record, known: Collection[str]) -> Record:
    """The record's own `meta`, and the keys that mean nothing here."""
    others = {key: value for key, value in record.items() if key not in known}
    return {**others.pop("meta"), **others} if isinstance(others.get("meta"), dict) else others

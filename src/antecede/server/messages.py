"""JSON in and out, read and written by the same code as files are."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response

from antecede.core.errors import AntecedeError
from antecede.formats.decoding import decode
from antecede.formats.faults import FileError, quoted
from antecede.formats.records import Record, dumped, value_at

Shape = TypeVar("Shape", bound=BaseModel)
BODY = "The request's body"


def answer(record: Record, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(dumped(record), status, headers, "application/json")


def refusal(status: int, cause: str, headers: Mapping[str, str] | None = None) -> Response:
    return answer({"error": cause}, status, headers)


def record_in(body: bytes) -> Record:
    try:
        text = decode(body, BODY).strip()
        value, end = value_at(text, 0, BODY)
    except FileError as error:
        raise HTTPException(400, str(error)) from None
    if end < len(text) or not isinstance(value, dict):
        raise HTTPException(400, f'{BODY} must be one record, such as {{"text": "I left."}}.')
    return value


def shaped(record: Record, shape: type[Shape]) -> Shape:
    try:
        return shape.model_validate(record)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        found = "missing" if fault["type"] == "missing" else quoted(fault["input"])
        raise AntecedeError(f'"{place}" is {found}. {fault["msg"]}.') from None

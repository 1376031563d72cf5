"""The edits that turn a text into its rewrite, and the checks on the options that choose them."""

from __future__ import annotations

import operator
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from antecede.core.document import Span
from antecede.core.errors import AntecedeError

Names = Mapping[str, str] | Mapping[int, str] | Mapping[str | int, str]


@dataclass(frozen=True, slots=True)
class Edit:
    """`old` is at `start:end` of the document's text, and `new` at `new_start:new_end` of the
    string that `rewrite` returns for the same options."""

    start: int
    end: int
    new_start: int
    new_end: int
    old: str
    new: str


class Change(NamedTuple):
    """An edit before its place in the output is known."""

    start: int
    end: int
    new: str


@dataclass(frozen=True)
class RewriteOptions:
    threshold: float
    first_and_second_person: bool
    descriptions: bool
    skip_named: bool
    names: tuple[tuple[str | int, str], ...]

    def __post_init__(self) -> None:
        if not isinstance(self.threshold, int | float) or not 0 <= self.threshold <= 1:
            raise AntecedeError(f"The threshold must be from 0 to 1, not {self.threshold!r}.")


def check_names(names: Names | None, entities: int) -> tuple[tuple[str | int, str], ...]:
    if names is None:
        return ()
    if not isinstance(names, Mapping):
        raise AntecedeError(
            f'names must be a mapping, such as {{"Omar": "Omar Haddad"}}, not {names!r}.'
        )
    for key, name in names.items():
        if isinstance(key, bool) or not isinstance(key, str | int):
            raise AntecedeError(
                f"names has the key {key!r}. Use an entity's name, a mention's text or an index."
            )
        if isinstance(key, int) and not 0 <= key < entities:
            raise AntecedeError(
                f"names has the index {key}, but the result has {entities} entities. "
                "Count them from 0."
            )
        if not isinstance(name, str) or not name.strip():
            raise AntecedeError(f"names gives {name!r} for {key!r}. Give a non-empty string.")
    return tuple(names.items())


def check_span(span: Span | None, text: str) -> Span:
    if span is None:
        return 0, len(text)
    try:
        start, end = map(operator.index, span)
    except (TypeError, ValueError):
        raise AntecedeError(
            f"Give span as a (start, end) pair of whole numbers, not {span!r}."
        ) from None
    if not 0 <= start <= end:
        raise AntecedeError(f"The span ({start}, {end}) is not valid. Give 0 <= start <= end.")
    if start > len(text):
        raise AntecedeError(
            f"The span ({start}, {end}) starts past the text, which has {len(text)} characters. "
            "Give offsets in the document's own text."
        )
    return start, min(end, len(text))


def place(changes: Sequence[Change], text: str, span: Span) -> tuple[Edit, ...]:
    """Those of the ordered changes that lie wholly in the span, with their new offsets."""
    first = bisect_left(changes, span[0], key=operator.attrgetter("start"))
    stop = bisect_right(changes, span[1], key=operator.attrgetter("end"))
    edits = []
    shift = -span[0]
    for start, end, new in changes[first:stop]:
        edits.append(
            Edit(start, end, start + shift, start + shift + len(new), text[start:end], new)
        )
        shift += len(new) - (end - start)
    return tuple(edits)


def apply(edits: Iterable[Edit | Change], text: str, span: Span) -> str:
    pieces = []
    position = span[0]
    for edit in edits:
        pieces += [text[position : edit.start], edit.new]
        position = edit.end
    return "".join([*pieces, text[position : span[1]]])

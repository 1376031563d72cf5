"""What goes wrong in a file, and where."""

from __future__ import annotations

from dataclasses import dataclass

from antecede.core.errors import AntecedeError


@dataclass(frozen=True)
class BadRecord:
    """A record that could not be read or, without `line`, a file."""

    file: str
    line: int | None
    message: str
    id: str | int | None = None

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.message}"


class FileError(AntecedeError):
    """A fault at a known place."""

    def __init__(
        self, file: str, line: int | None, message: str, id: str | int | None = None
    ) -> None:
        super().__init__(file, line, message, id)
        self.record = BadRecord(file, line, message, id)

    def __str__(self) -> str:
        return str(self.record)


class NotAnnotated(FileError):
    """The file is in none of the formats, so it may be no data at all."""


def quoted(value: object) -> str:
    """A value, short enough for a message."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."

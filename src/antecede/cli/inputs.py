"""The files, folders and streams that a command was given."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from antecede.core.document import Document
from antecede.core.errors import AntecedeError
from antecede.core.resolver import Job
from antecede.formats import detection
from antecede.formats.decoding import STANDARD_INPUT, byte_lines, opened, unreadable
from antecede.formats.faults import BadRecord, FileError
from antecede.formats.files import as_path, documents
from antecede.formats.folders import files_in


class Inputs:
    """Lists every file at once, so that a wrong path is refused before any work is done."""

    def __init__(self, paths: list[str], format: str | None) -> None:
        self._format = format = format and format.lower()
        self.files: list[Path | None] = []
        """None stands for standard input."""
        self.single = len(paths) == 1
        for name in paths:
            if name == "-":
                self.files.append(None)
                continue
            path = as_path(name)
            try:
                is_folder = stat.S_ISDIR(path.stat().st_mode)
            except OSError as error:
                raise unreadable(name, error) from None
            self.files += files_in(path, format, gold=False) if is_folder else [path]
            self.single &= not is_folder
        self.live = any(map(_is_stream, self.files))
        """Whether some input can be read only once, and may keep us waiting."""

    def records(self) -> Iterator[Document | BadRecord]:
        for file in self.files:
            for record in documents(file or "-", self._format):
                yield _within_limit(record, file) if isinstance(record, Document) else record

    def count(self) -> int | None:
        """The number of records, if it can be had without parsing them."""
        if self.live:
            return None
        total = 0
        for file in filter(None, self.files):
            format = self._format or detection.from_extension(file)
            if format == "text":
                total += 1
            elif format in ("jsonl", "clusters"):
                with suppress(FileError), opened(file) as stream:
                    total += sum(not line.isspace() for line in byte_lines(stream))
            else:
                return None
        return total

    def holds(self, output: Path | None, also: Path | None) -> bool:
        """Whether the output (None for the standard one) is an input, or `also`, by any name."""
        target = identity(output or sys.stdout)
        files = [*self.files, also] if also else self.files
        return target is not None and any(identity(file or sys.stdin) == target for file in files)


def identity(file: Path | IO[Any]) -> tuple[int, int] | None:
    """What tells a regular file from every other. Anything else has None."""
    try:
        facts = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
    except (OSError, ValueError):
        return None
    return (facts.st_dev, facts.st_ino) if stat.S_ISREG(facts.st_mode) else None


def _within_limit(document: Document, file: Path | None) -> Document | BadRecord:
    try:
        return Job.checked(document).document
    except AntecedeError as error:
        return BadRecord(str(file or STANDARD_INPUT), None, str(error), document.id)


def _is_stream(file: Path | None) -> bool:
    return file is None or (os.path.exists(file) and identity(file) is None)  # noqa: PTH110

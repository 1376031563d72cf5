"""Which files of a folder are its data."""

from __future__ import annotations

import os
import re
import warnings
from pathlib import Path

from antecede.core.errors import AntecedeWarning
from antecede.formats import detection
from antecede.formats.decoding import unreadable
from antecede.formats.faults import FileError

_NOTE = re.compile(
    r"(readme|licen[cs]e|copying|notice|sources|changelog|citation)([-_]\w+)?(\.(txt|md|rst|cff))?",
    re.IGNORECASE,
)


def files_in(folder: Path, format: str | None, gold: bool) -> list[Path]:
    """The files at any depth, sorted and without the hidden ones.

    A README or LICENSE is no data unless it stands among other prose. Nor, with `gold`, is any
    prose that stands among other kinds of file.
    """
    files = sorted(_walk(folder))
    if not files:
        raise FileError(str(folder), None, "The folder has no files. Check the path.")
    data = [file for file in files if not _NOTE.fullmatch(file.name)]
    kinds = {file: detection.from_extension(file) for file in data}
    if format is None and set(kinds.values()) <= {"text", None} and not gold:
        return files
    if format == "text" or (format is None and set(kinds.values()) == {"text"}):
        return data if gold else files
    if format is None:
        return [file for file in data if not gold or kinds[file] != "text"]
    family = detection.JSON if format in detection.JSON else (format,)
    chosen = [file for file in data if kinds[file] in (*family, None)]
    if not chosen:
        return data
    if others := [file for file in data if kinds[file] not in (*family, None, "text")]:
        warnings.warn(
            f"{folder}: {len(others)} file(s) not named as {format} were skipped, as {others[0]}.",
            AntecedeWarning,
            stacklevel=2,
        )
    return chosen


def _walk(folder: Path) -> list[Path]:
    """Links to folders are followed, each folder once."""

    def refuse(error: OSError) -> None:
        raise unreadable(str(error.filename), error)

    files = []
    seen = {os.path.realpath(folder)}
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        for name in sorted(folders):
            real = os.path.realpath(Path(parent, name))
            if name.startswith(".") or name == "__MACOSX" or real in seen:
                folders.remove(name)
            else:
                seen.add(real)
        folders.sort()
        files += [Path(parent, name) for name in names if not name.startswith(".")]
    return files

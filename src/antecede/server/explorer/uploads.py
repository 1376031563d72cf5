"""Reads a file that the page sends, with the library's own readers."""

from __future__ import annotations

import re
import tempfile
from pathlib import Path

from antecede.core.errors import AntecedeError
from antecede.core.result import Result
from antecede.formats import files
from antecede.formats.decoding import opened
from antecede.formats.faults import FileError, NotAnnotated
from antecede.formats.jsonl.writer import to_record
from antecede.formats.records import Record


def records_in_file(name: str, data: bytes, max_bytes: int) -> list[Record]:
    """A record for each document. Any entities in it serve as the right answers."""
    with tempfile.TemporaryDirectory(prefix="antecede-") as folder:
        # The readers go by a name's end, and nothing else of it reaches the disk.
        path = Path(folder, "file-" + re.sub(r"[^A-Za-z0-9.]", "_", name[-40:]))
        path.write_bytes(data)
        try:
            results = _read(path, max_bytes)
        except AntecedeError as error:
            raise AntecedeError(str(error).replace(str(path), name)) from None
    if not results:
        raise AntecedeError(f"{name} holds no text. Choose another file.")
    records = list(map(to_record, results))
    return [record | {"id": name} if record["id"] == str(path) else record for record in records]


def _read(path: Path, max_bytes: int) -> list[Result]:
    with opened(path) as stream:
        if len(stream.read(max_bytes + 1)) > max_bytes:
            raise FileError(
                str(path), None, f"Unpacked, it is over {max_bytes:,} bytes. Open a part of it."
            )
    try:
        return files.read(path)
    except NotAnnotated:
        return files.read(path, "text")

"""Writes a file so that a failure leaves the old one, or none."""

from __future__ import annotations

import gzip
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from antecede.core.errors import AntecedeError

_STREAMS = {"/dev/stdout": 1, "/dev/fd/1": 1, "/dev/stderr": 2, "/dev/fd/2": 2}


def write_pieces(pieces: Iterable[str], path: Path) -> None:
    """Writes UTF-8, packed if the name ends in `.gz`."""
    try:
        with _replacing(path) as stream:
            data = map(str.encode, pieces)
            if path.suffix.lower() == ".gz":
                with gzip.GzipFile("", "wb", fileobj=stream, mtime=0) as packed:
                    packed.writelines(data)
            else:
                stream.writelines(data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise AntecedeError(
            f"{path} cannot be written: {error.strerror or error}. "
            "Check that its folder exists, is writable and has room."
        ) from error


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    if str(path) in _STREAMS:
        # Opening it anew would empty the file that the shell is appending to.
        sys.stdout.flush()
        with os.fdopen(_STREAMS[str(path)], "wb", closefd=False) as stream:
            yield stream
        return
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        # A pipe or device is written in place. A folder or read-only file is refused here.
        with path.open("wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".antecede-{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)

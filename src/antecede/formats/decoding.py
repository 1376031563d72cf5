"""From a file's bytes to its text, whole or a line at a time."""

from __future__ import annotations

import codecs
import gzip
import io
import math
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

import charset_normalizer

from antecede.formats.faults import FileError, NotAnnotated

STANDARD_INPUT = "standard input"

_NOT_TEXT = {
    b"%PDF-": "a PDF file",
    b"PK\x03\x04": "a Word file or another ZIP archive",
    b"\xd0\xcf\x11\xe0": "a Word file or another Office file",
    b"{\\rtf": "a Word file in Rich Text Format",
    b"\x1f\x8b": "gzip data under a name that does not end in .gz",
}


@contextmanager
def opened(path: Path | None) -> Iterator[io.BufferedReader]:
    """The bytes of a file, unpacked if it is named `.gz`, or of standard input for None."""
    name = str(path or STANDARD_INPUT)
    stream: io.BufferedReader
    try:
        if path is None:
            stream = io.BufferedReader(_StandardInput())
        elif path.suffix.lower() == ".gz":
            stream = cast(io.BufferedReader, gzip.open(path))  # noqa: SIM115
        else:
            stream = path.open("rb")
        with stream:
            start = stream.peek(8)
            for magic, kind in _NOT_TEXT.items():
                if start.startswith(magic):
                    raise NotAnnotated(
                        name, None, f"This is {kind}. Save its content as plain text."
                    )
            yield stream
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise FileError(name, None, f"The gzip data is broken ({error}). Copy it again.") from None
    except OSError as error:
        raise unreadable(name, error) from None


def unreadable(name: str, error: OSError) -> FileError:
    return FileError(
        name, None, f"It cannot be read: {error.strerror}. Check the path and its permissions."
    )


class _StandardInput(io.RawIOBase):
    """Hands on what has arrived without waiting for more, and leaves `sys.stdin` open."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = cast(io.BufferedReader, sys.stdin.buffer).read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def decode(data: bytes, name: str, line: int | None = None) -> str:
    """The text, with its newlines untouched and without a byte-order mark."""
    # Columns, brackets and "£5" look like noise to the library, so it is asked to judge no
    # sample, only which of the three encodings fits every byte.
    match = charset_normalizer.from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match):
        raise NotAnnotated(
            name, line, "This is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        )
    return str(match)


def byte_lines(stream: io.BufferedReader) -> Iterator[bytes]:
    """The stream cut into lines that `decode` can read one by one."""
    if not stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return iter(stream)
    # In UTF-16 a newline's byte also stands inside other characters.
    return _utf16_lines(stream)


def _utf16_lines(stream: io.BufferedReader) -> Iterator[bytes]:
    with io.TextIOWrapper(stream, "utf-16", "antecede.unreadable", newline="") as lines:
        yield from map(str.encode, lines)


# `decode` refuses a NUL, so the fault is reported at its own line.
codecs.register_error(
    "antecede.unreadable", lambda error: ("\0", cast(UnicodeDecodeError, error).end)
)


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, this never cuts at U+2028 or a form feed."""
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")

"""Reads and writes files and folders in any format."""

from __future__ import annotations

import io
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

from antecede.core.document import Document
from antecede.core.errors import AntecedeError, AntecedeWarning
from antecede.core.result import Result
from antecede.formats import (
    clusters,
    conll,
    conllu,
    detection,
    gap,
    html,
    jsonfiles,
    jsonl,
    text,
    trees,
    winobias,
)
from antecede.formats.atomic import write_pieces
from antecede.formats.decoding import STANDARD_INPUT, byte_lines, decode, opened
from antecede.formats.faults import BadRecord, FileError, NotAnnotated
from antecede.formats.folders import files_in
from antecede.formats.losses import Losses

__all__ = ["BadRecord", "documents", "read", "results", "serialise", "write"]

PathLike = str | os.PathLike[str]

_READERS: dict[str, Callable[[str, str], Iterator[Result]]] = {
    "text": text.read,
    "conll": conll.read,
    "conllu": conllu.read,
    "gap": gap.read,
    "winobias": winobias.read,
    "trees": trees.read,
}
_WRITERS: dict[str, Callable[[Iterable[Result], Losses], Iterator[str]]] = {
    "text": text.write,
    "json": jsonl.write_list,
    "jsonl": jsonl.write,
    "conll": conll.write,
    "conllu": conllu.write,
    "clusters": clusters.write,
    "html": html.write,
}
_SURROGATE = re.compile("[\ud800-\udfff]")


def read(path: PathLike, format: str | None = None) -> list[Result]:
    """The documents of a file or a folder, each with its entities.

    Without `format`, the extension says which it is, and failing that the content.
    """
    return list(results(path, format))


def results(path: PathLike, format: str | None = None) -> Iterator[Result]:
    """What `read` returns, lazily."""
    format = None if format is None else detection.checked(format)
    file = None if path == "-" else as_path(path)
    if file is None or not os.path.isdir(file):  # noqa: PTH112  (it never raises)
        yield from _strictly(_items(file, format, gold=True))
        return
    found = False
    skipped = []
    for member in files_in(file, format, gold=True):
        try:
            yield from _strictly(_items(member, format, gold=True))
            found = True
        except NotAnnotated:
            if detection.from_extension(member):
                raise
            skipped.append(member)
    if not found:
        raise FileError(
            str(file), None, "The folder has no file in a known format. Check the path and format."
        )
    if skipped:
        warnings.warn(
            f"{file}: {len(skipped)} file(s) in no known format were skipped, as {skipped[0]}.",
            AntecedeWarning,
            stacklevel=2,
        )


def documents(path: PathLike, format: str | None = None) -> Iterator[Document | BadRecord]:
    """The documents to resolve in a file, a folder or standard input (`-`), lazily.

    What cannot be read is yielded as a `BadRecord`, so that the caller can stop or go on.
    """
    format = None if format is None else detection.checked(format)
    file = None if path == "-" else as_path(path)
    try:
        is_folder = file is not None and os.path.isdir(file)  # noqa: PTH112  (it never raises)
        members = files_in(file, format, gold=False) if file and is_folder else [file]
    except FileError as error:
        yield error.record
        return
    for member in members:
        try:
            for item in _items(member, format, gold=False):
                yield item if isinstance(item, BadRecord) else item.document
        except FileError as error:
            yield error.record


def serialise(
    results: Result | Iterable[Result], format: str, losses: Losses | None = None
) -> Iterator[str]:
    """The text of a file, in pieces and lazily.

    What was lost is noted in `losses`, or else named in one warning at the end.
    """
    return _pieces(as_results(results), detection.checked(format, detection.WRITABLE), losses)


def write(results: Result | Iterable[Result], path: PathLike, format: str | None = None) -> None:
    """Writes one file. Documents need tokens for a token format: `antecede.write` adds them."""
    file = as_path(path)
    write_pieces(serialise(results, detection.for_output(file, format)), file)


def as_path(path: PathLike) -> Path:
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(name, str) or not name or "\0" in name:
        raise AntecedeError(f"{path!r:.60} is not a path. Give the name of a file or folder.")
    return Path(name)


def as_results(results: Result | Iterable[Result]) -> Iterator[Result]:
    for result in results if isinstance(results, Iterable) else [results]:
        if not isinstance(result, Result):
            raise AntecedeError(
                f"Only results can be written, and this is a {type(result).__name__}. "
                "Give what resolve or read returns, then the path."
            )
        yield result


def _pieces(results: Iterable[Result], format: str, account: Losses | None) -> Iterator[str]:
    losses = account or Losses()
    for piece in _WRITERS[format](results, losses):
        piece, replaced = _SURROGATE.subn("\ufffd", piece)
        if replaced:
            losses.add("lone surrogates (now U+FFFD)")
        yield piece
    if account is None:
        losses.warn(format)


def _strictly(items: Iterable[Result | BadRecord]) -> Iterator[Result]:
    for item in items:
        if isinstance(item, BadRecord):
            raise FileError(item.file, item.line, item.message, item.id)
        yield item


def _items(file: Path | None, asked: str | None, gold: bool) -> Iterator[Result | BadRecord]:
    """One file's content. With `gold`, prose is not an answer unless name or caller says so."""
    name = str(file or STANDARD_INPUT)
    format = asked or (detection.from_extension(file) if file else None)
    with opened(file) as stream:
        if format not in (None, "jsonl", "clusters"):
            data = stream.read()
        else:
            lines = byte_lines(stream)
            head = _through_first_content(lines)
            shown = detection.from_content(_opening(head, name))
            if shown == "jsonl" or (format and shown is None and head.strip() not in (b"{", b"[")):
                rest = chain(io.BytesIO(head), lines)
                yield from jsonfiles.read_lines(rest, name, asked or "jsonl", gold)
                return
            data = head + b"".join(lines)
    content = decode(data, name)
    format = _settled(content, name, format, asked is not None, gold)
    if format in detection.JSON:
        yield from jsonfiles.read_whole(content, name, gold)
    elif format:
        yield from _READERS[format](content, name)


def _through_first_content(lines: Iterator[bytes]) -> bytes:
    head = []
    for line in lines:
        head.append(line)
        if line.strip():
            break
    return b"".join(head)


def _opening(head: bytes, name: str) -> str:
    try:
        return decode(head, name)
    except FileError:
        return ""


def _settled(content: str, name: str, format: str | None, asked: bool, gold: bool) -> str | None:
    """The format to parse the content in. None stands for a gold file with nothing in it."""
    if format == "text" and (asked or not gold):
        return format
    shown = detection.from_content(content)
    if format == "text":
        return shown if shown in ("conll", "conllu") else format
    if format is None:
        if shown or not gold:
            return shown or "text"
        if not content.strip():
            return None
        raise NotAnnotated(
            name,
            None,
            "Neither its name nor its content shows a known format. "
            f"Name one of {', '.join(detection.READABLE)}, with --from or format=.",
        )
    if shown and shown != format and not {shown, format} <= set(detection.JSON):
        line = content[: len(content) - len(content.lstrip())].count("\n") + 1
        raise FileError(
            name,
            line,
            f"This looks like {shown}, not {format}. Rename it, or give --from {shown}.",
        )
    return format

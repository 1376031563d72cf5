"""Writes any result in any format, finding tokens first where the format needs them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from antecede.core.result import Result
from antecede.formats import detection, files
from antecede.formats.atomic import write_pieces
from antecede.formats.files import PathLike
from antecede.formats.losses import Losses


def write(results: Result | Iterable[Result], path: PathLike, format: str | None = None) -> None:
    """Writes a result, or many, to one file. Without `format`, the extension says which.

    A write that fails leaves the old file as it was. An `AntecedeWarning` names whatever the
    format cannot hold.
    """
    file = files.as_path(path)
    write_pieces(serialise(results, detection.for_output(file, format)), file)


def serialise(
    results: Result | Iterable[Result], format: str, losses: Losses | None = None
) -> Iterator[str]:
    """The text that `write` would put in a file, in pieces and lazily."""
    if detection.checked(format, detection.WRITABLE) in detection.TOKENISED:
        results = map(_tokenised, files.as_results(results))
    return files.serialise(results, format, losses)


def _tokenised(result: Result) -> Result:
    if result.document.tokens or not result.text.strip():
        return result
    from antecede.english.segment import segment

    return replace(result, document=segment(result.document))

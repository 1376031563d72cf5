"""Plain text. A file is one document, and has no entities."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from antecede.core.document import Document
from antecede.core.result import Result
from antecede.formats.decoding import STANDARD_INPUT
from antecede.formats.losses import Losses
from antecede.formats.source import Source


class TextSource(Source):
    """Marks a document that was a whole file of prose, and no record."""


def read(text: str, name: str) -> Iterator[Result]:
    id = None if name == STANDARD_INPUT else name
    yield Result(Document(text, id=id, _source=TextSource(has_tokens=False)))


def write(results: Iterable[Result], losses: Losses) -> Iterator[str]:
    for index, result in enumerate(results):
        losses.check(result, "entities", "speakers", "meta", "tags", "lemmas", "parses")
        if index:
            losses.add("the breaks between documents (now blank lines)")
            yield "\n\n"
        yield result.text

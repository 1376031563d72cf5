"""What the classic methods share: a tagger, a name recogniser and a parser find their mentions."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar

from antecede.core.document import Document
from antecede.core.resolver import Job, Options, Scheme
from antecede.core.result import Result
from antecede.encoding.windows import Window
from antecede.resolvers.analysis import Analysis
from antecede.resolvers.base import ModelResolver, Reading
from antecede.resolvers.parsing.detection import detect
from antecede.resolvers.parsing.parser import Parse, Parser


class PipelineResolver(ModelResolver[Parse]):
    """A method fills in `_link`."""

    accepts: ClassVar[tuple[str, ...]] = ("mention_filter", "syntax")
    needs_vectors: ClassVar[bool] = False

    def _open(self) -> None:
        self._parser = Parser(self._settings.syntax or "syntax", self._encoder, self._device)

    def _read(self, reading: Reading, window: Window, options: Options) -> Parse:
        return self._parser.read(reading.text, window, self.needs_vectors)

    def _resolve(self, reading: Reading, passages: Iterator[Parse], options: Options) -> Result:
        filtered = self._settings.mention_filter is not False
        analysis = detect(reading, passages, options.scheme, filtered, self.needs_vectors)
        return self._link(analysis, options)

    @abstractmethod
    def _link(self, analysis: Analysis, options: Options) -> Result: ...


def analyse_document(
    document: Document | Job,
    parser: Parser,
    *,
    window: int | None = None,
    scheme: Scheme = "ontonotes",
    mention_filter: bool = True,
    vectors: bool = False,
) -> Analysis:
    """What a resolver's `_link` would be given. `window` is in subwords."""
    reading = Reading.of(document if isinstance(document, Job) else Job(document))
    windows = parser.encoder.windows(reading.text, window)
    parses = (parser.read(reading.text, each, vectors) for each in windows)
    return detect(reading, parses, scheme, mention_filter, vectors)

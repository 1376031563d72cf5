"""What the resolvers of model folders share: loading, pickling, and reading window by window."""

from __future__ import annotations

import os
from abc import abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

from antecede.core.document import Document, Span
from antecede.core.errors import AntecedeError
from antecede.core.resolver import Job, Options, Resolver
from antecede.core.result import Result
from antecede.core.settings import MethodSettings
from antecede.encoding.encoder import Encoder
from antecede.encoding.text import Text
from antecede.encoding.windows import Window
from antecede.english.segment import segment
from antecede.models.catalogue import NAMES, model_folder
from antecede.models.manifest import Manifest
from antecede.models.runtime import Graph, check_device
from antecede.resolvers.threads import ordered_map, thread_count

Passage = TypeVar("Passage")
"""What a method finds in one window."""


@dataclass(frozen=True)
class Reading:
    """A document in hand. `given` has the tokens and the characters of each mention that the
    caller chose, in text order."""

    text: Text
    given: list[tuple[Span, Span]] | None = None

    @classmethod
    def of(cls, job: Job) -> Reading:
        text = Text(job.document)
        if job.mentions is None:
            return cls(text)
        given = [(text.document._token_span(*span), span) for span in job.mentions]
        for (first, stop), span in given:
            if first >= stop:
                raise AntecedeError(f"The mention {span} holds no word.")
        return cls(text, given)


class ModelResolver(Resolver, Generic[Passage]):
    """A method fills in `_open`, `_read` for each window and `_resolve` for each document."""

    accepts: ClassVar[tuple[str, ...]] = ()
    """The `MethodSettings` that the method has."""
    finds_relations: ClassVar[bool] = False

    def __init__(
        self,
        model: str | os.PathLike[str],
        device: str = "cpu",
        threads: int | None = None,
        encoder: Encoder | str | os.PathLike[str] | None = None,
        settings: MethodSettings | None = None,
    ) -> None:
        check_device(device)
        self._folder, self._device = model_folder(model), device
        self.name = self._folder.name
        self._threads = thread_count(threads)
        self._settings = self._checked(settings or MethodSettings())
        self._manifest = Manifest.load(self._folder)
        self._calibration = self._manifest.settings
        if self._manifest.encoder.bundled:
            self._encoder, encoder = Encoder(self._manifest.encoder, device, self._folder), None
        elif isinstance(encoder, Encoder):
            self._encoder, encoder = encoder, None
        else:
            self._encoder = Encoder(self._manifest.encoder, device, encoder)
        # A shipped model is pickled by its name, since its folder differs between machines.
        self._arguments = (model if model in NAMES else self._folder, device, threads, encoder)
        self._open()

    def __reduce__(self) -> tuple[Callable[..., Resolver], tuple[Any, ...]]:
        return type(self), (*self._arguments, self._settings)

    def _with(self, settings: MethodSettings) -> ModelResolver[Passage]:
        """A resolver that shares this one's networks, and so its `syntax`."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__ | {"_settings": self._checked(settings)}
        return twin

    def _checked(self, settings: MethodSettings) -> MethodSettings:
        for name in settings.given():
            if name not in self.accepts:
                own = f"It has {', '.join(self.accepts)}." if self.accepts else "Leave it out."
                raise AntecedeError(f"The model {self.name} has no setting {name}. {own}")
        return settings

    def _graph(self, stage: str) -> Graph:
        return Graph(self._folder / f"{stage}.onnx", self._device, "Copy or train the model again.")

    @abstractmethod
    def _open(self) -> None:
        """Open the networks in the model's folder."""

    @abstractmethod
    def _read(self, reading: Reading, window: Window, options: Options) -> Passage:
        """The work that a window needs of no other. It runs on any thread, and its answer may be
        kept and used again, so `_resolve` must not change it."""

    @abstractmethod
    def _resolve(self, reading: Reading, passages: Iterator[Passage], options: Options) -> Result:
        """Take all the document's passages, which come in order as they are ready."""

    def _segment(self, document: Document) -> Document:
        return segment(document)

    def _run(self, jobs: Iterable[Job], options: Options) -> Generator[Result]:
        self._check(options)
        options = replace(options, calibration=self._calibration)
        earlier = dict(options.memo or {})
        if options.memo:
            options.memo.clear()

        def read(task: tuple[Reading, Window | None]) -> tuple[Reading, Window | None, Any]:
            reading, window = task
            if window is None or options.memo is None:
                return reading, window, window and self._read(reading, window, options)
            rows = reading.text.table[window.first : window.stop]
            key = b"%d " % window.first + window.ids.tobytes() + rows.tobytes()
            options.memo[key] = earlier.get(key) or self._read(reading, window, options)
            return reading, window, options.memo[key]

        done = ordered_map(read, self._windows(jobs), self._threads)

        def passages(document: Document, window: Window | None, passage: Any) -> Iterator[Passage]:
            size = len(document.text)
            while window and window.stop < len(document.tokens):
                yield passage
                if options.progress:
                    options.progress(document.tokens[window.stop][0], size)
                _, window, passage = next(done)
            if window:
                yield passage
            if options.progress:
                options.progress(size, size)

        for reading, *first in done:
            yield self._resolve(reading, passages(reading.text.document, *first), options)

    def _check(self, options: Options) -> None:
        if options.scheme not in self._manifest.schemes:
            raise AntecedeError(
                f"The model {self.name} has not learnt the scheme {options.scheme}. "
                f"Use {' or '.join(self._manifest.schemes)}."
            )
        if options.relations and not self.finds_relations:
            raise AntecedeError(f"The model {self.name} finds no relations. Use word-level.")

    def _windows(self, jobs: Iterable[Job]) -> Iterator[tuple[Reading, Window | None]]:
        for job in jobs:
            reading = Reading.of(job)
            if not reading.text.words:
                yield reading, None
            for window in self._encoder.windows(reading.text):
                yield reading, window

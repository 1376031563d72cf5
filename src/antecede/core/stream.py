"""A conversation that grows by one turn at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from antecede.core.document import Document, Span
from antecede.core.result import Result


class Stream:
    """Made by `Resolver.stream`. Its text is the turns so far, each on a new line."""

    def __init__(
        self, segment: Callable[[Document], Document], resolve: Callable[[Document], Result]
    ) -> None:
        self._segment, self._resolve = segment, resolve
        self._history: Document | None = None

    def add(self, text: str, speaker: str | None = None) -> Result:
        """Add a turn, and return the entities of the whole conversation."""
        turn = self._segment(Document(text))
        past = self._history or Document("")
        before = past.text + "\n" if self._history else ""
        history = Document(
            before + text,
            tokens=past.tokens + _shifted(turn.tokens, len(before)),
            sentences=past.sentences + _shifted(turn.sentences, len(past.tokens)),
            speakers=past.speakers + (speaker,) * len(turn.sentences),
        )
        result = self._resolve(history)
        self._history = history
        return result


def _shifted(spans: Iterable[Span], by: int) -> tuple[Span, ...]:
    return tuple((start + by, end + by) for start, end in spans)

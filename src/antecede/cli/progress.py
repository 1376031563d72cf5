"""Shows on a terminal how far a run over documents has come."""

from __future__ import annotations

import sys
from collections.abc import Callable

from antecede.cli.terminal import progress_bar

_LONG_TEXT = 20_000


class RunProgress:
    """A bar for each long document and, after `count_records`, one for the whole run."""

    def __init__(self) -> None:
        self._bar = progress_bar()
        self._run = self._bar.add_task("", visible=False)
        self._text = self._bar.add_task("Resolving", visible=False)
        self._counting = self._in_text = False
        self._total: int | None = None

    def __enter__(self) -> RunProgress:
        return self

    def __exit__(self, *_: object) -> None:
        if self._counting or self._in_text:
            self._bar.stop()

    def count_records(self, done: int, total: Callable[[], int | None]) -> None:
        if sys.stderr.isatty():
            self._counting, self._total = True, total()
            self._bar.tasks[self._run].total = self._total
            self._bar.reset(self._run, completed=done, visible=True)
            self.records(done)
            self._bar.start()

    def records(self, done: int) -> None:
        if self._counting:
            count = f"{done:,}" if self._total is None else f"{done:,} of {self._total:,}"
            self._bar.update(self._run, completed=done, description=f"{count} records")

    def characters(self, done: int, total: int) -> None:
        """A document's bar is taken down before its result is printed."""
        if not sys.stderr.isatty():
            return
        if not self._in_text and done < total and total > _LONG_TEXT:
            self._in_text = True
            self._bar.reset(self._text, total=total, visible=True)
            self._bar.start()
        if self._in_text:
            self._bar.update(self._text, completed=done, visible=done < total)
            self._in_text = done < total
            if not self._in_text and not self._counting:
                self._bar.stop()

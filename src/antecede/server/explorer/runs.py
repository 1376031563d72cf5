"""The last few texts' results, so that a click or a drag does not run the encoder again."""

from __future__ import annotations

import threading
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from antecede.core.resolver import Job, OnProgress, Options
from antecede.core.result import Result
from antecede.formats.records import dumped
from antecede.server.explorer.inquiry import Choice, Inquiry
from antecede.server.shelf import Shelf

_KEPT = 4


@dataclass(frozen=True)
class Panel:
    """One model's answer."""

    model: str
    method: str
    result: Result


@dataclass
class _Run:
    """One model's work on one text. The result is for `settings`; the memo serves any."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    memo: dict[bytes, Any] = field(default_factory=dict)
    settings: object = None
    result: Result | None = None


class Runs:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._run_for = lru_cache(_KEPT)(lambda *_key: _Run())

    def panels(self, inquiry: Inquiry, progress: OnProgress) -> list[Panel]:
        return [self._panel(inquiry, choice, progress) for choice in inquiry.models]

    def _panel(self, inquiry: Inquiry, choice: Choice, progress: OnProgress) -> Panel:
        job, settings = Job.checked(inquiry.gold.document), choice.method_settings()
        resolver = self._shelf.resolver(choice.name, settings)
        reading = choice.name, choice.scheme, choice.relations, choice.mention_filter
        run = self._run_for(dumped(inquiry.record), *reading)
        with run.lock:
            if run.result is None or run.settings != (settings, inquiry.singletons):
                options = Options(
                    singletons=inquiry.singletons,
                    scheme=choice.scheme,
                    relations=choice.relations,
                    progress=progress,
                    memo=run.memo,
                )
                (run.result,) = resolver._run([job], options)
                run.settings = settings, inquiry.singletons
            return Panel(choice.name, self._shelf.manifests[choice.name].method, run.result)

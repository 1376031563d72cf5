"""Feeds records to a resolver, so that each outcome comes in its place and without delay."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from queue import Queue
from threading import Thread
from typing import cast

from antecede.core.document import Document
from antecede.core.result import Result
from antecede.formats.faults import BadRecord

Outcome = Result | BadRecord
_READ_AHEAD = 32


def outcomes(
    records: Iterable[Document | BadRecord],
    pipe: Callable[[Iterable[Document]], Iterator[Result]],
    live: bool,
) -> Iterator[Outcome]:
    """`pipe` reads ahead to keep its threads busy. So a new one is started after each bad record
    and each pause in the input, for the writer may be waiting for our answer."""
    arrivals = _with_pauses(records) if live else records
    for good, run in groupby(arrivals, key=lambda record: isinstance(record, Document)):
        if good:
            yield from pipe(cast(Iterator[Document], run))
        else:
            yield from (record for record in run if isinstance(record, BadRecord))


def _with_pauses(records: Iterable[Document | BadRecord]) -> Iterator[Document | BadRecord | None]:
    """The records, with a None wherever the next one has yet to arrive."""
    queue: Queue[Document | BadRecord | Exception] = Queue(_READ_AHEAD)

    # The thread holds on to `stdin`, since Python aborts if it closes it at exit during a read.
    def read(stdin: object) -> None:
        try:
            for record in records:
                queue.put(record)
        except Exception as error:
            queue.put(error)
        else:
            queue.put(StopIteration())

    Thread(target=read, args=[sys.stdin], daemon=True).start()
    while not isinstance(arrival := queue.get(), Exception):
        yield arrival
        if queue.empty():
            yield None
    if not isinstance(arrival, StopIteration):
        raise arrival

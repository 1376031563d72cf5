"""Spreads work over threads, lazily and in order."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from antecede.core.errors import AntecedeError

In = TypeVar("In")
Out = TypeVar("Out")
_MOST_BY_DEFAULT = 8


def thread_count(threads: int | None) -> int:
    if threads is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(cores or 1, _MOST_BY_DEFAULT)
    if not isinstance(threads, int) or threads < 1:
        raise AntecedeError(f"threads must be a whole number from 1 up, not {threads!r}.")
    return threads


def ordered_map(work: Callable[[In], Out], inputs: Iterable[In], threads: int) -> Generator[Out]:
    """`work` on each input. If `inputs` raises, the results so far come first."""
    if threads == 1:
        yield from map(work, inputs)
        return
    pending: deque[Future[Out]] = deque()
    pool = ThreadPoolExecutor(threads)
    source = iter(inputs)
    fault = None
    try:
        while True:
            try:
                pending.append(pool.submit(work, next(source)))
            except StopIteration:
                break
            except Exception as error:
                fault = error
                break
            while pending and (len(pending) > 2 * threads or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
        if fault:
            raise fault
    finally:
        pool.shutdown(cancel_futures=True)

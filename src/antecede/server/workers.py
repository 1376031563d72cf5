"""Runs the models off the event loop, behind a queue of bounded length."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from antecede.core.resolver import OnProgress

Work = Callable[[bytes, OnProgress], Response]
"""Takes the body, and a callback for the resolver that ends the job if the client has gone."""


class Workers:
    def __init__(self, threads: int, queue: int) -> None:
        # Never one alone, or a long text would hold up every short one.
        count = max(threads, 2)
        self._pool = ThreadPoolExecutor(count, "antecede-worker")
        self._places = threading.Semaphore(count + queue)

    async def run(self, request: Request, work: Work) -> Response:
        body = await request.body()
        if not self._places.acquire(blocking=False):
            raise HTTPException(503, "The queue is full. Try again shortly.", {"Retry-After": "1"})
        abandoned = threading.Event()

        def check(_done: int, _total: int) -> None:
            if abandoned.is_set():
                raise ClientDisconnect

        def attend() -> Response:
            try:
                check(0, 0)
                return work(body, check)
            finally:
                self._places.release()

        # With the body read, the only message still to come is that the client has gone.
        parting = asyncio.ensure_future(request.receive())
        parting.add_done_callback(lambda _: abandoned.set())
        try:
            return await asyncio.shield(asyncio.wrap_future(self._pool.submit(attend)))
        except asyncio.CancelledError:
            raise HTTPException(503, "The server is stopping.") from None
        finally:
            parting.cancel()

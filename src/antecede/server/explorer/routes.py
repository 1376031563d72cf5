"""The page's files, and what it asks of the server. All its state stays in the browser."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response

from antecede.core.resolver import OnProgress
from antecede.formats.html.bundle import DRAWING
from antecede.server.explorer import answers
from antecede.server.explorer.inquiry import Inquiry
from antecede.server.explorer.runs import Runs
from antecede.server.explorer.uploads import records_in_file
from antecede.server.limits import Limits
from antecede.server.messages import answer, record_in, shaped
from antecede.server.shelf import Shelf
from antecede.server.workers import Workers

_PAGE = Path(__file__).with_name("page")
# Not from `mimetypes`, which on Windows trusts a registry that often has .js wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_TOPICS = {"view": answers.view, "why": answers.why, "download": answers.download}


def explorer_routes(shelf: Shelf, workers: Workers, limits: Limits) -> APIRouter:
    router, runs = APIRouter(), Runs(shelf)
    files = {
        (folder.name, file.name): file
        for folder in (_PAGE, DRAWING)
        for file in folder.iterdir()
        if file.suffix in _TYPES
    }

    @router.api_route("/", methods=["GET", "HEAD"])
    async def page() -> Response:
        return Response((_PAGE / "index.html").read_bytes(), media_type="text/html")

    @router.get("/explorer/{folder}/{name}")
    async def asset(folder: str, name: str) -> Response:
        if (file := files.get((folder, name))) is None:
            raise HTTPException(404)
        return Response(file.read_bytes(), media_type=_TYPES[file.suffix])

    @router.get("/explorer/start")
    def start() -> Response:
        return answer(answers.start(shelf) | {"maxBytes": limits.max_bytes})

    @router.post("/explorer/open")
    async def open_file(request: Request) -> Response:
        name = request.query_params.get("name", "")

        def work(body: bytes, _: OnProgress) -> Response:
            return answer({"records": records_in_file(name, body, limits.max_bytes)})

        return await workers.run(request, work)

    def inquire(topic: str, body: bytes, progress: OnProgress) -> Response:
        inquiry = shaped(record_in(body), Inquiry)
        return answer(_TOPICS[topic](inquiry, runs.panels(inquiry, progress)))

    @router.post("/explorer/{topic}")
    async def ask(topic: str, request: Request) -> Response:
        if topic not in _TOPICS:
            raise HTTPException(404)
        return await workers.run(request, partial(inquire, topic))

    return router

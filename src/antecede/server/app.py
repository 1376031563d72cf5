"""Puts the server together, and turns faults into answers."""

from __future__ import annotations

from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from antecede.core.errors import AntecedeError
from antecede.server.api import api_routes
from antecede.server.explorer.routes import explorer_routes
from antecede.server.guards import Guards
from antecede.server.limits import Limits
from antecede.server.messages import refusal
from antecede.server.shelf import LoadError, Shelf
from antecede.server.workers import Workers

_ROUTES = "Use POST /v1/resolve, or GET /, /health, /v1/models or /openapi.json."


def create_app(shelf: Shelf, limits: Limits) -> FastAPI:
    # FastAPI's own pages of documentation would load their scripts from another host.
    app = FastAPI(
        title="antecede",
        summary="English coreference resolution",
        version=version("antecede"),
        docs_url=None,
        redoc_url=None,
    )
    workers = Workers(shelf.threads, limits.queue)
    app.include_router(api_routes(shelf, workers, limits))
    app.include_router(explorer_routes(shelf, workers, limits), include_in_schema=False)
    app.add_middleware(Guards, limits=limits)
    for kind in (HTTPException, AntecedeError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _refuse)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        unknown = f"There is no {request.method} {request.url.path}. {_ROUTES}"
        cause = unknown if error.status_code in (404, 405) else error.detail
        return refusal(error.status_code, cause, error.headers)
    if isinstance(error, AntecedeError):
        return refusal(500 if isinstance(error, LoadError) else 422, str(error))
    if isinstance(error, ClientDisconnect):
        return refusal(400, "The client left before the answer was ready.")
    return refusal(500, "The server failed. Its log has the cause.")

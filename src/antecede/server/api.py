"""The public routes. Once released, they do not change."""

from __future__ import annotations

from dataclasses import fields
from functools import partial

from fastapi import APIRouter, Request, Response

from antecede.core.document import Document
from antecede.core.errors import AntecedeError
from antecede.core.known import KnownEntity
from antecede.core.resolver import OnProgress
from antecede.core.settings import MethodSettings
from antecede.formats.faults import BadRecord
from antecede.formats.jsonfiles import read_whole
from antecede.formats.jsonl.explanations import explanation_records
from antecede.formats.jsonl.writer import to_record
from antecede.formats.records import Record, dumped
from antecede.server import schemas
from antecede.server.limits import Limits
from antecede.server.messages import BODY, answer, record_in, shaped
from antecede.server.shelf import Shelf
from antecede.server.workers import Workers

_FOLDERS = sorted({each.name for each in fields(MethodSettings)} - {*schemas.Settings.model_fields})


def api_routes(shelf: Shelf, workers: Workers, limits: Limits) -> APIRouter:
    router = APIRouter(generate_unique_id_function=lambda route: route.name)
    refusals = {
        400: "The body is not one JSON object.",
        403: "The request came from another site's page, or for an unknown host name.",
        413: f"The body is over {limits.max_bytes:,} bytes.",
        422: "The record or an option is wrong.",
        503: "The queue is full.",
    }
    content = {"application/json": {"schema": schemas.request_schema()}}

    @router.post(
        "/v1/resolve",
        response_model=schemas.Resolution,
        responses={
            status: {"model": schemas.Refusal, "description": cause}
            for status, cause in refusals.items()
        },
        openapi_extra={"requestBody": {"required": True, "content": content}},
    )
    async def resolve(request: Request) -> Response:
        """Find the entities in one text."""
        return await workers.run(request, partial(_resolve, shelf))

    @router.get("/v1/models")
    async def models() -> schemas.Models:
        """List the models that this server offers."""
        listed = [
            schemas.Model(name=name, method=each.method, schemes=each.schemes, licence=each.licence)
            for name, each in shelf.manifests.items()
        ]
        return schemas.Models(default=shelf.default, models=listed)

    @router.get("/health")
    async def health() -> schemas.Health:
        """Answer at once, however busy the models are."""
        return schemas.Health(status="ok")

    return router


def _resolve(shelf: Shelf, body: bytes, progress: OnProgress) -> Response:
    record = record_in(body)
    for name in _FOLDERS:
        if isinstance(record.get(name), str):
            raise AntecedeError(
                f'"{name}" is a folder, and the server takes no paths. Leave it out.'
            )
    options = shaped(record, schemas.ResolveOptions)
    result = shelf.resolver(options.model, options.method_settings()).resolve(
        _document(record),
        singletons=options.singletons,
        scheme=options.scheme,
        threshold=options.threshold,
        known=[KnownEntity(each.name, each.aliases, each.pronouns) for each in options.known],
        progress=progress,
        relations=options.relations,
    )
    output = to_record(result)
    if options.rewrite:
        output["rewritten"] = result.rewrite(threshold=options.threshold)
    if options.explain:
        output["explanations"] = explanation_records(result)
    return answer(output)


def _document(record: Record) -> Document:
    own = {key: record[key] for key in record if key not in schemas.ResolveOptions.model_fields}
    (item,) = read_whole(dumped(own), BODY, gold=False)
    if isinstance(item, BadRecord):
        raise AntecedeError(item.message)
    return item.document

"""What every request passes first: who sent it, and how large it is."""

from __future__ import annotations

import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from antecede.formats.faults import quoted
from antecede.server.limits import Limits
from antecede.server.messages import refusal

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guards:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._max_bytes = app, limits.max_bytes
        self._hosts = {"localhost", *map(_host_name, limits.hosts)} - {""}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        size = 0

        async def receive_counted() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            self._check_size(size)
            return message

        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers, app = Headers(scope=scope), self._app
        try:
            self._check_host(headers.get("host", ""))
            _check_origin(headers, scope["method"])
            self._check_size(int(headers.get("content-length", 0)))
        except HTTPException as error:
            app = refusal(error.status_code, error.detail)
        return await app(scope, receive_counted, send_marked)

    def _check_size(self, size: int) -> None:
        if size > self._max_bytes:
            raise HTTPException(
                413,
                f"The request is over the limit of {self._max_bytes:,} bytes. "
                "Send less, or start the server with a higher --max-bytes.",
            )

    def _check_host(self, host: str) -> None:
        """Another site can point its own name at this server, but it cannot be an IP address."""
        name = _host_name(host)
        if name not in self._hosts and not _is_address(name):
            raise HTTPException(
                403,
                f"This server does not answer to the host {quoted(host)}. Use its IP address or "
                "localhost, or start it with --allow-host NAME.",
            )


def _check_origin(headers: Headers, method: str) -> None:
    """Browsers say whose page is asking. Another site may link here, and do no more."""
    origin = headers.get("origin")
    if origin is not None:
        is_foreign = origin.partition("://")[2].lower() != headers["host"].lower()
    else:
        is_visit = method == "GET" and headers.get("sec-fetch-mode") == "navigate"
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_visit
    if is_foreign:
        raise HTTPException(
            403, "Pages of other sites may not use this server. Call it from your own back end."
        )


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True

"""The socket, and Uvicorn on it."""

from __future__ import annotations

import errno
import ipaddress
import socket
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from antecede.core.errors import AntecedeError

_SECONDS_TO_FINISH = 3


def bind(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise AntecedeError(
                f"Port {port} is in use. Stop what holds it, or give another with --port."
            ) from None
        raise AntecedeError(
            f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}. "
            "Check --host and --port."
        ) from None


def is_private(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = "localhost"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def configuration(app: FastAPI) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        log_level="warning",
        lifespan="off",
        ws="none",
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serves until a signal comes."""
    # Connections inherit this. Without it, each answer's body waits 40 ms for its headers' ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(configuration(app)).run([listener])

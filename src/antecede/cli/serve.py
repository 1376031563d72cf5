"""`antecede serve`."""

from importlib.util import find_spec
from typing import Annotated

import typer

from antecede.cli import options
from antecede.cli.terminal import say
from antecede.core.errors import AntecedeError
from antecede.server.limits import Limits


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    model: Annotated[
        list[str] | None,
        typer.Option(
            "--model",
            "-m",
            help="A model's name or folder to offer. Repeat it for more; the first is the default.",
            show_default="all shipped models",
        ),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another host name that clients reach the server by."),
    ] = None,
    max_bytes: Annotated[
        int, typer.Option(min=1, help="The largest request body.")
    ] = Limits.max_bytes,
    queue: Annotated[
        int, typer.Option(min=0, help="How many requests may wait for their turn.")
    ] = Limits.queue,
    device: options.Device = options.DeviceChoice.cpu,
    threads: options.Threads = None,
    encoder: options.EncoderFolder = None,
) -> None:
    """Serve the explorer and the HTTP API."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise AntecedeError("The server needs FastAPI and Uvicorn: pip install 'antecede[serve]'")
    from antecede.server import listening
    from antecede.server.app import create_app
    from antecede.server.shelf import Shelf

    shelf = Shelf(model or (), device.value, threads, encoder)
    with listening.bind(host, port) as listener:
        shelf.warm_up()
        app = create_app(shelf, Limits(max_bytes, queue, (host, *(allow_host or ()))))
        if not listening.is_private(listener):
            say("warning: The server asks for no password. Whoever can reach it can use it.")
        say(f"The explorer is at {listening.address(listener)} (Ctrl+C stops it).")
        listening.run(app, listener)

import re
import signal
import socket
import subprocess
import sys

import pytest
from serving import Client

from antecede import AntecedeError
from antecede.cli import serve as command


def test_it_serves_on_loopback_until_interrupted():
    arguments = [sys.executable, "-m", "antecede", "serve", "--port", "0", "--threads", "1"]
    with subprocess.Popen(
        arguments,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stderr.readline())[1]
            _, answer = Client(int(port)).send("/v1/resolve", {"text": "Omar hurt himself."})
            assert answer["entities"][0]["name"] == "Omar"
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        with pytest.raises(AntecedeError, match=f"Port {port} is in use"):
            command.serve(port=port)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(AntecedeError, match=r"antecede\[serve\]"):
        command.serve()


def test_an_unknown_model_is_named():
    with pytest.raises(AntecedeError, match="no model or folder 'nonesuch'"):
        command.serve(model=["nonesuch"])

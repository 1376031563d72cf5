import os
import socket
import subprocess
import sys
import threading
import time
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download

import antecede
from antecede.models import cache
from antecede.models.manifest import EncoderSpec

SPEC = EncoderSpec()
DOWNLOAD_ALL = [sys.executable, "-m", "antecede", "models", "download"]
DOWNLOAD = [*DOWNLOAD_ALL, "word-level"]


@pytest.fixture(scope="module")
def source():
    """A folder with the hub's two files."""
    for name in (cache.TOKENIZER, cache.WEIGHTS):
        path = hf_hub_download(SPEC.repository, name, revision=SPEC.revision)
    return Path(path).parent


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ANTECEDE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.delenv("ANTECEDE_ENCODER", raising=False)
    return tmp_path / "cache"


@pytest.fixture
def hub(source, empty_cache, monkeypatch):
    """A hub on loopback, whose weights are `hub.weights` or else stall half way."""
    stalled, released = threading.Event(), threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            name = self.path.rpartition("/")[2]
            self.file = server.weights if name == cache.WEIGHTS else source / name
            if name not in (cache.WEIGHTS, cache.TOKENIZER):
                return self.send_error(404)
            self.send_response(200)
            self.send_header("X-Repo-Commit", SPEC.revision)
            self.send_header("ETag", f'"{sha256(name.encode()).hexdigest()}"')
            self.send_header("Content-Length", (self.file or source / name).stat().st_size)
            return self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            if self.path.endswith(cache.WEIGHTS) and self.file is None:
                self.wfile.write(bytes(20_000_000))
                stalled.set()
                released.wait(60)
            elif self.file.is_file():
                with self.file.open("rb") as file:
                    self.connection.sendfile(file)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.weights, server.stalled = None, stalled
    threading.Thread(target=server.serve_forever, daemon=True).start()
    monkeypatch.delenv("HF_HUB_OFFLINE")
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    yield server
    released.set()
    server.shutdown()
    server.server_close()


def assert_works():
    result = antecede.load().resolve("Omar repaired his bicycle.")
    assert [mention.text for mention in result.entities[0].mentions] == ["Omar", "his"]


@pytest.mark.parametrize("offline", ["0", "1"])
def test_no_network_and_no_cache_give_one_message(empty_cache, monkeypatch, offline):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{closed.getsockname()[1]}")
    monkeypatch.setenv("HF_HUB_OFFLINE", offline)
    run = subprocess.run(DOWNLOAD_ALL, capture_output=True, text=True)
    assert run.returncode == 1
    (message,) = run.stderr.splitlines()
    assert "antecede models download" in message
    assert "ANTECEDE_ENCODER" in message


def test_two_builds_at_once_then_offline_use(source, empty_cache):
    builders = [subprocess.Popen([*DOWNLOAD, "--encoder", source]) for _ in range(2)]
    assert [builder.wait() for builder in builders] == [0, 0]
    assert [path.name for path in empty_cache.iterdir() if path.is_dir()] == [SPEC.key]
    assert_works()


def test_a_killed_build_is_done_again(source, empty_cache, monkeypatch):
    monkeypatch.setenv("ANTECEDE_ENCODER", str(source))
    with subprocess.Popen(DOWNLOAD) as builder:
        while builder.poll() is None and not list(empty_cache.glob("*.partial")):
            time.sleep(0.01)
        builder.kill()
    assert not cache.is_ready(SPEC)
    assert_works()


def test_a_killed_download_is_done_again(hub, source):
    with subprocess.Popen(DOWNLOAD) as downloader:
        assert hub.stalled.wait(60)
        downloader.kill()
    assert not cache.is_ready(SPEC)
    hub.weights = source / cache.WEIGHTS
    subprocess.run(DOWNLOAD, check=True)
    assert_works()


def test_a_download_with_the_wrong_bytes_is_refused(hub, source):
    hub.weights = source / cache.TOKENIZER
    run = subprocess.run(DOWNLOAD, capture_output=True, text=True)
    assert (run.returncode, "wrong checksum" in run.stderr) == (1, True)
    assert not cache.is_ready(SPEC)


def test_a_named_folder_is_checked(source, empty_cache, tmp_path):
    with pytest.raises(antecede.AntecedeError, match="does not exist"):
        antecede.load(encoder=tmp_path / "nowhere")
    with pytest.raises(antecede.AntecedeError, match=r"tokenizer\.json is missing"):
        antecede.load(encoder=tmp_path)
    (tmp_path / cache.TOKENIZER).write_bytes((source / cache.TOKENIZER).read_bytes())
    (tmp_path / cache.WEIGHTS).write_bytes(os.urandom(100))
    with pytest.raises(antecede.AntecedeError, match="wrong checksum"):
        antecede.load(encoder=tmp_path)


def test_a_damaged_cache_names_its_folder(empty_cache):
    (empty_cache / SPEC.key).mkdir(parents=True)
    for name in (cache.GRAPH, cache.TOKENIZER):
        (empty_cache / SPEC.key / name).write_text("cut sh")
    with pytest.raises(antecede.AntecedeError, match=f"Delete .*{SPEC.key}"):
        antecede.load()

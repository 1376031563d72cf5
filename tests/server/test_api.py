import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import typer
from serving import served
from typer.testing import CliRunner

import antecede
from antecede.cli.resolve import resolve
from antecede.formats.jsonl.writer import to_record
from antecede.models.catalogue import DEFAULT, NAMES, model_folder
from antecede.server import schemas
from antecede.server.limits import Limits
from antecede.server.shelf import Shelf

TEXT = "Omar met Ida at a farm. He sold her a horse, and they rode it home. It was raining."
SPOKEN = {"sentences": [["I", "left", "."], ["You", "did", "?"]], "speakers": ["Ida", "Karl"]}


@pytest.mark.parametrize(
    ("record", "options", "flags"),
    [
        ({"id": 7, "text": TEXT, "shelf": [1]}, {}, ""),
        (SPOKEN, {"singletons": "keep", "scheme": "gum"}, "--singletons keep --scheme gum"),
        (
            {"text": TEXT},
            {"rewrite": True, "explain": True, "relations": True, "threshold": 0.5},
            "--rewrite --explain --relations --threshold 0.5",
        ),
        (
            {"text": TEXT},
            {"model": "similarity", "w": 1, "tau": 0.1, "agreement": False},
            "-m similarity --w 1 --tau 0.1 --no-agreement",
        ),
    ],
)
def test_it_answers_as_the_command_line_does(client, tmp_path, record, options, flags):
    (tmp_path / "in.jsonl").write_text(json.dumps(record))
    app = typer.Typer()
    app.command()(resolve)
    printed = CliRunner().invoke(app, [str(tmp_path / "in.jsonl"), *flags.split()]).stdout
    status, answer = client.send("/v1/resolve", record | options)
    assert (status, answer) == (200, json.loads(printed))
    assert set(answer) <= set(schemas.Resolution.model_fields)
    schemas.Resolution.model_validate(answer)


def test_known_entities_and_odd_texts(client, resolver):
    known = {"name": "Omar Haddad", "aliases": ["Omar"], "pronouns": "he"}
    for text in (TEXT, "", "🙂 \ud800 Omar lost his hat.\0"):
        expected = resolver.resolve(text, known=[antecede.KnownEntity(**known)])
        record = {"text": text, "known": [known], "model": None, "singletons": False}
        assert client.send("/v1/resolve", record) == (200, to_record(expected))


def test_clients_at_once_get_their_own_answers(client, resolver):
    texts = [f"{name} found a coin and kept it." for name in ("Al", "Bea", "Cyril", "Dolores") * 2]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda text: client.send("/v1/resolve", {"text": text}), texts))
    assert answers == [(200, to_record(result)) for result in resolver.pipe(texts)]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "not valid JSON"),
        (b'{"text": ', 400, "not valid JSON"),
        (b"[" * 50_000, 400, "nesting"),
        (b'["a"]', 400, "one record"),
        (b'{"text": "a"}\n{"text": "b"}', 400, "one record"),
        (b"\x00\x81\x00", 400, "UTF-8"),
        ({}, 422, '"text" or "sentences"'),
        ({"text": 3}, 422, '"text" is 3'),
        ({**SPOKEN, "speakers": ["Ida"]}, 422, "1 speakers for 2"),
        ({"text": "a", "threshold": 2}, 422, '"threshold" is 2'),
        ({"text": "a", "scheme": "ace"}, 422, "ontonotes"),
        ({"text": "a", "rewrite": "yes"}, 422, '"rewrite"'),
        ({"text": "a", "known": [{}]}, 422, '"known.0.name" is missing'),
        ({"text": "a", "w": 0.5}, 422, "no setting w"),
        ({"text": "a", "syntax": "folder"}, 422, "no paths"),
        ({"text": "a", "model": str(model_folder(DEFAULT))}, 422, "no model"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_its_cause(client, body, status, cause):
    got, answer = client.send("/v1/resolve", body)
    assert got == status
    assert cause in answer["error"]


def test_it_describes_itself(client):
    assert client.send("/health") == (200, {"status": "ok"})
    _, listed = client.send("/v1/models")
    assert (listed["default"], [each["name"] for each in listed["models"]]) == (DEFAULT, [*NAMES])
    _, document = client.send("/openapi.json")
    assert set(document["paths"]) == {"/v1/resolve", "/v1/models", "/health"}
    request = document["paths"]["/v1/resolve"]["post"]["requestBody"]
    assert '"sentences"' in json.dumps(request) and "$ref" not in json.dumps(request)
    assert [client.send(path)[0] for path in ("/docs", "/v1/resolve")] == [404, 405]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9"}, 200),
        ({"Host": "[::1]:9"}, 200),
        ({"Host": "Coref.test", "Origin": "https://coref.test"}, 200),
        ({"Host": "other.test", "Origin": "http://other.test"}, 403),
        ({"Host": "127.0.0.1.other.test"}, 403),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec_Fetch_Site": "cross-site"}, 403),
    ],
)
def test_other_sites_cannot_use_it(client, headers, status):
    assert client.send("/v1/resolve", {"text": ""}, **headers)[0] == status


def test_other_sites_may_link_to_it(client):
    assert client.send("/health", Sec_Fetch_Site="cross-site", Sec_Fetch_Mode="navigate")[0] == 200


@pytest.mark.parametrize(
    ("header", "start"),
    [
        (("Content-Length", "200001"), b"{"),
        (("Transfer-Encoding", "chunked"), b"%x\r\n%s\r\n" % (200_001, b" " * 200_001)),
    ],
    ids=["declared", "chunked"],
)
def test_a_large_body_is_refused_before_its_end(client, header, start):
    connection = client.connect()
    connection.putrequest("POST", "/v1/resolve")
    connection.putheader(*header)
    connection.endheaders(start)
    response = connection.getresponse()
    assert response.status == 413
    assert b"200,000 bytes" in response.read()
    connection.close()


@pytest.fixture
def held(shelf, monkeypatch):
    """Jobs wait at each window until `go` is set. `arrived` counts those that have come to one."""
    arrived, go = threading.Semaphore(0), threading.Event()
    model = shelf.resolver(None)
    read = model._read

    def wait_then_read(*arguments):
        arrived.release()
        go.wait(120)
        return read(*arguments)

    monkeypatch.setattr(model, "_read", wait_then_read)
    yield arrived, go
    go.set()


def test_a_full_queue_gets_503_and_health_still_answers(shelf, held):
    arrived, go = held
    with served(shelf, Limits(queue=0)) as client, ThreadPoolExecutor(2) as pool:
        jobs = [pool.submit(client.send, "/v1/resolve", {"text": TEXT}) for _ in range(2)]
        assert arrived.acquire(timeout=60) and arrived.acquire(timeout=60)
        during = client.send("/v1/resolve", {"text": TEXT})[0], client.send("/health")[0]
        go.set()
        assert during == (503, 200)
        assert [job.result()[0] for job in jobs] == [200, 200]
        assert client.send("/v1/resolve", {"text": TEXT})[0] == 200


def test_a_job_ends_when_its_client_leaves(shelf, held):
    arrived, go = held
    with served(shelf, Limits()) as client:
        connection = client.connect()
        connection.request("POST", "/v1/resolve", json.dumps({"text": f"{TEXT} " * 200}))
        assert arrived.acquire(timeout=60)
        connection.close()
        for _ in range(3):
            client.send("/health")
        go.set()
    windows = 1
    while arrived.acquire(timeout=0.2):
        windows += 1
    assert windows <= 2


def test_a_folder_is_offered_by_its_name_and_loaded_once(tmp_path):
    shutil.copytree(model_folder(DEFAULT), tmp_path / "mine")
    shutil.copytree(model_folder(DEFAULT), tmp_path / "broken")
    (tmp_path / "broken/links.onnx").write_bytes(b"?")
    shelf = Shelf([str(tmp_path / "mine"), str(tmp_path / "broken")], threads=1)
    with served(shelf, Limits()) as client:
        assert client.send("/v1/models")[1]["default"] == "mine"
        statuses = [
            client.send("/v1/resolve", {"text": TEXT, "model": name})[0]
            for name in ("mine", DEFAULT, "broken")
        ]
    assert statuses == [200, 422, 500]
    assert shelf.resolver("mine") is shelf.resolver(None)

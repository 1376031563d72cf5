"""A real server on loopback, and a headless Chromium that notes what a page must never do."""

import http.client
import json
import os
import shutil
import threading
from contextlib import contextmanager

import pytest
import uvicorn

from antecede.server import listening
from antecede.server.app import create_app

HOSTILE = (
    "Eve wrote </script><script>alert(\"x\")</script> <img src=x onerror='alert(1)'> &amp; 🙂 "
    "on her door. She left it."
)
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Client:
    def __init__(self, port):
        self.port, self.url = port, f"http://127.0.0.1:{port}/"

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def send(self, path, body=None, **headers):
        """The status and the JSON of the answer. With a body it is a POST."""
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        names = {name.replace("_", "-"): value for name, value in headers.items()}
        connection = self.connect()
        connection.request("GET" if body is None else "POST", path, data, names)
        response = connection.getresponse()
        answer = response.status, json.loads(response.read())
        connection.close()
        return answer


@contextmanager
def served(shelf, limits):
    with listening.bind("127.0.0.1", 0) as listener:
        server = uvicorn.Server(listening.configuration(create_app(shelf, limits)))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield Client(listener.getsockname()[1])
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def chromium():
    lacking = pytest.fail if os.environ.get("CI") else pytest.skip
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        lacking("Chromium is not on PATH. On Debian: apt-get install chromium")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking("Playwright is not installed: pip install playwright")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@contextmanager
def watched(browser, home):
    """A page that fails the test on a console error, an alert, or a request away from `home`."""
    page = browser.new_page(viewport={"width": 1280, "height": 900}, reduced_motion="reduce")
    page.set_default_timeout(120_000)
    page.faults = faults = []

    def check(request):
        if not request.url.removeprefix("blob:").startswith((home, "data:")):
            faults.append(request.url)

    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", check)
    yield page
    page.close()
    assert faults == []


def key(thing):
    return f"{thing.start}-{thing.end}"


def number(text):
    return None if text == "–" else float(text.replace("−", "-"))


def check_decision(stage, card, explanation):
    """The arcs in `stage`, and the readouts and table in `card`, are the library's."""
    arcs = stage.locator(".arc").evaluate_all(
        """(arcs) => arcs.map((arc) => ({
            ...arc.dataset, won: arc.classList.contains("won"),
            opacity: +getComputedStyle(arc).opacity,
            width: parseFloat(getComputedStyle(arc.querySelector(".line")).strokeWidth)}))"""
    )
    legal = {key(each): each.score for each in explanation.candidates if not each.ruled_out}
    drawn = {arc["span"]: number(arc.get("score", "–")) for arc in arcs}
    assert drawn == pytest.approx(legal, abs=1e-4)
    assert [arc["span"] for arc in arcs if arc["won"]] == [key(explanation.chosen)]
    rivals = sorted((arc for arc in arcs if not arc["won"]), key=lambda arc: drawn[arc["span"]])
    for look in ("opacity", "width"):
        values = [arc[look] for arc in rivals]
        assert values == sorted(values)
        assert len(rivals) < 2 or values[0] < values[-1]

    figures = dict(
        card.locator("dd").evaluate_all("(all) => all.map((e) => [e.dataset.readout, e.innerText])")
    )
    assert figures["mention"] == explanation.text
    assert int(figures["scored"]) == sum(each.score is not None for each in explanation.candidates)
    assert number(figures["margin"]) == pytest.approx(explanation.margin, abs=1e-3)

    rows = card.locator("tr[data-span]").evaluate_all(
        "(rows) => rows.map((row) => [row.dataset.span, [...row.cells].map((c) => c.textContent)])"
    )
    candidates = {key(each): each for each in explanation.candidates}
    assert len(rows) >= min(len(candidates), 3)
    for span, (_, score, *cells) in rows:
        candidate, count = candidates[span], len(candidates[span].parts)
        assert number(score) == pytest.approx(candidate.score, abs=1e-3)
        assert [*map(number, cells[:count])] == pytest.approx([*candidate.parts.values()], abs=6e-3)
        assert (candidate.ruled_out or "") in "".join(cells[count:])

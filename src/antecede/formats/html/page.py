"""The markup around the drawing code. Users' text enters it only through `_escaped`."""

from __future__ import annotations

import base64
import hashlib
import html
import json
from collections.abc import Iterable, Iterator

from antecede.core.result import Result
from antecede.formats.html.bundle import asset, bundle
from antecede.formats.html.view import decision_of, showable, view_of
from antecede.formats.losses import Losses
from antecede.formats.records import Record

NOTEBOOK_CHARACTERS = 20_000
KEPT_CANDIDATES = 12


def write(results: Iterable[Result], losses: Losses) -> Iterator[str]:
    """The page is for reading only, so nothing counts as lost."""
    script, style = bundle()[1], asset("export.css")
    policy = f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}"
    yield f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}; img-src data:; base-uri 'none'">
<title>Coreference</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<main>
<h1>Coreference</h1>
"""
    number = 0
    for number, result in enumerate(results, 1):
        title = f"Document {number}" if result.id is None else str(result.id)
        yield f"<h2>{_escaped(title)}</h2>\n{_element(result, len(result.text))}\n"
    if not number:
        yield "<p>There are no documents.</p>\n"
    yield f"</main>\n<script>{script}</script>\n</body>\n</html>\n"


def notebook_view(result: Result) -> str:
    """Only the start of a long text is drawn, since a notebook stores its outputs."""
    size = len(result.text)
    note = ""
    if size > NOTEBOOK_CHARACTERS:
        note = (
            f"<p>These are the first {NOTEBOOK_CHARACTERS:,} of {size:,} characters. "
            'For all of them: <code>antecede.write(result, "result.html")</code></p>'
        )
    return f"{_element(result, min(size, NOTEBOOK_CHARACTERS))}{note}<script>{bundle()[1]}</script>"


def _element(result: Result, stop: int) -> str:
    view = view_of(result, stop=stop)
    view["decisions"] = {
        f"{start}-{end}": decision_of(result._explanations[start, end], KEPT_CANDIDATES)
        for start, end in result._explanations
        if end <= stop
    }
    data = json.dumps(view, separators=(",", ":"))
    # In single quotes, so that JSON's many double ones need no escape.
    quoted = html.escape(data, quote=False).replace("'", "&#39;")
    tag = bundle()[0]
    return f"<{tag} data-view='{quoted}'><p>{_bracketed(view)}</p></{tag}>"


def _bracketed(view: Record) -> str:
    """What shows where no script runs, as in a notebook that is not trusted."""
    marks = []
    for order, box in enumerate(view["boxes"]):
        start, end = box["span"]
        if box["entity"] is not None and start < end:
            marks += [(start, order + 1, "["), (end, -order, f"]<sub>{box['entity'] + 1}</sub>")]
    pieces, position = [], 0
    for place, _, mark in sorted(marks):
        pieces += [_escaped(view["text"][position:place]), mark]
        position = place
    return "".join([*pieces, _escaped(view["text"][position:])])


def _escaped(text: str) -> str:
    return html.escape(showable(text))


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"

"""Users' text as HTML. Every string that reaches the report passes through `escape`."""

from __future__ import annotations

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from antecede.core.document import Span

CONTEXT_CHARACTERS = 50

# Controls other than white space, overrides of the writing direction, and lone surrogates.
_UNSHOWABLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def escape(text: str) -> str:
    return html.escape(_UNSHOWABLE.sub("\ufffd", text))


def marked(text: str, marks: Iterable[tuple[Span, str]]) -> str:
    """The text with a CSS class on each marked span. Spans may nest, cross or be empty."""
    opening: defaultdict[int, list[str]] = defaultdict(list)
    closing: defaultdict[int, list[str]] = defaultdict(list)
    for (start, end), style in sorted(marks, key=lambda mark: (mark[0][0], -mark[0][1])):
        if start < end:
            opening[start].append(style)
            closing[end].insert(0, style)
    active: Counter[str] = Counter()
    pieces = []
    for start, end in pairwise([*sorted({0, len(text), *opening, *closing}), len(text)]):
        pieces += [f'<b class="{style}">]</b>' for style in closing[start]]
        pieces += [f'<b class="{style}">[</b>' for style in opening[start]]
        active.subtract(closing[start])
        active.update(opening[start])
        styles = " ".join(sorted(+active))
        stretch = escape(text[start:end])
        pieces.append(f'<mark class="{styles}">{stretch}</mark>' if styles else stretch)
    return "".join(pieces)


def in_context(text: str, span: Span) -> str:
    """A mention between the words on either side of it."""
    start, end = span
    before = text[max(start - CONTEXT_CHARACTERS, 0) : start]
    after = text[end : end + CONTEXT_CHARACTERS]
    if start > CONTEXT_CHARACTERS:
        before = "… " + before.split(" ", 1)[-1]
    if end + CONTEXT_CHARACTERS < len(text):
        after = after.rsplit(" ", 1)[0] + " …"
    return f"{escape(before)}<strong>{escape(text[start:end]) or '∅'}</strong>{escape(after)}"

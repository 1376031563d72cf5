"""Finds letters and e-mails by their greetings and signatures."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise

from antecede.core.document import Document, Span
from antecede.english.sentences import LINE
from antecede.english.words import NAME_PARTICLES

_NAME = r"(?P<name>[^\W\d_][\w\u0300-\u036f.'’-]{0,30}(?: [\w\u0300-\u036f.'’-]{1,30}){0,3}?)"
_GREETING = re.compile(
    r"[\s\ufeff]*(?i:(?:my )?dear(?:est)?|hi|hello|hey|(?:good )?(?:morning|afternoon|evening)),? "
    rf"{_NAME}(?: ?[,:!—–]| -|\s*$)"
)
_BARE_GREETING = re.compile(rf"[\s\ufeff]*{_NAME},\s*$")
_FAREWELL = (
    r"\s*(?i:(?:(?:with|many|all|the|very|my|best|kind|kindest|warm|warmest|much|lots|of|yours|and) )"
    r"{0,4}(?:thanks(?: again| a lot| so much| in advance)?|thank you|regards|wishes|best|cheers"
    r"|sincerely|faithfully|truly|yours|love|warmly|respectfully|cordially|gratefully|take care"
    r"|(?:talk|speak|see you) (?:soon|then|later)))"
)
_CLOSING = re.compile(rf"{_FAREWELL}[,.!]?\s*$")
_SIGNATURE = re.compile(rf"\s*(?:[-–—]{{1,2}} ?)?{_NAME}(?:,.{{0,60}})?\s*$")
_SIGNED_CLOSING = re.compile(rf"{_FAREWELL}, {_NAME}\s*$")


@dataclass(frozen=True)
class Letter:
    """The tokens of the whole letter, and of the names of its two parties."""

    span: Span
    writer: Span | None
    reader: Span | None


def find_letters(document: Document) -> list[Letter]:
    lines = [line for line in LINE.finditer(document.text) if line[1].strip()]

    def name(pattern: re.Pattern[str], line: re.Match[str]) -> Span | None:
        found = pattern.match(document.text, line.start(), line.end(1))
        if not found or not all(w[0].isupper() or w in NAME_PARTICLES for w in found["name"].split()):
            return None
        start = found.start("name")
        return document._token_span(start, start + len(found["name"].rstrip(".")))

    letters = []
    first, reader = 0, None
    for before, line in pairwise([None, *lines]):
        assert line is not None
        closed = before is not None and _CLOSING.match(before[1])
        writer = name(_SIGNATURE, line) if closed else name(_SIGNED_CLOSING, line)
        if line is lines[-1] and before and reader and before[1].rstrip()[-1] in ".?!":
            writer = writer or (None if line[1].rstrip()[-1] in ".?!" else name(_SIGNATURE, line))
        greeted = name(_GREETING, line) or (None if before else name(_BARE_GREETING, line))
        if writer and before:
            letters.append(Letter((first, writer[1]), writer, reader))
            first, reader = writer[1], None
        elif greeted and not _CLOSING.match(line[1]):
            start = document._token_span(*line.span())[0]
            if reader:
                letters.append(Letter((first, start), None, reader))
            first, reader = start, greeted
    if reader:
        letters.append(Letter((first, len(document.tokens)), None, reader))
    return letters

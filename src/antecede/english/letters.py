"""Finds letters and e-mails by their headers, greetings and signatures."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from antecede.core.document import Document, Span
from antecede.english.sentences import LINE
from antecede.english.words import NAME_PARTICLES

# A greeting or signature in a novel does not make a letter of all the chapters around it.
_LONGEST = 3000
_STOPS = (".", "?", "!")
_NAME = r"(?P<name>[^\W\d_][\w\u0300-\u036f.'’-]{0,30}(?: [\w\u0300-\u036f.'’-]{1,30}){0,3}?)"
_GREETING = re.compile(
    r"[\s\ufeff]*(?i:(?:my )?dear(?:est)?|hi|hello|hey|(?:good )?(?:morning|afternoon|evening)),? "
    rf"{_NAME}(?: ?[,:!—–]| -|\s*$)"
)
_BARE_GREETING = re.compile(rf"[\s\ufeff]*{_NAME},\s*$")
_FROM, _TO = (
    re.compile(rf"[\s\ufeff]*{header}: +{_NAME}(?: +[<(\[].*)?\s*$") for header in ("From", "To")
)
_FAREWELL = (
    r"\s*(?i:(?:(?:with|many|all|the|very|my|best|kind|kindest|warm|warmest|much|lots|of"
    r"|yours|and) ){0,4}"
    r"(?:thanks(?: again| a lot| so much| in advance)?|thank you|regards|wishes|best|cheers"
    r"|sincerely|faithfully|truly|yours|love|warmly|respectfully|cordially|gratefully|take care"
    r"|(?:talk|speak|see you) (?:soon|then|later)))"
)
_CLOSING = re.compile(rf"{_FAREWELL}[,.!]?\s*$")
_SIGNATURE = re.compile(rf"\s*(?:[-–—]{{1,2}} ?)?{_NAME}(?:,.{{0,60}})?\s*$")
_SIGNED_CLOSING = re.compile(rf"{_FAREWELL}, {_NAME}\s*$")


@dataclass
class Letter:
    """The tokens of the whole letter, and of each place where its writer or reader is named."""

    span: Span
    writers: list[Span] = field(default_factory=list)
    readers: list[Span] = field(default_factory=list)


def find_letters(document: Document) -> list[Letter]:
    lines = [line for line in LINE.finditer(document.text) if line[1].strip()]

    def name(pattern: re.Pattern[str], line: re.Match[str]) -> Span | None:
        found = pattern.match(document.text, line.start(), line.end(1))
        words = found["name"].split() if found else []
        if not found or not all(word[0].isupper() or word in NAME_PARTICLES for word in words):
            return None
        start = found.start("name")
        return document._token_span(start, start + len(found["name"].rstrip(".")))

    letters = [Letter((0, len(document.tokens)))]

    def cut(place: int) -> None:
        letters[-1].span = letters[-1].span[0], place
        letters.append(Letter((place, len(document.tokens))))

    greeted = False
    for number, line in enumerate(lines):
        before = lines[number - 1][1].rstrip() if number else ""
        signs_last = greeted and line is lines[-1] and before.endswith(_STOPS)
        is_signature = _CLOSING.match(before) or (
            signs_last and not line[1].rstrip().endswith(_STOPS)
        )
        if sender := name(_FROM, line):
            if greeted or letters[-1].writers:
                cut(sender[0])
            greeted = False
            letters[-1].writers.append(sender)
        elif recipient := name(_TO, line):
            letters[-1].readers.append(recipient)
        elif number and (
            writer := name(_SIGNED_CLOSING, line)
            or (name(_SIGNATURE, line) if is_signature else None)
        ):
            letters[-1].writers.append(writer)
            cut(writer[1])
            greeted = False
        elif reader := name(_GREETING, line) or (None if number else name(_BARE_GREETING, line)):
            if greeted or not letters[-1].writers:
                cut(reader[0])
            greeted = True
            letters[-1].readers.append(reader)
    return [
        letter
        for letter in letters
        if (letter.writers or letter.readers) and letter.span[1] - letter.span[0] <= _LONGEST
    ]

"""Lines that open with a label, such as `Priya:` or `Subject:`."""

from __future__ import annotations

import re

from antecede.core.document import Span
from antecede.english.words import NAME_PARTICLES, wordset

_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AaPp][Mm])?"
_STAMP = rf"[\[(]?(?:\d[\d/.-]{{4,9}},?[ T])?{_TIME}[\])]?"
_WORD = r"[^\W_][\w\u0300-\u036f.'’-]{0,30}"
LABEL = re.compile(
    rf"[ \t\ufeff]{{0,40}}(?:{_STAMP}[ \t-]{{1,4}})?[*_]{{0,2}}"
    rf"(?P<name>(?!\d){_WORD}(?: {_WORD}){{0,4}})[*_]{{0,2}}"
    rf"(?: ?(?:\([^()\n]{{1,60}}\)|\[[^\[\]\n]{{1,60}}\]|{_STAMP}))?"
    r" ?:[*_]{0,2}(?=\s|$)"
)
# What heads a field of a form, a message or a manual.
_FIELDS = wordset(
    "note notes nb ps p.s. subject re fw fwd from to cc bcc date sent time location venue title "
    "warning caution important tip hint example examples summary abstract update edit source "
    "sources image photo figure table step steps chapter section part article page item agenda "
    "action actions attendees present absent status priority error info debug todo fixme usage "
    "returns args input output result results conclusion background method methods objective "
    "history assessment plan diagnosis impression medications allergies complaint exam findings "
    "name address phone tel email e-mail website price total description details reason problem "
    "solution ingredients instructions reminder disclaimer keywords version author topic goal "
    "deadline decision pros cons issue attachment attachments correction breaking notice "
    "monday tuesday wednesday thursday friday saturday sunday day first second finally"
)


def speaker_label(text: str, position: int) -> Span | None:
    """If the line at `position` opens with what could be a speaker, the span of the name."""
    match = LABEL.match(text, position)
    if not match:
        return None
    words = match["name"].split()
    if words[0].lower() in _FIELDS or words[-1].lower() in _FIELDS:
        return None
    if len(words) > 1 and any(word[0].islower() and word not in NAME_PARTICLES for word in words):
        return None
    return match.span("name")

"""Finds where sentences start: in prose, hard-wrapped or not, in Markdown, and in chat."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from antecede.english.labels import speaker_label
from antecede.english.words import SHORT_TITLES, SPEECH_VERBS, wordset

LINE = re.compile(r"([^\n\r\v\f\x85\u2028\u2029]*)(?:\r\n|.|$)", re.DOTALL)
_CHUNK = re.compile(r"\S+")
_CLOSERS = "\"'”’»)]*_"
_OPENERS = "\"'“‘«([*_"
_CITATIONS = re.compile(r"(?:\[\d{1,3}\]){1,9}$")
_ITEM = re.compile(r"\s*(?:[-*+•◦▪–]|(?:\d{1,2}(?:\.\d+)*|[a-z])[.)]|\((?:\d+|[a-z]{1,3})\))\s")
_WHOLE_LINE = re.compile(r"\s*(?:#{1,6}\s|\||```|[-=*_]{3,}\s*$)")
_FIELD = re.compile(r"[A-Z][\w-]{0,20}:\s")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.){2,}|[^\W\d]\.")
_NEVER_LAST = SHORT_TITLES | wordset("e.g i.e cf vs v viz mt")
_BEFORE_NUMBERS = wordset("no nos fig figs vol p pp art sec ch eq para ca c est tel")
_ABBREVIATIONS = wordset(
    "inc ltd co corp bros jr sr esq etc al approx dept univ ave blvd rd ft ed eds "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
_STARTERS = wordset(
    "I We You He She It They His Her Its Their My Our Your The This That These Those There A An "
    "But And However Then In On At If When After Before As What Why How Mr Mrs Ms Dr"
)
_DANGLING = wordset("the a an of and or but my your our their its whose than")


def sentence_starts(text: str) -> Iterator[int]:
    """The offset at which each sentence starts, in order."""
    lines = ((match.start(), match[1]) for match in LINE.finditer(text))
    for filled, paragraph in groupby(lines, key=lambda line: bool(line[1].strip(" \t\xa0>"))):
        if filled:
            for start, end in _runs(text, list(paragraph)):
                yield from _punctuated(text, start, end)


def _runs(text: str, lines: list[tuple[int, str]]) -> Iterator[tuple[int, int]]:
    """The stretches of a paragraph within which a line break is only wrapping."""
    block = [lines[0]]
    for line in [*lines[1:], None]:
        if line and not _WHOLE_LINE.match(block[-1][1]) and not _opens_block(text, *line):
            block.append(line)
            continue
        yield from _unwrapped(block)
        block = [line] if line else []


def _opens_block(text: str, start: int, line: str) -> bool:
    return bool(
        _ITEM.match(line)
        or _WHOLE_LINE.match(line)
        or _FIELD.match(line)
        or speaker_label(text, start)
    )


def _unwrapped(block: list[tuple[int, str]]) -> Iterator[tuple[int, int]]:
    lines = [line.rstrip() for _, line in block]
    words = [line.lstrip("> \t").split() or [""] for line in lines]
    width = max(map(len, lines))
    # A wrapped line is full: the next word would hardly have fitted.
    full = [
        len(line) + 1 + len(after[0]) > 0.8 * width
        for line, after in zip(lines, words[1:], strict=False)
    ]
    has_stop = any(word.rstrip(_CLOSERS).endswith(".") for line in words for word in line)
    is_closed = lines[-1].rstrip(_CLOSERS).endswith((".", "?", "!", ":", "-", "—"))
    is_capital = words[0][0].lstrip(_OPENERS)[:1].isupper()
    is_even = sum(full) >= 0.75 * len(full)
    is_prose = (has_stop and (is_capital or is_even)) or (is_capital and is_closed and is_even)
    start = block[0][0]
    for number, (before, after) in enumerate(pairwise(words)):
        goes_on = after[0][:1].islower()
        if not (
            before[-1] in _DANGLING
            or (before[-1].endswith((",", ";")) and len(before) > 3)
            or (is_prose and (goes_on or (full[number] and len(before) > 2)))
            or (goes_on and lines[number + 1].startswith("  "))
        ):
            yield start, block[number + 1][0]
            start = block[number + 1][0]
    yield start, block[-1][0] + len(block[-1][1])


def _punctuated(text: str, start: int, end: int) -> Iterator[int]:
    yield start
    item = _ITEM.match(text, start, end)
    chunks = _CHUNK.finditer(text, item.end() if item else start, end)
    for before, after in pairwise(chunks):
        if _ends_sentence(before[0][-80:], text[after.start() : after.start() + 60]):
            yield after.start()


def _ends_sentence(chunk: str, ahead: str) -> bool:
    chunk = _CITATIONS.sub("", chunk)
    bare = chunk.rstrip(_CLOSERS)
    if not bare.endswith((".", "?", "!", "…")):
        return False
    following = [word.strip(_OPENERS + _CLOSERS + ".,;:!?") for word in ahead.split()]
    if ahead[0] in ".,;:!?)]”":
        return False
    lower = following[0][:1].islower()
    if bare != chunk:
        # "Go!" she said. "Go!" Theo said.
        attributed = ahead[0] not in _OPENERS and not SPEECH_VERBS.isdisjoint(following[1:3])
        return not lower and (bare.endswith(".") or not attributed)
    if bare.endswith(("..", "…")):
        return not lower
    if not bare.endswith("."):
        return not (lower and bare[0].isupper())
    word = bare.lstrip(_OPENERS).rpartition("-")[2]
    stem = word[:-1].lower()
    if stem in _NEVER_LAST or (stem in _BEFORE_NUMBERS and following[0][:1].isdigit()):
        return False
    if stem in _ABBREVIATIONS or _INITIALS.fullmatch(word):
        return following[0] in _STARTERS and ahead[1:2] != "."
    return True

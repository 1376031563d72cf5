"""Finds quotations: straight, curly and single, and those that run across paragraphs."""

from __future__ import annotations

from antecede.core.document import Document, Span

_DOUBLE = {'"': None, "“": True, "”": False, "``": True, "''": False, "«": True, "»": False}
_SINGLE = {"'": None, "‘": True, "’": False, "`": True}
_PAUSES = frozenset(",.!?;:—…") | {"--", "...", "-"}
# A quotation mark with no partner within this many tokens is a stray one.
_LONGEST = 1000


def find_quotes(document: Document) -> list[Span]:
    """The token span of each outermost quotation, with its marks."""
    words = document.words
    firsts = {first for first, _ in document.sentences}
    quotes: list[Span] = []
    opened: int | None = None
    marks = _DOUBLE
    for index, word in enumerate(words):
        if opened is not None and (index - opened > _LONGEST or _opens_paragraph(document, index)):
            if word in marks and index - opened <= _LONGEST:
                continue  # Each paragraph of a long quotation opens it again.
            opened = None
        if word not in _DOUBLE and word not in _SINGLE:
            continue
        if opened is None:
            if _opens(document, index, firsts, inside=False):
                opened, marks = index, _DOUBLE if word in _DOUBLE else _SINGLE
        elif word in marks:
            if _opens(document, index, firsts, inside=True):
                opened = index
            elif marks is _DOUBLE or words[index - 1] in _PAUSES or words[index - 1][-1] != "s":
                quotes.append((opened, index + 1))
                opened = None
    return quotes


def _opens_paragraph(document: Document, index: int) -> bool:
    gap = document.text[document.tokens[index - 1][1] : document.tokens[index][0]]
    if "\n" not in gap:
        return False
    return gap.count("\n") > 1 or document.words[index] in ('"', "“")


def _opens(document: Document, index: int, firsts: set[int], inside: bool) -> bool:
    words, tokens = document.words, document.tokens
    direction = _DOUBLE.get(words[index], _SINGLE.get(words[index]))
    if direction is not None:
        return direction
    touches_left = index > 0 and tokens[index - 1][1] == tokens[index][0]
    touches_right = index + 1 < len(tokens) and tokens[index][1] == tokens[index + 1][0]
    if touches_left != touches_right:
        return touches_right
    if index + 1 in firsts:
        return False
    if index in firsts:
        return True
    return not inside and (words[index] == '"' or words[index - 1] in _PAUSES)

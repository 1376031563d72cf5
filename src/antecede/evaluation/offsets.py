"""Carries a response's offsets over to the key's text, which may be spaced or spelled otherwise."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from antecede.core.document import Document, Span
from antecede.core.errors import AntecedeError


@dataclass(frozen=True)
class Projection:
    """`carry` turns a span of the response into one of the key. `respelling` shows the first
    token that the two spell differently."""

    carry: Callable[[Span], Span]
    respelling: str | None = None


def characters(text: str) -> str:
    return "".join(text.split())


def is_tokenised(document: Document) -> bool:
    """Whether the text is nothing but its tokens, as in the corpus formats."""
    return bool(document.tokens) and document.text == " ".join(document.words)


def project(key: Document, response: Document, place: str) -> Projection:
    if key.text == response.text:
        return Projection(lambda span: span)
    counts_differ = len(key.tokens) != len(response.tokens)
    if counts_differ and is_tokenised(key) and is_tokenised(response):
        raise AntecedeError(
            f"{place}: the key has {len(key.tokens)} tokens and the response has "
            f"{len(response.tokens)}; {_first_difference(key, response)}. "
            "Make the response from the key's tokens."
        )
    if characters(key.text) == characters(response.text):
        return Projection(_carry(_letters(response.text), _letters(key.text)))
    if key.tokens and not counts_differ:
        return Projection(_carry(response.tokens, key.tokens), _first_difference(key, response))
    ours, theirs = characters(key.text), characters(response.text)
    at = next(i for i, (a, b) in enumerate(zip_longest(ours, theirs)) if a != b)
    raise AntecedeError(
        f"{place}: the texts differ by more than white space. The key has "
        f"{_excerpt(key.text, at)} where the response has {_excerpt(response.text, at)}. "
        "Make the response from the key's text."
    )


def _letters(text: str) -> list[Span]:
    return [(at, at + 1) for at, letter in enumerate(text) if not letter.isspace()]


def _carry(source: Sequence[Span], target: Sequence[Span]) -> Callable[[Span], Span]:
    """Maps spans between two texts that are made of the same units, in the same order."""
    starts, ends = [start for start, _ in source], [end for _, end in source]

    def carry(span: Span) -> Span:
        first, stop = bisect_right(ends, span[0]), bisect_left(starts, span[1])
        if first < stop:
            return target[first][0], target[stop - 1][1]
        # A zero mention stands between two units.
        before_next = (
            first < len(starts) and starts[first] == span[0] and ends[first - 1] != span[0]
        )
        at = target[first][0] if before_next else target[first - 1][1] if first else 0
        return at, at

    return carry


def _first_difference(key: Document, response: Document) -> str | None:
    for number, words in enumerate(zip_longest(key.words, response.words), 1):
        if words[0] != words[1]:
            ours, theirs = ("missing" if word is None else repr(word) for word in words)
            return f"token {number} is {ours} in the key and {theirs} in the response"
    return None


def _excerpt(text: str, letter: int) -> str:
    letters = _letters(text)
    if letter >= len(letters):
        return "its end"
    at = letters[letter][0]
    return f"{text[max(at - 15, 0) : at + 15]!r} (character {at})"

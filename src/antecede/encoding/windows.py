"""Cuts a text into windows of subwords, at sentence ends."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from antecede.encoding.text import Ints, Text
from antecede.english.words import plain, wordset
from antecede.models.manifest import ROBERTA_BASE, Architecture

Subwords = Callable[[str], Sequence[int]]
_HUGS_LEFT = wordset(", . ; : ! ? ) ] } % ... - / ' 's 'S n't 'm 're 've 'll 'd")
_HUGS_RIGHT = wordset("( [ { $ £ € - /")
_STOPS = wordset(". ! ? \" ' ) ...")


@dataclass(frozen=True)
class Window:
    """The words from `first` to `stop`. `owners` gives each subword's word, counted from `first`,
    or -1 for the subwords that belong to none."""

    first: int
    stop: int
    ids: Ints
    owners: Ints


@dataclass(frozen=True)
class _Piece:
    """A sentence, or as much of one as fits a window."""

    ids: list[int]
    owners: list[int]


def cut_windows(
    text: Text, subwords: Subwords, size: int, architecture: Architecture = ROBERTA_BASE
) -> Iterator[Window]:
    """Full windows, but for the last two, which share their sentences if the last is short."""
    room = min(size, architecture.positions) - 2
    held: list[_Piece] = []
    current: list[_Piece] = []
    used = 0
    for piece in _pieces(text, subwords, room):
        if used + len(piece.ids) > room:
            if held:
                yield _window(held, architecture)
            held, current, used = current, [], 0
        current.append(piece)
        used += len(piece.ids)
    while len(held) > 1 and used + len(held[-1].ids) <= room // 2:
        used += len(held[-1].ids)
        current.insert(0, held.pop())
    yield from (_window(pieces, architecture) for pieces in (held, current) if pieces)


def _pieces(text: Text, subwords: Subwords, room: int) -> Iterator[_Piece]:
    """The words are respaced by rule, so that raw and tokenised text give the same subwords."""
    words = text.words
    opening = {first for first, _ in text.quotes}
    closing = {stop - 1 for _, stop in text.quotes}
    turns = {turn.first: turn for turn in text.turns}
    for first, stop in text.document.sentences:
        piece = _Piece([], [])
        turn = turns.get(first)
        new_line = first > 0 and (turn is not None or words[first - 1] not in _STOPS)
        if new_line:
            piece.ids.extend(subwords("\n"))
        if turn and not turn.label:
            piece.ids.extend(subwords(f"{plain(turn.speaker)}:"))
            new_line = False
        piece.owners.extend([-1] * len(piece.ids))
        for index in range(first, stop):
            word = words[index]
            if index == first:
                hugs = new_line
            else:
                hugs = (
                    (word in _HUGS_LEFT and index not in opening)
                    or index in closing
                    or index - 1 in opening
                    or words[index - 1] in _HUGS_RIGHT
                )
            ids = subwords(word if hugs else f" {word}")
            if len(piece.ids) + len(ids) > room:
                yield piece
                piece = _Piece([], [])
            piece.ids.extend(ids)
            piece.owners.extend([index] * len(ids))
        yield piece


def _window(pieces: list[_Piece], architecture: Architecture) -> Window:
    inner = (subword for piece in pieces for subword in piece.ids)
    ids = [architecture.start, *inner, architecture.end]
    owners = np.array([-1, *(word for piece in pieces for word in piece.owners), -1], np.int64)
    owned = owners[owners >= 0]
    first, stop = int(owned[0]), int(owned[-1]) + 1
    return Window(first, stop, np.array(ids, np.int64), np.maximum(owners - first, -1))

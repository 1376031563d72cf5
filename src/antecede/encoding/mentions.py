"""From the word network's scores to a table of mentions, for the link network."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from antecede.core.document import Span
from antecede.encoding.text import Floats, Ints, Text, Word
from antecede.english.words import DETERMINERS, TITLES, wordset

# How far a mention may reach to each side of its head, and a governor from its word.
LEFT, RIGHT, GOVERNOR_REACH = 47, 79, 40
# A word is weighed as a mention's head above this logit, a probability of about 0.12.
LIKELY_HEAD = -2.0
KEYWORDS = 6
_EMPTY = DETERMINERS | wordset("of and for in on at to 's")


class Column(IntEnum):
    """The columns of a mention table. `SENTENCE` to `SHAPE` are from the head word's row of
    `Text.table`. The last `KEYWORDS` columns hold hashes of the words nearest the head."""

    HEAD = 0
    FIRST = 1
    LAST = 2
    GOVERNOR = 3
    SENTENCE = 4
    SPEAKER = 5
    TURN = 6
    QUOTE = 7
    PRONOUN = 8
    SHAPE = 9
    HEAD_HASH = 10
    SPAN_HASH = 11
    ACRONYM_HASH = 12
    KEYWORD = 13


COLUMNS = Column.KEYWORD + KEYWORDS


@dataclass(frozen=True)
class Pointers:
    """Log probabilities of each word's first word, `starts[word, words back]`, and of its last,
    `ends[word, words on]`, should it head a mention."""

    starts: Floats
    ends: Floats

    def spans(self, heads: Ints) -> Ints:
        """[heads, 3]: the head, first word and last word."""
        firsts = heads - self.starts[heads].argmax(axis=1)
        return np.stack([heads, firsts, heads + self.ends[heads].argmax(axis=1)], axis=1)

    def heads(self, spans: Sequence[Span], logits: Floats) -> list[int]:
        """For each span of words, the word that most likely heads it. Short spans choose first,
        and a word heads two spans only if there is no other."""
        scores = -np.logaddexp(0, -logits)
        heads = {}
        for first, stop in sorted(spans, key=lambda span: span[1] - span[0]):
            words = np.arange(first, stop)
            fit = (
                self.starts[words, np.minimum(words - first, LEFT)].clip(-8)
                + self.ends[words, np.minimum(stop - 1 - words, RIGHT)].clip(-8)
                + 2 * scores[words]
            )
            heads[first, stop] = first + int(fit.argmax())
            scores[heads[first, stop]] -= 1000
        return [heads[span] for span in spans]


def mention_table(text: Text, spans: Ints, governors: Ints) -> Ints:
    """[mentions, COLUMNS], from each mention's head, first and last word, and governor."""
    table = np.zeros((len(spans), COLUMNS), dtype=np.int64)
    table[:, : Column.GOVERNOR] = spans
    table[:, Column.GOVERNOR] = governors
    table[:, Column.SENTENCE : Column.HEAD_HASH] = text.table[spans[:, 0], : Word.ENDING]
    table[spans[:, 1] != spans[:, 2], Column.PRONOUN] = 0
    for row, (head, first, last) in zip(table, spans.tolist(), strict=True):
        hashes = _hashes(text.words[first : last + 1], head - first)
        row[Column.HEAD_HASH : Column.HEAD_HASH + len(hashes)] = hashes
    return table


def _hashes(words: list[str], head: int) -> list[int]:
    content = [
        (place, word)
        for place, word in enumerate(words)
        if place == head or (word[0].isalnum() and word.lower() not in _EMPTY)
    ]
    stop = next(
        (place for place in range(head + 1, len(words)) if words[place] in (",", "(")), None
    )
    core = [(place, word) for place, word in content if stop is None or place < stop]
    # A name's head in the treebank is its first word, but it recurs by its last.
    key = head
    while words[key][0].isupper() and key + 1 < len(words) and words[key + 1][0].isupper():
        key += 1
    capitals = "".join(word[0] for _, word in core if word[0].isupper())
    if words[head].isupper() and len(words[head]) > 1:
        capitals = words[head].replace(".", "")
    near = sorted(content, key=lambda pair: abs(pair[0] - head))
    keywords = [word for _, word in near if word.lower().rstrip(".") not in TITLES] or [words[head]]
    return [
        _hash(words[key]),
        _hash(" ".join(word for _, word in core)),
        _hash(capitals) if len(capitals) > 1 else 0,
        *map(_hash, keywords[:KEYWORDS]),
    ]


def _hash(string: str) -> int:
    return zlib.crc32(string.lower().encode()) + 1

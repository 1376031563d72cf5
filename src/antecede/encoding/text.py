"""A document as the networks see it: tokens, turns and quotations, and a row for each word."""

from __future__ import annotations

from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from antecede.core.document import Document
from antecede.english.quotes import find_quotes
from antecede.english.segment import segment
from antecede.english.turns import find_turns
from antecede.english.words import plain, pronoun_of

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]


class Word(IntEnum):
    """The columns of `Text.table`. Speakers, turns and quotations count from 1; 0 is none."""

    SENTENCE = 0
    SPEAKER = 1
    TURN = 2
    QUOTE = 3
    PRONOUN = 4
    SHAPE = 5
    ENDING = 6


SHAPES = 5
# The mean of a rare word's subwords blurs its ending, which tells its number and its tag.
ENDINGS = ("ss", "us", "is", "s", "ed", "ing", "ly", "a", "o", "")


class Text:
    def __init__(self, document: Document) -> None:
        self.document = segment(document)
        spellings = {word: plain(word) for word in set(self.document.words)}
        self.words = [spellings[word] for word in self.document.words]
        self.turns = find_turns(self.document)
        self.quotes = find_quotes(self.document)
        self.table: Ints = np.zeros((len(self.words), len(Word)), dtype=np.int64)
        for number, (first, stop) in enumerate(self.document.sentences):
            self.table[first:stop, Word.SENTENCE] = number
        speakers: dict[str, int] = {}
        for number, turn in enumerate(self.turns, 1):
            speaker = speakers.setdefault(turn.speaker.casefold(), len(speakers) + 1)
            self.table[turn.first : turn.stop, Word.SPEAKER] = speaker
            self.table[turn.first : turn.stop, Word.TURN] = number
        for number, (first, stop) in enumerate(self.quotes, 1):
            self.table[first:stop, Word.QUOTE] = number
        if self.words:
            self.table[:, Word.PRONOUN :] = list(map(_form, self.words))


@lru_cache(maxsize=20_000)
def _form(word: str) -> tuple[int, int, int]:
    return int(pronoun_of(word)), _shape(word), _ending(word)


def _ending(word: str) -> int:
    return next(number for number, ending in enumerate(ENDINGS) if word.endswith(ending))


def _shape(word: str) -> int:
    if word[0].isupper():
        return 2 if len(word) > 1 and word.isupper() else 1
    return 0 if word[0].isalpha() else 3 if word[0].isdigit() else 4

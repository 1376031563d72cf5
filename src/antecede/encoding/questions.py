"""A mention as a question, and the passage in which to look for its answers."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from itertools import dropwhile, takewhile

import numpy as np

from antecede.core.document import Span
from antecede.encoding.encoder import Encoder
from antecede.encoding.text import Ints, Text, Word
from antecede.encoding.windows import Window
from antecede.english.words import DETERMINERS, PRONOUNS, wordset

# In subwords. Trained models depend on these numbers.
_BEFORE, _AFTER = 112, 32
_LONGEST_MENTION = 48
_MARKED, _BESIDE_MARKED = 16, 7
_BESIDE_RECALLED = 18
# So much is given up for a passage that starts and ends with a sentence.
_SLACK = 16
_SMALL = DETERMINERS | {*PRONOUNS} | wordset("of and or for in on at to from with by who which")


@dataclass(frozen=True)
class Question:
    """One input of the encoder: the passage, and then the question.

    `words` has the document's number for each word of both, and `size` of them are the passage's.
    `asked` and `marked` are the mention in the passage and in the question, as places in `words`.
    """

    window: Window
    words: Ints
    size: int
    asked: Span
    marked: Span

    @property
    def passage(self) -> Ints:
        return self.words[: self.size]

    def rows(self, text: Text) -> Ints:
        """The rows of `Text.table`, with the question as a sentence of its own."""
        rows: Ints = text.table[self.words]
        rows[self.size :, Word.SENTENCE] = -1
        return rows


class Questions:
    """Makes the questions of one text, each in a time that does not grow with the text."""

    def __init__(self, text: Text, encoder: Encoder) -> None:
        self.text, self._special = text, encoder.spec.architecture
        windows = list(encoder.windows(text))
        nothing = np.zeros(0, np.int64)
        self._ids = np.concatenate([nothing, *(window.ids[1:-1] for window in windows)])
        self._owners = np.concatenate(
            [nothing, *(np.where(w.owners < 0, -1, w.owners + w.first)[1:-1] for w in windows)]
        )
        # Where each word's subwords start, with any speaker's name that goes before them.
        owned = np.flatnonzero(self._owners >= 0)
        self._edges = np.zeros(len(text.words) + 1, np.int64)
        np.maximum.at(self._edges, self._owners[owned] + 1, owned + 1)
        self._marks = [np.array(encoder._subwords(mark)) for mark in (" [", " ]", "\n")]
        self._uses = defaultdict[str, list[int]](list)
        for number, word in enumerate(text.words):
            self._uses[word.lower()].append(number)

    def about(self, span: Span) -> Question:
        """The question about these words."""
        first, stop = span[0], min(span[1], self._on(span[0] + 1, _LONGEST_MENTION))
        near = self._near(first, stop)
        passage = [*self._recalled(first, stop, near[0]), near]
        marked = first, min(stop, self._on(first + 1, _MARKED))
        left, right = self._beside(*marked, _BESIDE_MARKED)
        question = [
            (left, first),
            marked,
            (marked[1], right if marked[1] == span[1] else marked[1]),
        ]
        words = np.concatenate([np.arange(*run) for run in (*passage, *question)])
        size = sum(b - a for a, b in passage)
        here, there = size - near[1], size - left
        return Question(
            self._window(passage, question),
            words,
            size,
            (first + here, stop + here),
            (first + there, marked[1] + there),
        )

    def _window(self, passage: list[Span], question: list[Span]) -> Window:
        before, marked, after = question
        opening, closing, new_line = self._marks
        start, end = np.array([self._special.start]), np.array([self._special.end])
        recalled: list[Span | Ints] = [passage[0], new_line] if len(passage) > 1 else []
        pieces: list[Span | Ints] = [start, *recalled, passage[-1], end, end]
        pieces += [before, opening, marked, closing, after, end]
        ids, owners, count = [], [], 0
        for piece in pieces:
            if isinstance(piece, tuple):
                run = slice(*self._edges[list(piece)])
                ids.append(self._ids[run])
                own = self._owners[run]
                owners.append(np.where(own < 0, -1, own - piece[0] + count))
                count += piece[1] - piece[0]
            else:
                ids.append(piece)
                owners.append(np.full(len(piece), -1))
        return Window(0, count, *(np.concatenate(each).astype(np.int64) for each in (ids, owners)))

    def _near(self, first: int, stop: int) -> Span:
        """The text around a mention. What one side cannot use goes to the other."""
        before, after = int(self._edges[first]), int(self._edges[-1] - self._edges[stop])
        left = self._back(first, _BEFORE + max(_AFTER - after, 0))
        right = self._on(stop, _AFTER + max(_BEFORE - before, 0))
        opening, next_opening = self._sentence(left)
        if opening < left and next_opening <= min(first, self._on(left, _SLACK)):
            left = next_opening
        last_opening, closing = self._sentence(right - 1)
        if right < closing and last_opening >= max(stop, self._back(right, _SLACK)):
            right = last_opening
        return left, right

    def _recalled(self, first: int, stop: int, left: int) -> list[Span]:
        """The last use of the mention's noun, where that is further back than `left`."""

        def is_small(word: str) -> bool:
            return word in _SMALL or not word[0].isalnum()

        words = (word.lower() for word in self.text.words[first:stop])
        core = takewhile(lambda w: w in ("-", "'s") or not is_small(w), dropwhile(is_small, words))
        for word in reversed([word for word in core if not is_small(word)]):
            uses = self._uses[word]
            if count := bisect_left(uses, first):
                last = uses[count - 1]
                if last >= self._sentence(left)[0]:
                    return []
                return [self._beside(last, last + 1, _BESIDE_RECALLED)]
        return []

    def _beside(self, first: int, stop: int, subwords: int) -> Span:
        """These words with so many subwords on each side, within their sentence."""
        return (
            max(self._back(first, subwords), self._sentence(first)[0]),
            min(self._on(stop, subwords), self._sentence(stop - 1)[1]),
        )

    def _sentence(self, word: int) -> Span:
        return self.text.document.sentences[int(self.text.table[word, Word.SENTENCE])]

    def _back(self, edge: int, subwords: int) -> int:
        return int(np.searchsorted(self._edges, self._edges[edge] - subwords))

    def _on(self, edge: int, subwords: int) -> int:
        return int(np.searchsorted(self._edges, self._edges[edge] + subwords, side="right")) - 1

"""The syntax network's inputs, and the layout of its scores for spans."""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from enum import IntEnum
from itertools import pairwise

import numpy as np

from antecede.core.document import Span
from antecede.encoding.text import SHAPES, Ints, Text, Word

SUFFIXES = 2048


class Score(IntEnum):
    """What the network says of a span, as logits: that it is a phrase, a name, a referring
    mention as GUM marks them, and a mention that corefers under the OntoNotes rules."""

    PHRASE = 0
    NAME = 1
    REFERRING = 2
    COREFERRING = 3


class Feature(IntEnum):
    """The columns of `word_features`. `EDGE` is 1 at a sentence's start, plus 2 at its end."""

    FORM = 0
    SUFFIX = 1
    EDGE = 2


def pieces(text: Text, first: int, stop: int) -> list[Span]:
    """The sentences from `first` to `stop`, cut to that stretch and counted from its start."""
    starts = np.flatnonzero(np.diff(text.table[first:stop, Word.SENTENCE])) + 1
    return list(pairwise([0, *starts.tolist(), stop - first]))


def word_features(text: Text, first: int, stop: int) -> Ints:
    rows = text.table[first:stop]
    features = np.zeros((len(rows), len(Feature)), dtype=np.int64)
    features[:, Feature.FORM] = rows[:, Word.ENDING] * SHAPES + rows[:, Word.SHAPE]
    features[:, Feature.SUFFIX] = [
        zlib.crc32(word[-3:].lower().encode()) % SUFFIXES for word in text.words[first:stop]
    ]
    for start, end in pieces(text, first, stop):
        features[start, Feature.EDGE] += 1
        features[end - 1, Feature.EDGE] += 2
    return features


def all_spans(sentences: Iterable[Span]) -> Ints:
    """[spans, 2]: the first and last word of every span of each sentence, in order."""
    return np.concatenate(
        [np.stack(np.triu_indices(stop - first), axis=1) + first for first, stop in sentences]
    )

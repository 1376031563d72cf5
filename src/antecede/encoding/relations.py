"""Which pairs of mentions the relations head weighs, and what it is told of each.

Trained heads depend on these columns and values.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

import numpy as np

from antecede.encoding.mentions import Column, mention_table
from antecede.encoding.text import Ints, Text
from antecede.english.words import Pronoun

LAYERS = (3, 6)
BESIDE = ("apposition", "predication")
"""The relations within a sentence, in the order of their scores."""
NEIGHBOURS, RECENT_ENTITIES = 12, 48
_EDGES = np.array([1, 2, 3, 4, 6, 9, 15, 26, 50, 100, 250])
_BUCKETS = len(_EDGES) + 1
FEATURES = (*[_BUCKETS] * 6, 3, 4, 4, len(Pronoun), len(Pronoun))
"""The number of values of each feature."""
_OFFSETS = np.array([0, *accumulate(FEATURES[:-1])])
_PLURAL = (Pronoun.THEY, Pronoun.WE)


@dataclass(frozen=True)
class Pairs:
    """`anaphors` [A] and `candidates` [A, K, 2] are mentions' numbers, or -1 for no candidate.

    A candidate is an entity's latest mention, and its latest that is no pronoun. `features` is
    [A, K, len(FEATURES)].
    """

    anaphors: Ints
    candidates: Ints
    features: Ints


class Roster:
    """A text's mentions in the order of their heads: the head, first and last word of each, and
    the number of its entity."""

    def __init__(self, text: Text, spans: Sequence[Sequence[int]], entities: Sequence[int]) -> None:
        words = np.array(spans, np.int64).reshape(-1, 3)
        self.table = mention_table(text, words, words[:, 0])
        self.words = self.table[:, [Column.HEAD, Column.FIRST]]
        self.entities = np.array(entities, np.int64)
        pronouns = self.table[:, Column.PRONOUN]
        self.is_plural_pronoun = np.isin(pronouns, _PLURAL)
        # For each mention, of its entity so far: the size, first mention and latest full one.
        sizes = Counter[int]()
        firsts: dict[int, int] = {}
        full: dict[int, int] = {}
        rows = []
        for number, entity in enumerate(entities):
            sizes[entity] += 1
            if not pronouns[number]:
                full[entity] = number
            rows.append(
                (sizes[entity], firsts.setdefault(entity, number), full.get(entity, number))
            )
        self.sizes, self._firsts, self._full = np.array(rows, np.int64).reshape(-1, 3).T

    def __len__(self) -> int:
        return len(self.table)

    def dependents(self) -> Ints:
        """The mentions that may have a bridging antecedent or split ones."""
        return np.flatnonzero((self.sizes == 1) | self.is_plural_pronoun)

    def neighbours(self, anaphors: Ints) -> Pairs:
        """Each with the mentions before it in its sentence. Entities, and where a mention ends,
        are left out, since the schemes disagree on both."""
        sentences = self.table[:, Column.SENTENCE]
        before = anaphors[:, None] - np.arange(1, NEIGHBOURS + 1)
        before[(before < 0) | (sentences[before.clip(0)] != sentences[anaphors, None])] = -1
        features = self._features(anaphors, before, before)
        features[..., 4:7] = 0
        return Pairs(anaphors, np.stack([before, before], axis=2), features + _OFFSETS)

    def recent(self, batches: Iterable[Ints]) -> Iterable[Pairs]:
        """Each anaphor with the entities last mentioned before it. They must come in order."""
        entities = self.entities.tolist()
        latest: dict[int, int] = {}
        done = 0
        for anaphors in batches:
            before = np.full((len(anaphors), RECENT_ENTITIES), -1)
            for row, anaphor in zip(before, anaphors.tolist(), strict=True):
                for number in range(done, anaphor):
                    latest.pop(entities[number], None)
                    latest[entities[number]] = number
                done = anaphor
                found = list(islice(reversed(latest.values()), RECENT_ENTITIES))
                row[: len(found)] = found
            full = np.where(before < 0, -1, self._full[before])
            features = self._features(anaphors, before, full) + _OFFSETS
            yield Pairs(anaphors, np.stack([before, full], axis=2), features)

    def _features(self, anaphors: Ints, latest: Ints, full: Ints) -> Ints:
        mine, theirs, named = self.table[anaphors, None], self.table[latest], self.table[full]
        head, their_head = mine[..., Column.HEAD], theirs[..., Column.HEAD]
        sentence = mine[..., Column.SENTENCE]
        words, their_words = mine[..., Column.KEYWORD :], named[..., Column.KEYWORD :]
        shared = (words[..., None] == their_words[..., None, :]) & (words[..., None] > 0)
        same_head = mine[..., Column.HEAD_HASH] == named[..., Column.HEAD_HASH]
        distances = (
            np.arange(latest.shape[1]),
            sentence - theirs[..., Column.SENTENCE],
            head - their_head,
            mine[..., Column.FIRST] - their_head,
            self.sizes[latest],
            self.table[self._firsts[latest], Column.SENTENCE],
        )
        features = (
            *(np.searchsorted(_EDGES, each, side="right") for each in distances),
            np.where(
                theirs[..., Column.LAST] >= head, 1, 2 * (mine[..., Column.FIRST] <= their_head)
            ),
            2 * same_head + shared.any(axis=(2, 3)),
            2 * (mine[..., Column.SPEAKER] == theirs[..., Column.SPEAKER])
            + (mine[..., Column.QUOTE] == theirs[..., Column.QUOTE]),
            mine[..., Column.PRONOUN],
            theirs[..., Column.PRONOUN],
        )
        return np.stack(np.broadcast_arrays(*features), axis=2)

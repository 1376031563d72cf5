"""What the learned classic methods know of each mention, as whole numbers.

Stored models rely on these numbers, so a fact never changes its meaning.
"""

from __future__ import annotations

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from antecede.encoding.encoder import Encoder
from antecede.encoding.mentions import Column, mention_table
from antecede.encoding.text import Floats, Ints
from antecede.english.words import DETERMINERS, Pronoun, pronoun_of
from antecede.resolvers.analysis import Analysis, Found, Role
from antecede.resolvers.classic.mentions import concords

_EDGES = np.array([1, 2, 3, 4, 6, 9, 15, 26, 50, 100, 250])
_NAME, _DEFINITE, _INDEFINITE, _DEMONSTRATIVE, _OWNED, _PLURAL, _BARE = range(
    len(Pronoun), len(Pronoun) + 7
)
_ROLES: tuple[Role, ...] = get_args(Role)
_CONCORD = ("person", "number", "gender", "animacy", "hint")


@dataclass(frozen=True)
class Facts:
    """`columns` are [mentions], and `keywords` [mentions, 6] hashes of the words near each head.

    `words` has each mention's head, first and last word, and the two before it, as rows of
    `embeddings`.
    """

    columns: Mapping[str, Ints]
    keywords: Ints
    words: Ints
    embeddings: Floats

    def __len__(self) -> int:
        return len(self.words)


def bucket(distance: Ints) -> Ints:
    """0 to 11, on a roughly logarithmic scale."""
    return np.searchsorted(_EDGES, distance, side="right").astype(np.int64)


def code(string: str | None) -> int:
    return zlib.crc32(string.encode(errors="replace")) + 1 if string else 0


def gather_facts(
    analysis: Analysis, labels: Mapping[str, Sequence[str]], scheme: str, encoder: Encoder
) -> Facts:
    """`labels` has the model's `words`, outside which a word is known by its tag, and `genres`."""
    text, mentions, tags = analysis.text, analysis.mentions, analysis.syntax.tags
    spans = np.array([(m.head, m.first, m.stop - 1) for m in mentions], np.int64).reshape(-1, 3)
    heads, firsts, lasts = spans.T
    governors = np.array(analysis.syntax.governors, np.int64)
    table = mention_table(text, spans, governors[heads])
    known = set(labels["words"])
    lower = [word.lower() for word in text.words]
    # The last entry serves both ends of the text, and a root's governor.
    lexical = np.array(
        [*(code(w if w in known else t) for w, t in zip(lower, tags, strict=True)), 0]
    )
    columns = {column.name.lower(): table[:, column] for column in Column}
    genre = text.document.genre
    columns |= {
        "word": lexical[heads],
        "first word": lexical[firsts],
        "last word": lexical[lasts],
        "word before": lexical[firsts - 1],
        "word after": lexical[lasts + 1],
        "governing word": lexical[governors[heads]],
        "length": bucket(lasts - firsts),
        "place": bucket(np.arange(len(mentions))),
        "genre": np.full(len(mentions), code(genre if genre in labels["genres"] else None)),
        "scheme": np.full(len(mentions), code(scheme)),
    }
    parents = {
        child: node
        for tree in text.document._trees
        for node in tree.walk()
        for child in node.children
    }
    speakers = [_speaker_codes(turn.speaker) for turn in text.turns]
    agreement = concords(analysis)
    lists = {
        "class": [_class(m, lower, tags) for m in mentions],
        "form": [_form(lower[m.head], tags[m.head]) for m in mentions],
        "role": [_ROLES.index(m.role) for m in mentions],
        "type": [code(m.type) for m in mentions],
        "filter": [int(min(m.probability, 0.99) ** 2 * 6) for m in mentions],
        "linked": [int(min(m.coreferring, 0.99) * 5) for m in mentions],
        "commands to": [parents.get(m.node, m.node).stop for m in mentions],
        "speaker's first": [speakers[t - 1][0] if t else 0 for t in columns["turn"].tolist()],
        "speaker's last": [speakers[t - 1][1] if t else 0 for t in columns["turn"].tolist()],
        **{name: [getattr(each, name) for each in agreement] for name in _CONCORD},
    }
    columns |= {name: np.array(values, np.int64) for name, values in lists.items()}

    spellings = np.array([*text.words, "", ""], dtype=object)
    chosen = spellings[np.stack([heads, firsts, lasts, firsts - 1, firsts - 2], axis=1)]
    rows = {word: row for row, word in enumerate(dict.fromkeys(chosen.ravel()))}
    words = np.array([rows[word] for word in chosen.ravel()], np.int64).reshape(-1, 5)
    return Facts(columns, table[:, Column.KEYWORD :], words, encoder.static(list(rows)))


def _class(mention: Found, lower: Sequence[str], tags: Sequence[str]) -> int:
    first = lower[mention.first]
    if mention.stop - mention.first == 1 and mention.kind != "name" and pronoun_of(first):
        return pronoun_of(first)
    if mention.kind == "name":
        return _NAME
    if first in DETERMINERS:
        return {"the": _DEFINITE, "a": _INDEFINITE, "an": _INDEFINITE}.get(first, _DEMONSTRATIVE)
    if any(tag in ("PRP$", "POS") for tag in tags[mention.first : mention.head]):
        return _OWNED
    return _PLURAL if tags[mention.head] == "NNS" else _BARE


def _form(word: str, tag: str) -> int:
    if tag == "PRP":
        return 3 if word.endswith(("self", "selves")) else 1
    return 2 if tag == "PRP$" else 0


def _speaker_codes(speaker: str) -> tuple[int, int]:
    words = speaker.lower().replace("_", " ").split() or [""]
    return code(words[0]), code(words[-1])

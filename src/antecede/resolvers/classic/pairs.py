"""Which pairs of mentions are weighed, and what is known of each pair."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from antecede.encoding.text import Ints
from antecede.resolvers.classic.facts import Facts, bucket, code

# A mention's candidates: those just before it, and farther ones that share its head or keyword.
NEAR, FAR = 64, 10
_BLOCK = 256
_COSINES = np.array([0.1, 0.2, 0.3, 0.4, 0.5, 0.65, 0.99])
_MIX = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Pairs:
    """`rows` are [R] mentions, and `candidates` [R, K] the earlier ones of each, or -1.

    `atoms` are the facts of the pair, [R, K], and under "my NAME" and "its NAME" those of the
    mention, [R, 1], and of the candidate.
    """

    rows: Ints
    candidates: Ints
    atoms: dict[str, Ints]

    @property
    def valid(self) -> NDArray[np.bool_]:
        return self.candidates >= 0

    def indices(self, templates: Sequence[str], size: int) -> Ints:
        """[R, K or 1, templates] rows of a table of `size`, one for each template's value.

        A template is a conjunction of atoms, as in "my class & same head".
        """
        found = []
        for template in templates:
            mixed = np.full((1, 1), code(template), np.uint64)
            for atom in template.split(" & "):
                mixed = (mixed + self.atoms[atom].view(np.uint64)) * _MIX
                mixed ^= mixed >> np.uint64(29)
            found.append(mixed.view(np.int64) & (size - 1))
        return np.stack(np.broadcast_arrays(*found), axis=-1)


def pair_blocks(facts: Facts) -> Iterator[Pairs]:
    """All the document's pairs, a block of mentions at a time."""
    far = _far_candidates(facts)
    unit = facts.embeddings / np.linalg.norm(facts.embeddings, axis=1, keepdims=True).clip(1e-6)
    for start in range(0, len(facts), _BLOCK):
        rows = np.arange(start, min(start + _BLOCK, len(facts)))
        near = (rows[:, None] - 1 - np.arange(min(NEAR, max(rows[-1], 1)))).clip(-1)
        candidates = np.concatenate([near, far[rows][:, : FAR * (rows[-1] > NEAR)]], axis=1)
        atoms = _atoms(facts, rows, candidates)
        others, places = np.unique(facts.words[candidates, 0], return_inverse=True)
        cosines = unit[facts.words[rows, 0]] @ unit[others].T
        cosines = np.take_along_axis(cosines, places.reshape(candidates.shape), axis=1)
        atoms["meaning"] = np.searchsorted(_COSINES, cosines).astype(np.int64)
        yield Pairs(rows, candidates, atoms)


def _far_candidates(facts: Facts) -> Ints:
    far = np.full((len(facts), FAR), -1, np.int64)
    columns = facts.columns
    keys = np.stack([columns[n] for n in ("head_hash", "keyword", "acronym_hash")], axis=1)
    # *I* is as good as *me*, so long as one person says both.
    voiced = columns["pronoun"] + 16 * columns["speaker"]
    keys = np.where(columns["pronoun"][:, None] > 0, -voiced[:, None], keys)
    earlier = defaultdict[int, deque[int]](lambda: deque(maxlen=FAR))
    sets = [set(row) - {0} for row in keys.tolist()]
    for number in range(NEAR + 1, len(facts)):
        for key in sets[number - NEAR - 1]:
            earlier[key].append(number - NEAR - 1)
        found = sorted({n for key in sets[number] for n in earlier[key]}, reverse=True)[:FAR]
        far[number, : len(found)] = found
    return far


def _atoms(facts: Facts, rows: Ints, candidates: Ints) -> dict[str, Ints]:
    my = {name: column[rows, None] for name, column in facts.columns.items()}
    its = {name: column[candidates] for name, column in facts.columns.items()}
    valid = candidates >= 0

    def same(name: str) -> Ints:
        equal: Ints = ((my[name] == its[name]) & valid).astype(np.int64)
        return equal

    def agree(mine: Ints, theirs: Ints) -> Ints:
        return np.where((mine == 0) | (theirs == 0), 0, 1 + (mine == theirs))

    def rank(matches: Ints) -> Ints:
        """0 for no match, and otherwise how many nearer candidates match too, from 1 to 3."""
        ranks: Ints = matches.cumsum(axis=1).clip(max=3) * matches
        return ranks

    agreements = {n: agree(my[n], its[n]) for n in ("person", "number", "gender", "animacy")}
    fits = (np.stack(list(agreements.values())) != 1).all(axis=0) & valid
    mine, theirs = facts.keywords[rows, None], facts.keywords[candidates]
    equal = (mine[..., None] == theirs[..., None, :]) & (mine[..., None] > 0)
    shared, their_shared = equal.any(axis=-1), equal.any(axis=-2)
    quotes = (my["quote"] > 0) * 2 + (its["quote"] > 0)
    speaks = [
        (one["keyword"] == other[name]) | (one["head_hash"] == other[name])
        for one, other in ((my, its), (its, my))
        for name in ("speaker's first", "speaker's last")
    ]
    pair = {
        **agreements,
        "first name": agree(*(np.maximum(side["gender"], side["hint"]) for side in (my, its))),
        "agreeing rank": bucket(fits.cumsum(axis=1)) * fits,
        "same type": agree(my["type"], its["type"]),
        "mentions apart": bucket(rows[:, None] - candidates),
        "sentences apart": bucket(my["sentence"] - its["sentence"]),
        "words apart": bucket(my["first"] - its["last"]),
        "nesting": np.where(its["last"] >= my["head"], 1, 2 * (my["first"] <= its["head"])),
        "commands": its["commands to"] > my["head"],
        "same governor": same("governor") + 2 * (my["governor"] == its["head"]),
        "same role": same("role"),
        "same head": rank(same("head_hash")),
        "same string": rank(same("span_hash")),
        "same pronoun": rank(same("pronoun") * (my["pronoun"] > 0)),
        "same acronym": same("acronym_hash") * (my["acronym_hash"] > 0),
        "head inside": shared[..., 0] + 2 * their_shared[..., 0],
        "shared words": shared.sum(axis=-1).clip(max=3),
        "new words": ((mine > 0) & ~shared).sum(axis=-1).clip(max=2),
        "lost words": ((theirs > 0) & ~their_shared).sum(axis=-1).clip(max=2),
        "speakers": (1 - same("speaker")) * (1 + (my["turn"] - its["turn"] > 1)),
        "quotes": np.where(quotes == 3, 3 + (my["quote"] - its["quote"]).clip(0, 3), quotes),
        "names speaker": (speaks[0] | speaks[1]) + 2 * (speaks[2] | speaks[3]),
        "my head is old": same("head_hash").any(axis=1, keepdims=True),
    }
    return (
        {name: values.astype(np.int64) for name, values in pair.items()}
        | {f"my {name}": values for name, values in my.items()}
        | {f"its {name}": values for name, values in its.items()}
    )

"""The coreference metrics of one document, for predicted mentions (Pradhan et al. 2014).

Each depends only on the sizes of the entities and of their intersections, so none lists links.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import comb, fsum

from antecede.metrics.assignment import Pair, best_pairs
from antecede.metrics.counts import Counts, Score

Entities = Sequence[Collection[Hashable]]


@dataclass(frozen=True)
class Overlap:
    """The size of each key entity, of each response entity, and of each non-empty intersection."""

    key: Sequence[int]
    response: Sequence[int]
    shared: Mapping[Pair, int]

    @classmethod
    def of(cls, key: Entities, response: Entities) -> Overlap:
        """On each side, no entity is empty and no mention is in two entities."""
        owner = {mention: k for k, entity in enumerate(key) for mention in entity}
        shared = Counter(
            (owner[mention], r)
            for r, entity in enumerate(response)
            for mention in entity
            if mention in owner
        )
        return cls(list(map(len, key)), list(map(len, response)), shared)


def mentions(overlap: Overlap) -> Counts:
    """Mention detection."""
    found = sum(overlap.shared.values())
    return Counts(found, sum(overlap.key), found, sum(overlap.response))


def muc(overlap: Overlap) -> Counts:
    """Vilain et al. 1995: the links that are kept, of the fewest that join each entity."""
    kept = sum(overlap.shared.values()) - len(overlap.shared)
    key, response = (sum(sizes) - len(sizes) for sizes in (overlap.key, overlap.response))
    return Counts(kept, key, kept, response)


def b_cubed(overlap: Overlap) -> Counts:
    """Bagga and Baldwin 1998: for each mention, the share of its entity that stays with it."""
    shared = overlap.shared.items()
    return Counts(
        fsum(size**2 / overlap.key[k] for (k, _), size in shared),
        sum(overlap.key),
        fsum(size**2 / overlap.response[r] for (_, r), size in shared),
        sum(overlap.response),
    )


def ceaf_m(overlap: Overlap) -> Counts:
    """Luo 2005: the best alignment of entities by φ3, the number of shared mentions."""
    similarity = _best_total(overlap.shared)
    return Counts(similarity, sum(overlap.key), similarity, sum(overlap.response))


def ceaf_e(overlap: Overlap) -> Counts:
    """Luo 2005: the best alignment of entities by φ4, their Dice coefficient."""
    similarity = _best_total(
        {
            (k, r): 2 * size / (overlap.key[k] + overlap.response[r])
            for (k, r), size in overlap.shared.items()
        }
    )
    return Counts(similarity, len(overlap.key), similarity, len(overlap.response))


def lea(overlap: Overlap) -> Counts:
    """Moosavi and Strube 2016: each entity's share of resolved links, weighted by its size."""
    sizes = [
        (overlap.key[k], overlap.response[r], shared) for (k, r), shared in overlap.shared.items()
    ]
    return Counts(
        fsum(key * _resolution(key, response, shared) for key, response, shared in sizes),
        sum(overlap.key),
        fsum(response * _resolution(response, key, shared) for key, response, shared in sizes),
        sum(overlap.response),
    )


def coreference_links(overlap: Overlap) -> Counts:
    """One half of BLANC: the pairs of mentions that share an entity."""
    right = _links(overlap.shared.values())
    return Counts(right, _links(overlap.key), right, _links(overlap.response))


def non_coreference_links(overlap: Overlap) -> Counts:
    """The other half of BLANC: the pairs of mentions in different entities."""
    by_key: Counter[int] = Counter()
    by_response: Counter[int] = Counter()
    for (k, r), size in overlap.shared.items():
        by_key[k] += size
        by_response[r] += size
    right = (
        comb(by_key.total(), 2)
        - _links(by_key.values())
        - _links(by_response.values())
        + _links(overlap.shared.values())
    )
    key, response = (
        comb(sum(sizes), 2) - _links(sizes) for sizes in (overlap.key, overlap.response)
    )
    return Counts(right, key, right, response)


def blanc(coreference: Counts, non_coreference: Counts) -> Score:
    """Luo et al. 2014: the mean over the kinds of link that the key has, from pooled counts."""
    halves = [half.score() for half in (coreference, non_coreference) if half.recall_denominator]
    kinds = len(halves) or 1
    return Score(
        sum(half.recall for half in halves) / kinds,
        sum(half.precision for half in halves) / kinds,
        sum(half.f1 for half in halves) / kinds,
    )


def _links(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def _best_total(similarity: Mapping[Pair, float]) -> float:
    return fsum(similarity[pair] for pair in best_pairs(similarity))


def _resolution(size: int, other: int, shared: int) -> float:
    # A singleton has one link, to itself, which only another singleton resolves.
    return comb(shared, 2) / comb(size, 2) if size > 1 else other == 1

"""Which response mention stands for which key mention, by the CorefUD scorer's rules."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from typing import Literal, NamedTuple, get_args

from antecede.core.document import Span
from antecede.metrics.assignment import Pair, best_pairs

Match = Literal["exact", "head", "partial"]
MATCHES: tuple[Match, ...] = get_args(Match)
Place = tuple[tuple[Span, ...], tuple[tuple[int, int], ...]]

# Less than any difference between two shares of a mention's words.
_TIE_BREAK = 1e-6


class Extent(NamedTuple):
    """A mention as the scorer sees it: its pieces and its head, in the key's characters."""

    parts: tuple[Span, ...]
    # The empty nodes on which it opens or closes, which have no characters.
    empty: tuple[tuple[int, int], ...] = ()
    head: Span | None = None

    @property
    def place(self) -> Place:
        """Equal for two copies of a mention."""
        return self.parts, self.empty

    @property
    def span(self) -> Span:
        return self.parts[0][0], self.parts[-1][1]

    def holds(self, span: Span) -> bool:
        return any(start <= span[0] and span[1] <= end for start, end in self.parts)


def match_mentions(
    key: Sequence[Extent],
    response: Sequence[Extent],
    match: Match,
    words: Callable[[Extent], Collection[int]],
) -> dict[int, int]:
    """From the index of each matched response mention to that of its key mention.

    Equal mentions are paired first. Of the rest, `head` pairs those with the same head, and
    `partial` pairs a key mention with one that lies inside it and holds its head. Rivals are
    settled one to one by the share of the key mention's `words`, and then by text order.
    """
    index = {mention.place: k for k, mention in enumerate(key)}
    matched = {
        r: k
        for r, mention in enumerate(response)
        if (k := index.get(mention.place)) is not None
        and (match != "head" or key[k].head == mention.head)
    }
    if match == "exact":
        return matched
    taken = set(matched.values())
    heads = sorted((m.head, k) for k, m in enumerate(key) if m.head and k not in taken)
    left = sorted((m.span, r) for r, m in enumerate(response) if r not in matched)
    key_rank = {
        k: rank for rank, k in enumerate(sorted(range(len(key)), key=lambda k: key[k].span))
    }
    weights: dict[Pair, float] = {}
    for rank, ((start, end), r) in enumerate(left):
        first, stop = (bisect_left(heads, at, key=_head_start) for at in (start, end + 1))
        for head, k in heads[first:stop]:
            if match == "head":
                fits = head == response[r].head
            else:
                fits = response[r].holds(head) and all(map(key[k].holds, response[r].parts))
            if fits:
                wanted = set(words(key[k]))
                share = len(wanted.intersection(words(response[r]))) / len(wanted) if wanted else 1
                earliness = 2 - rank / len(left) - key_rank[k] / len(key)
                weights[k, r] = share + _TIE_BREAK * earliness
    return matched | {r: k for k, r in best_pairs(weights)}


def _head_start(entry: tuple[Span, int]) -> int:
    return entry[0][0]

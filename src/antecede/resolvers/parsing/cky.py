"""The best trees of a window's sentences, by CKY over the scores of spans (Stern et al. 2017).

A chart is indexed by a span's first word and its length less one, so that one pass over the
lengths serves every sentence of the window.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from antecede.core.document import Span
from antecede.core.tree import DEEPEST, Tree
from antecede.encoding.text import Floats, Ints

Labeller = Callable[[int, int], tuple[Sequence[str], str]]
"""From a span's first word and end to its chain of labels, outermost first, and its function."""
# A span that is no phrase scores nothing, but for a little that settles ties.
_DOUBT = 1e-3


def best_splits(logits: Floats) -> Ints:
    """For each span, the length of its left part in the binary tree with the highest sum."""
    count, longest = logits.shape
    gains = np.maximum(logits, _DOUBT * logits)
    by_first, by_last = gains.copy(), gains.copy()
    splits = np.ones(logits.shape, dtype=np.int64)
    for more in range(1, longest):
        sums = by_first[: count - more, :more] + by_last[more:, more - 1 :: -1]
        splits[: count - more, more] += sums.argmax(axis=1)
        best = sums.max(axis=1) + gains[: count - more, more]
        by_first[: count - more, more] = by_last[more:, more] = best
    return splits


def decode(
    logits: Floats, sentences: Sequence[Span], leaves: Sequence[Tree], label: Labeller
) -> list[Tree]:
    """A tree over each sentence's leaves. The spans whose logit is over 0 become its phrases."""
    splits = best_splits(logits)

    def phrase(first: int, stop: int, depth: int) -> Tree:
        chain, function = label(first, stop)
        depth += len(chain)
        children = [leaves[first]] if stop - first == 1 else []
        waiting = _halves(splits, first, stop)
        while waiting:
            start, end = waiting.pop()
            if logits[start, end - start - 1] > 0 and depth < DEEPEST:
                children.append(phrase(start, end, depth))
            elif end - start == 1:
                children.append(leaves[start])
            else:
                waiting += _halves(splits, start, end)
        span = children[0].first, children[-1].stop
        for inner in chain[:0:-1]:
            children = [Tree(inner, *span, tuple(children))]
        return Tree(chain[0], *span, tuple(children), function)

    return [phrase(first, stop, 0) for first, stop in sentences]


def _halves(splits: Ints, first: int, stop: int) -> list[Span]:
    """The right half first, as a stack wants them."""
    middle = first + int(splits[first, stop - first - 1])
    return [(middle, stop), (first, middle)] if middle < stop else []

"""From the scores of all spans to the few that are weighed as mentions."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from antecede.core.document import Span
from antecede.encoding.text import Floats, Ints

# A span is weighed above this logit, a probability of about 0.12.
_LIKELY_SPAN = -2.0
_SPANS_A_WORD = 0.5
_SPARE = 4


def prune(logits: Floats, attention: Floats, certain: Iterable[tuple[int, int, int]] = ()) -> Ints:
    """[mentions, 3]: the head, first and last word of the best spans, in the order of the heads.

    `logits[first, n]` scores the span that ends `n` words after `first`, and `attention[first, n]`
    that word as the head of any span from `first`. A span gives way to a better one that crosses
    it and, unless it is more likely than not, to one with its head. The `certain` ones all stay.
    """
    kept = _Kept(len(logits))
    for row in certain:
        kept.add(*row)
    flat = logits.ravel()
    likely = np.flatnonzero(flat > _LIKELY_SPAN)
    best = likely[np.argsort(-flat[likely], kind="stable")][: 2 * len(logits) + _SPARE]
    for first, reach in zip(*(p.tolist() for p in np.divmod(best, logits.shape[1])), strict=True):
        if len(kept.heads) >= _SPANS_A_WORD * len(logits) + _SPARE:
            break
        last = first + reach
        if (first, last) in kept.heads or kept.crosses(first, last):
            continue
        ranked = _ranked(attention, first, last)
        choices = ranked if logits[first, reach] > 0 else ranked[:1]
        if (head := next((word for word in choices if word not in kept.taken), None)) is not None:
            kept.add(head, first, last)
    rows = sorted((head, *span) for span, head in kept.heads.items())
    return np.array(rows, np.int64).reshape(-1, 3)


def pick_heads(spans: list[Span], attention: Floats) -> list[int]:
    """Each span's most attended word. Short spans choose first, and a word heads two spans only
    if there is no other."""
    heads: dict[Span, int] = {}
    taken: set[int] = set()
    for first, stop in sorted(set(spans), key=lambda span: (span[1] - span[0], span)):
        ranked = _ranked(attention, first, stop - 1)
        heads[first, stop] = next((word for word in ranked if word not in taken), ranked[0])
        taken.add(heads[first, stop])
    return [heads[span] for span in spans]


def _ranked(attention: Floats, first: int, last: int) -> list[int]:
    words: list[int] = (first + np.argsort(-attention[first, : last - first + 1])).tolist()
    return words


class _Kept:
    def __init__(self, words: int) -> None:
        self.heads: dict[tuple[int, int], int] = {}
        self.taken: set[int] = set()
        # For each word, the far edge of the longest span that starts there, and that ends there.
        self._lasts, self._firsts = list(range(words)), list(range(words))

    def add(self, head: int, first: int, last: int) -> None:
        self.heads[first, last] = head
        self.taken.add(head)
        self._lasts[first] = max(self._lasts[first], last)
        self._firsts[last] = min(self._firsts[last], first)

    def crosses(self, first: int, last: int) -> bool:
        return first < last and (
            max(self._lasts[first + 1 : last + 1]) > last or min(self._firsts[first:last]) < first
        )

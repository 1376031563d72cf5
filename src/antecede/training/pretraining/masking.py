"""SpanBERT's masking (Joshi et al. 2020): whole runs of words, most of them short."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from antecede.encoding.text import Ints
from antecede.encoding.windows import Window

_SHARE = 0.15
_LENGTHS = np.arange(1, 11)
_CHANCES = 0.8**_LENGTHS / (0.8**_LENGTHS).sum()


@dataclass(frozen=True)
class Masked:
    """`ids` is what the encoder sees. For each masked subword, `places` has its position and the
    two just outside its span, and `targets` what it was."""

    ids: Ints
    places: Ints
    targets: Ints


def mask_spans(window: Window, mask: int, stand_ins: Ints, random: np.random.Generator) -> Masked:
    """Of the spans, 80% become `mask`, 10% random `stand_ins`, and 10% stay. No two touch."""
    ids, words = window.ids.copy(), window.stop - window.first
    free = np.ones(words + 2, dtype=bool)
    wanted = max(1, round(_SHARE * words))
    places: list[tuple[int, int, int]] = []
    for first in random.permutation(words).tolist():
        length = min(int(random.choice(_LENGTHS, p=_CHANCES)), words - first, wanted)
        if not free[first : first + length + 2].all():
            continue
        free[first + 1 : first + length + 1] = False
        inside = np.flatnonzero((window.owners >= first) & (window.owners < first + length))
        start, stop = int(inside[0]), int(inside[-1]) + 1
        places += [(place, start - 1, stop) for place in range(start, stop)]
        if (draw := random.random()) < 0.9:
            ids[start:stop] = mask if draw < 0.8 else random.choice(stand_ins, stop - start)
        if not (wanted := wanted - length):
            break
    rows = np.array(sorted(places), np.int64)
    return Masked(ids, rows, window.ids[rows[:, 0]])

"""Which texts each epoch sees, and in what shape. All of it follows from the seed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from antecede.training.corpus import Annotated
from antecede.training.course import Example

WORDS_A_STEP = 700
# Longer texts are cut, since the cheap scores of all pairs are held at once.
LONGEST = 2400
_VIEWS = ("whole", "excerpts", "whole", "unattributed")


@dataclass(frozen=True)
class Item:
    """A text to learn from, and the most subwords in its windows."""

    annotated: Annotated
    window: int = 512

    @property
    def size(self) -> int:
        return len(self.annotated.document.tokens)


def plan_epoch(
    corpora: list[list[Annotated]], seed: int, epoch: int, complete_share: float = 0.5
) -> list[list[Item]]:
    """The epoch's steps. It has all of the first corpus, and at most half as many words from each
    other one, or `complete_share` as many if it labels all its mentions. It takes their texts in
    turn from epoch to epoch."""
    leading = sum(len(text.document.tokens) for text in corpora[0])
    steps: list[list[Item]] = []
    for place, corpus in enumerate(corpora):
        words = sum(len(text.document.tokens) for text in corpus)
        quota = leading * (complete_share if corpus[0].layers[0].complete else 0.5)
        count = (
            len(corpus) if place == 0 else min(len(corpus), 1 + int(len(corpus) * quota / words))
        )
        items: list[Item] = []
        for turn in range(epoch * count, (epoch + 1) * count):
            visit, index = divmod(turn, len(corpus))
            items.extend(view_of(corpus[index], _VIEWS[(visit + index) % len(_VIEWS)]))
        Random(f"{seed} {epoch} {place}").shuffle(items)
        steps.extend(batches(items, WORDS_A_STEP))
    Random(f"{seed} {epoch}").shuffle(steps)
    return steps


def view_of(text: Annotated, view: str) -> Iterator[Item]:
    """Users send short texts and texts without speakers, so a long text is also seen so.

    The views have windows of different lengths, so the network does not depend on any one.
    """
    sentences = text.document.sentences
    if sentences[-1][1] < (200 if text.layers[0].complete else LONGEST):
        yield Item(text)
        return
    lengths = Random(text.document.text)
    first = 0
    while first < len(sentences):
        words = lengths.choice((30, 60, 120, 250)) if view == "excerpts" else LONGEST
        stop = first + 1
        while stop < len(sentences) and sentences[stop - 1][1] - sentences[first][0] < words:
            stop += 1
        if view == "unattributed":
            yield Item(text.excerpt((first, stop), speakers=False), window=320)
        else:
            yield Item(text.excerpt((first, stop)))
        first = stop


def batches(items: list[Example], size: int) -> Iterator[list[Example]]:
    """Steps of about `size`. An item of half that or more is a step by itself."""
    batch: list[Example] = []
    for item in items:
        if item.size >= size / 2:
            yield [item]
            continue
        batch.append(item)
        if sum(item.size for item in batch) >= size:
            yield batch
            batch = []
    if batch:
        yield batch

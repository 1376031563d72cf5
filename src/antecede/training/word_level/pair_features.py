"""What the link network is told about a pair of mentions.

These are tensor operations, so they are exported with the network: a model folder carries its own
definition of them.
"""

from __future__ import annotations

from itertools import accumulate

import torch
from torch import Tensor

from antecede.encoding.mentions import Column
from antecede.english.words import Pronoun

_EDGES = (1, 2, 3, 4, 6, 9, 15, 26, 50, 100, 250)
_VOICES = 6
PAIR_FEATURES = (12, 12, 12, 3 * 4, len(Pronoun) ** 2 * _VOICES, 5 * 4, 8 * 4, 3 * 3 * 4, 25)
"""The number of values of each feature."""


def bucket(distance: Tensor) -> Tensor:
    """0 to 11, on a roughly logarithmic scale."""
    edges = torch.tensor(_EDGES, device=distance.device)
    return (distance[..., None] >= edges).sum(dim=-1)


def pair_features(mine: Tensor, theirs: Tensor, gap: Tensor) -> Tensor:
    """[M, K, features] indices into one embedding table, from rows of a mention table."""

    def both(column: Column) -> tuple[Tensor, Tensor]:
        return mine[..., column], theirs[..., column]

    def same(column: Column) -> Tensor:
        return (mine[..., column] == theirs[..., column]).long()

    (head, their_head), (turn, their_turn) = both(Column.HEAD), both(Column.TURN)
    first, their_last = mine[..., Column.FIRST], theirs[..., Column.LAST]
    (governor, their_governor), (quote, their_quote) = both(Column.GOVERNOR), both(Column.QUOTE)
    (pronoun, their_pronoun), (shape, their_shape) = both(Column.PRONOUN), both(Column.SHAPE)
    sentence, their_sentence = both(Column.SENTENCE)

    nesting = torch.where(their_last >= head, 1, 2 * (first <= their_head).long())
    syntax = torch.where(
        governor == their_head, 1, torch.where(their_governor == head, 2, 3 * same(Column.GOVERNOR))
    )
    # Same speaker, the one just before, another; one quotation, two, a quotation and its frame.
    speakers = (1 - same(Column.SPEAKER)) * (1 + (turn - their_turn > 1).long())
    quoted = (quote > 0).long() + (their_quote > 0).long()
    voices = torch.where(quoted == 0, speakers, torch.where(quoted == 1, 5, 4 - same(Column.QUOTE)))
    quotes = (quote > 0).long() * 2 + (their_quote > 0).long()
    quote_gap = (quote - their_quote).clamp(0, 4) * (quoted == 2).long()

    words, their_words = mine[..., Column.KEYWORD :], theirs[..., Column.KEYWORD :]
    equal = ((words[..., None] == their_words[..., None, :]) & (words[..., None] > 0)).float()
    shared, their_shared = equal.amax(dim=-1), equal.amax(dim=-2)
    extra = ((words > 0).sum(dim=-1) - shared.sum(dim=-1).long()).clamp(max=2)
    their_extra = ((their_words > 0).sum(dim=-1) - their_shared.sum(dim=-1).long()).clamp(max=2)
    acronym = same(Column.ACRONYM_HASH) * (mine[..., Column.ACRONYM_HASH] > 0).long()
    strings = same(Column.HEAD_HASH) + 2 * same(Column.SPAN_HASH) + 4 * acronym

    features = (
        bucket(gap),
        bucket(sentence - their_sentence),
        bucket(first - their_last),
        nesting * 4 + syntax,
        (pronoun * len(Pronoun) + their_pronoun) * _VOICES + voices,
        quote_gap * 4 + quotes,
        strings * 4 + (shared[..., 0] + 2 * their_shared[..., 0]).long(),
        (extra * 3 + their_extra) * 4 + shared.sum(dim=-1).long().clamp(max=3),
        shape * 5 + their_shape,
    )
    offsets = torch.tensor([0, *accumulate(PAIR_FEATURES[:-1])], device=gap.device)
    return torch.stack(features, dim=-1) + offsets

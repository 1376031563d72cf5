"""Antecedent scores with no coarse stage: the pair network sees each of the nearest spans."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, embedding_bag, relu

from antecede.training.word_level.network import IMPOSSIBLE
from antecede.training.word_level.pair_features import PAIR_FEATURES, pair_features
from antecede.training.word_level.targets import AGREEMENTS

NEAREST = 128
_PAIR = 64


class NearestLinks(nn.Module):
    SIZE = 2 * _PAIR

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Parameter(0.1 * torch.randn(sum(PAIR_FEATURES), _PAIR))
        self.pair = nn.Linear(_PAIR + len(AGREEMENTS), _PAIR)
        self.score = nn.Linear(_PAIR, 1)
        self.near = nn.Parameter(-2 - torch.arange(1.0, NEAREST + 1).log())

    def forward(
        self, anaphors: Tensor, antecedents: Tensor, own: Tensor, table: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The rows in `table` of each anaphor's candidates, their scores, and the three parts.
        The anaphors are the last mentions of `table`."""
        gaps = torch.arange(1, NEAREST + 1, device=table.device)[: table.shape[0]]
        return self.at(gaps.expand(own.shape[0], -1), anaphors, antecedents, own, table)

    def at(
        self, gaps: Tensor, anaphors: Tensor, antecedents: Tensor, own: Tensor, table: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The same, for the candidates that are `gaps` [anaphors, K] mentions back."""
        places = torch.arange(table.shape[0], device=table.device)
        wanted = places[table.shape[0] - own.shape[0] :, None] - gaps
        chosen = wanted.clamp(min=0)
        sizes = [_PAIR, _PAIR + len(AGREEMENTS), 1]
        my_bias, my_match, mention = torch.split(anaphors[:, None], sizes, dim=2)
        their_bias, their_match, candidate = (
            embedding(chosen, part.contiguous()) for part in torch.split(antecedents, sizes, dim=1)
        )
        features = pair_features(own[:, None], table[chosen], gaps)
        hidden = self.pair(my_match * their_match) + my_bias + their_bias + self._sum(features)
        pair = 3 * self.score(relu(hidden)) + self.near[gaps - 1][..., None]
        parts = torch.cat([mention.expand_as(pair), candidate, pair], dim=2)
        return chosen, parts.sum(dim=2).masked_fill(wanted < 0, IMPOSSIBLE), parts

    def _sum(self, features: Tensor) -> Tensor:
        if not self.training:  # The quicker kernel below would be exported as a loop.
            return embedding(features, self.features).sum(dim=2)
        bags = embedding_bag(features.flatten(0, 1), self.features, mode="sum")
        return bags.view(*features.shape[:2], _PAIR)

"""The PyTorch twins of the classic methods' scorers. Each gives [R, K] logits for its pairs."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, embedding, relu

from antecede.encoding.text import Ints
from antecede.resolvers.classic import linear, perceptron
from antecede.resolvers.classic.facts import Facts
from antecede.resolvers.classic.pairs import Pairs

WORD, MENTION, PAIR, HIDDEN = 48, 192, 96, 48
DROPOUT = 0.3
_FEATURE_DROPOUT = 0.15


class LinearNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.zeros(linear.SIZE))

    def forward(self, facts: Facts, pairs: Pairs) -> Tensor:
        weights = dropout(self.weights, _FEATURE_DROPOUT, self.training)
        sums = []
        for group in linear.feature_indices(pairs):
            places = torch.from_numpy(group).to(weights.device)
            sums.append(weights.gather(0, places.flatten()).view(places.shape).sum(dim=-1))
        return sum(sums[1:], sums[0])


class PerceptronNetwork(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.word = nn.Linear(width, WORD, bias=False)
        self.words = nn.Linear(5 * WORD, MENTION)
        self.facts = nn.EmbeddingBag(perceptron.SIZE, MENTION, mode="sum")
        self.anaphor = nn.Linear(MENTION, 2 * PAIR)
        self.antecedent = nn.Linear(MENTION, 2 * PAIR)
        self.pair = nn.EmbeddingBag(perceptron.SIZE, PAIR, mode="sum")
        self.hidden = nn.Linear(PAIR, HIDDEN)
        self.score = nn.Linear(HIDDEN, 1)
        self.dropout = nn.Dropout(DROPOUT)
        nn.init.normal_(self.word.weight, std=0.1)
        nn.init.normal_(self.facts.weight, std=0.1)
        nn.init.normal_(self.pair.weight, std=0.1)
        nn.init.constant_(self.score.bias, -3)

    def forward(self, facts: Facts, pairs: Pairs) -> Tensor:
        mentions, rows, candidates = perceptron.pair_mentions(pairs)
        static = torch.from_numpy(facts.embeddings[facts.words[mentions]]).to(self._device)
        hidden = self.words(self.dropout(self.word(static)).flatten(1))
        hidden = hidden + self.facts(self._tensor(perceptron.mention_indices(facts, mentions)))
        hidden = self.dropout(relu(hidden))
        my_bias, my_match = self.anaphor(hidden)[self._tensor(rows), None].chunk(2, dim=-1)
        theirs = embedding(self._tensor(candidates), self.antecedent(hidden))
        its_bias, its_match = theirs.chunk(2, dim=-1)
        templates = [template for group in perceptron.TEMPLATES.values() for template in group]
        features = self.pair(self._tensor(pairs.indices(templates, perceptron.SIZE)).flatten(0, 1))
        first = my_bias + its_bias + my_match * its_match + features.view(its_bias.shape)
        scores: Tensor = self.score(relu(self.hidden(relu(first))))[..., 0]
        return scores

    @property
    def _device(self) -> torch.device:
        return self.score.weight.device

    def _tensor(self, indices: Ints) -> Tensor:
        return torch.from_numpy(indices).to(self._device)

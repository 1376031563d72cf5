"""The syntax network: a span-based parser (Stern et al. 2017) that shares its words' states with
the taggers. Shapes: W words, S spans."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, relu

from antecede.encoding.charts import SUFFIXES, Feature, Score
from antecede.encoding.text import ENDINGS, SHAPES

STATE = 320
SPAN = 128
LAYERS = 2
DROPOUT = 0.2
WIDTHS = 24
WORD_LABELS = ("tag", "entity")
SPAN_LABELS = ("phrase", "function")


class Parser(nn.Module):
    mean: Tensor
    deviation: Tensor

    def __init__(self, width: int, labels: Mapping[str, Sequence[str]]) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("deviation", torch.ones(width))
        self.project = nn.Linear(width, STATE)
        self.form = nn.Embedding(len(ENDINGS) * SHAPES, STATE)
        self.suffix = nn.Sequential(nn.Embedding(SUFFIXES, 24), nn.Linear(24, STATE))
        self.edge = nn.Embedding(4, STATE)
        self.contexts = nn.ModuleList(
            nn.LSTM(STATE, STATE // 2, bidirectional=True) for _ in range(LAYERS)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(STATE) for _ in range(LAYERS + 1))
        self.hidden = nn.Linear(STATE, 192)
        self.opening = nn.Linear(2 * STATE, 2 * SPAN)
        self.closing = nn.Linear(2 * STATE, 2 * SPAN)
        self.width = nn.Embedding(WIDTHS, SPAN)
        self.scores = nn.Linear(SPAN, len(Score))
        self.labels = nn.ModuleDict(
            {name: nn.Linear(192, len(labels[name])) for name in WORD_LABELS}
            | {name: nn.Linear(SPAN, len(labels[name])) for name in SPAN_LABELS}
        )
        self.dropout = nn.Dropout(DROPOUT)
        for module in self.modules():
            if isinstance(module, nn.Embedding):
                nn.init.normal_(module.weight, std=0.3)
        nn.init.constant_(self.scores.bias, -3)

    def embed(self, vectors: Tensor, features: Tensor) -> Tensor:
        """[W, STATE], each word by itself."""
        hidden = (
            self.project(self.dropout((vectors - self.mean) / self.deviation))
            + self.form(features[:, Feature.FORM])
            + self.suffix(features[:, Feature.SUFFIX])
        )
        states: Tensor = self.norms[0](gelu(hidden)) + self.edge(features[:, Feature.EDGE])
        return states

    def read(self, lanes: Tensor) -> Tensor:
        """[words, lanes, STATE] in and out. A lane is a run of sentences."""
        for number, context in enumerate(self.contexts, 1):
            lanes = self.norms[number](lanes + 3 * context(self.dropout(lanes))[0])
        states: Tensor = self.dropout(lanes)
        return states

    def tag(self, states: Tensor) -> list[Tensor]:
        """[W, classes] logits for each of `WORD_LABELS`."""
        hidden = gelu(self.hidden(states))
        return [self.labels[name](hidden) for name in WORD_LABELS]

    def describe(self, states: Tensor, features: Tensor, spans: Tensor) -> Tensor:
        """[S, SPAN], from the words on both sides of each of a span's edges."""
        edges = features[:, Feature.EDGE, None]
        before = torch.cat([states[:1], states[:-1]]) * (edges % 2 == 0)
        after = torch.cat([states[1:], states[-1:]]) * (edges < 2)
        opening = self.opening(torch.cat([before, states], dim=1))
        closing = self.closing(torch.cat([states, after], dim=1))
        firsts, lasts = spans[:, 0], spans[:, 1]
        left, left_factor = (part.index_select(0, firsts) for part in opening.split(SPAN, dim=1))
        right, right_factor = (part.index_select(0, lasts) for part in closing.split(SPAN, dim=1))
        width = self.width.weight.index_select(0, (lasts - firsts).clamp(max=WIDTHS - 1))
        return relu(torch.addcmul(left + right + width, left_factor, right_factor))

    def forward(self, vectors: Tensor, features: Tensor, spans: Tensor) -> tuple[Tensor, ...]:
        """The [S, scores] logits, then the best class of `WORD_LABELS` and of `SPAN_LABELS`."""
        states = self.read(self.embed(vectors, features)[:, None])[:, 0]
        hidden = self.describe(states, features, spans)
        logits = [*self.tag(states), *(self.labels[name](hidden) for name in SPAN_LABELS)]
        return self.scores(hidden), *(each.argmax(dim=1) for each in logits)


class SyntaxNetwork(nn.Module):
    def __init__(self, width: int, labels: Mapping[str, Sequence[str]]) -> None:
        super().__init__()
        self.parser = Parser(width, labels)

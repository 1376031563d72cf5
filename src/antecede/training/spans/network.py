"""The span ranker (Lee et al. 2017), in the three stages that are exported.

`WordNetwork` reads one window and scores all its spans, `SpanNetwork` describes those that survive
pruning, and the link network scores their antecedents. Shapes: W words, M mentions.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, gelu, logsigmoid, relu

from antecede.encoding.mentions import GOVERNOR_REACH
from antecede.encoding.text import ENDINGS, SHAPES, Word
from antecede.english.words import Pronoun
from antecede.training.spans.nearest import NearestLinks
from antecede.training.word_level import network as word_level
from antecede.training.word_level.network import IMPOSSIBLE, LinkNetwork, Pointer
from antecede.training.word_level.pair_features import bucket

WIDEST = 30
STATE = 256
SCORER = 96
EDGE = 32
SPAN = 320
DROPOUT = 0.25


class SpanScorer(nn.Module):
    """mention(i) for every span: one hidden layer over its first and last states, its attended
    embeddings and its width. The layer is linear in each, so it is applied to words, not spans."""

    def __init__(self) -> None:
        super().__init__()
        self.attention = nn.Sequential(nn.Linear(STATE, 64), nn.ReLU(), nn.Linear(64, 1))
        self.place = nn.Parameter(-0.05 * torch.arange(WIDEST))
        self.edges = nn.Linear(STATE, 2 * (SCORER + EDGE))
        self.inside = nn.Linear(STATE, SCORER, bias=False)
        self.width = nn.Parameter(0.1 * torch.randn(WIDEST, SCORER))
        self.score = nn.Linear(SCORER, 1)
        self.prior = nn.Parameter(-1.5 - torch.arange(1.0, WIDEST + 1).log() * 1.3)

    def forward(self, embedded: Tensor, states: Tensor, sentences: Tensor) -> tuple[Tensor, Tensor]:
        """[W, WIDEST] logits of spans and of their attention, as `encoding.spans` takes them."""
        places = torch.arange(states.shape[0], device=states.device)
        reach = torch.arange(WIDEST, device=states.device)
        wanted = places[:, None] + reach
        words = torch.minimum(wanted, places[-1])
        attention = self.attention(states)[:, 0][words] + self.place
        weights = (attention[:, None] + IMPOSSIBLE * (reach > reach[:, None])).softmax(dim=2)
        first, last, opens, closes = self.edges(states).split([SCORER, SCORER, EDGE, EDGE], dim=1)
        hidden = (
            weights @ embedding(words, self.inside(embedded))
            + first[:, None]
            + embedding(words, last.contiguous())
            + self.width
        )
        fit = (opens @ closes.t()).gather(1, words) / 4
        logits = self.score(relu(hidden))[..., 0] + fit + self.prior
        allowed = (wanted == words) & (sentences[words] == sentences[:, None])
        return logits.masked_fill(~allowed, IMPOSSIBLE), attention


class WordNetwork(nn.Module):
    mean: Tensor
    deviation: Tensor

    def __init__(self, width: int, depth: int, labels: Mapping[str, Sequence[str]]) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("deviation", torch.ones(width))
        self.project = nn.Linear(width, STATE)
        self.form = nn.Embedding(len(Pronoun) * SHAPES, STATE)
        self.ending = nn.Embedding(len(ENDINGS) * SHAPES, STATE)
        self.setting = nn.Embedding(4, STATE)
        self.context = nn.ModuleList(
            nn.LSTM(STATE, STATE // 2, bidirectional=True) for _ in range(depth)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(STATE) for _ in range(depth))
        self.scorer = SpanScorer()
        self.hidden = nn.Linear(STATE, word_level.STATE)
        self.taggers = nn.ModuleDict(
            {name: nn.Linear(word_level.STATE, len(classes)) for name, classes in labels.items()}
        )
        self.governor = Pointer(range(-GOVERNOR_REACH, GOVERNOR_REACH + 1))
        self.dropout = nn.Dropout(DROPOUT)
        for table in (self.form, self.ending, self.setting):
            nn.init.normal_(table.weight, std=0.3)

    def forward(self, vectors: Tensor, words: Tensor) -> tuple[Tensor, ...]:
        """From a vector and a row of `Text.table` for each word: embeddings and states [W, STATE],
        the scorer's two outputs, log probabilities of the governors, and each tagger's logits."""
        sentences = words[:, Word.SENTENCE]
        opens = sentences != torch.cat([sentences[:1] - 1, sentences[:-1]])
        embedded = gelu(
            self.project(self.dropout((vectors - self.mean) / self.deviation))
            + self.form(words[:, Word.PRONOUN] * SHAPES + words[:, Word.SHAPE])
            + self.ending(words[:, Word.ENDING] * SHAPES + words[:, Word.SHAPE])
            + self.setting(2 * (words[:, Word.QUOTE] > 0).long() + opens.long())
        )
        embedded = states = self.dropout(embedded)
        for lstm, norm in zip(self.context, self.norms, strict=True):
            states = self.dropout(norm(states + 2 * lstm(states[:, None])[0][:, 0]))
        hidden = gelu(self.hidden(states))
        return (
            embedded,
            states,
            *self.scorer(embedded, states, sentences),
            self.governor(hidden, sentences, sentences[:1] * 0),
            *(tagger(hidden) for tagger in self.taggers.values()),
        )


class SpanNetwork(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.join = nn.Linear(3 * STATE, SPAN)
        self.width = nn.Embedding(12, SPAN)
        self.roles = nn.Linear(SPAN, 2 * (size + 1))
        self.dropout = nn.Dropout(DROPOUT)
        nn.init.zeros_(self.width.weight)

    def forward(
        self,
        embedded: Tensor,
        states: Tensor,
        attention: Tensor,
        agreement: Tensor,
        spans: Tensor,
        logits: Tensor,
    ) -> tuple[Tensor, ...]:
        """Each span as an anaphor and as an antecedent: a vector, the chance of each third-person
        pronoun, and its own score. `spans` is [M, 3], head, first and last word, with `logits`."""
        heads, firsts, lasts = spans[:, 0], spans[:, 1], spans[:, 2]
        wanted = firsts[:, None] + torch.arange(WIDEST, device=spans.device)
        words = torch.minimum(wanted, lasts[:, None])
        weights = attention[firsts].masked_fill(wanted > words, IMPOSSIBLE).softmax(dim=1)
        attended = (weights[:, None] @ embedding(words, embedded))[:, 0]
        parts = torch.cat([embedding(firsts, states), embedding(lasts, states), attended], dim=1)
        hidden = self.dropout(gelu(self.join(parts) + self.width(bucket(lasts - firsts))))
        pronouns, prior = agreement[heads].softmax(dim=1), logsigmoid(logits)[:, None]
        return tuple(
            torch.cat([role[:, :-1], pronouns, role[:, -1:] + prior], dim=1)
            for role in self.roles(hidden).split(self.roles.out_features // 2, dim=1)
        )


class SpanRanker(nn.Module):
    """Over a transformer it links coarse to fine. Over static embeddings it has a deeper LSTM, and
    scores the nearest spans."""

    def __init__(self, width: int, labels: Mapping[str, Sequence[str]], static: bool) -> None:
        super().__init__()
        self.words = WordNetwork(width, 2 if static else 1, labels)
        self.spans = SpanNetwork(NearestLinks.SIZE if static else sum(word_level.PARTS[:2]))
        self.links = NearestLinks() if static else LinkNetwork()

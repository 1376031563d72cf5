"""The relations head, in the three stages that are exported.

Shapes: W words, M mentions, A anaphors, K candidates an anaphor.
"""

from __future__ import annotations

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, gelu, normalize, relu

from antecede.encoding.relations import BESIDE, FEATURES, LAYERS
from antecede.encoding.text import ENDINGS, SHAPES, Word
from antecede.english.words import Pronoun
from antecede.models.manifest import WIDTH
from antecede.training.export import write_graph

STATE, PAIR = 192, 96
DROPOUT = 0.3
IMPOSSIBLE = -1e4
# Dependency relations, tags and entity types that are learnt on the side, to shape the states.
FACTS = (
    *("expl", "appos", "nsubj", "csubj", "obj", "conj", "cop", "compound", "nmod", "nmod:poss"),
    *("NN", "NNS", "NNP", "NNPS", "CC", "predicate"),
    *("person", "organization", "place", "time", "object", "event", "abstract"),
)
_OFFSETS = (-3, -2, -1, 1, 2, 3, 4, 5)
_NARROW, _FEATURE = 48, 6
# Cosines differ little, so they are scaled up to be learnt as fast as the rest.
_COSINE = 10


class Context(nn.Module):
    """Adds to each word what lies around it in its sentence."""

    offsets: Tensor

    def __init__(self, stride: int) -> None:
        super().__init__()
        self.register_buffer("offsets", stride * torch.tensor(_OFFSETS), persistent=False)
        self.narrow = nn.Linear(STATE, _NARROW)
        self.widen = nn.Linear(len(_OFFSETS) * _NARROW + STATE, STATE)
        self.norm = nn.LayerNorm(STATE)

    def forward(self, states: Tensor, sentences: Tensor) -> Tensor:
        places = torch.arange(states.shape[0], device=states.device)
        wanted = places[:, None] + self.offsets
        inside = torch.minimum(wanted.clamp(min=0), places[-1])
        allowed = (wanted == inside) & (sentences[inside] == sentences[:, None])
        around = (embedding(inside, self.narrow(states)) * allowed[..., None]).flatten(1)
        joined: Tensor = self.norm(states + gelu(self.widen(torch.cat([states, around], dim=1))))
        return joined


class WordNetwork(nn.Module):
    mean: Tensor
    deviation: Tensor

    def __init__(self) -> None:
        super().__init__()
        width = WIDTH * len(LAYERS)
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("deviation", torch.ones(width))
        self.project = nn.Linear(width, STATE)
        self.form = nn.Embedding(len(Pronoun) * SHAPES, STATE)
        self.ending = nn.Embedding(len(ENDINGS), STATE)
        self.context = nn.ModuleList([Context(1), Context(2)])
        self.tag = nn.Linear(STATE, 1 + len(FACTS))
        self.dropout = nn.Dropout(DROPOUT)
        for table in (self.form, self.ending):
            nn.init.normal_(table.weight, std=0.3)
        nn.init.constant_(self.tag.bias, -2.0)

    def forward(self, vectors: Tensor, words: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """[W, STATE], the logit that each word is an *it* that refers to nothing, and `FACTS`."""
        # One mask for all words costs next to nothing; one for each would double a step's time.
        scale = self.dropout(torch.ones_like(self.mean)) / self.deviation
        states = gelu(
            self.project((vectors - self.mean) * scale)
            + self.form(words[:, Word.PRONOUN] * SHAPES + words[:, Word.SHAPE])
            + self.ending(words[:, Word.ENDING])
        )
        states = self.dropout(states)
        for layer in self.context:
            states = layer(states, words[:, Word.SENTENCE])
        states = self.dropout(states)
        logits = self.tag(states)
        return states, logits[:, 0], logits[:, 1:]


class PairNetwork(nn.Module):
    """Scores each candidate in view of the others, and each anaphor in view of them all."""

    def __init__(self, pair_scores: int, own_scores: int) -> None:
        super().__init__()
        self.describe = nn.Linear(2 * STATE, STATE)
        self.anaphor = nn.Linear(STATE, 3 * PAIR)
        self.antecedent = nn.Linear(STATE, 2 * PAIR)
        self.latest = nn.Linear(STATE, PAIR)
        self.features = nn.Embedding(sum(FEATURES), _FEATURE)
        self.pair = nn.Linear(PAIR + _FEATURE * len(FEATURES), PAIR)
        self.alike = nn.Parameter(torch.zeros(PAIR))
        self.rivals = nn.Linear(PAIR, 2 * PAIR)
        self.score = nn.Linear(PAIR, pair_scores)
        self.own = nn.Linear(PAIR, own_scores)
        self.dropout = nn.Dropout(DROPOUT)

    def forward(
        self, mentions: Tensor, anaphors: Tensor, candidates: Tensor, features: Tensor
    ) -> tuple[Tensor, Tensor]:
        """[A, K, pair scores] and [A, own scores]. `mentions` is [M, 2 * STATE], the states of
        each one's head and first word. The rest are as in `Pairs`."""
        described = self.dropout(gelu(self.describe(mentions)))
        absent = candidates[..., :1] < 0
        latest, full = candidates[..., 0].clamp(min=0), candidates[..., 1].clamp(min=0)
        match, bias, own = self.anaphor(embedding(anaphors, described)).split(PAIR, dim=1)
        theirs = self.antecedent(described)
        their_match = embedding(full, theirs[:, :PAIR])
        their_bias = embedding(full, theirs[:, PAIR:]) + embedding(latest, self.latest(described))
        pair = torch.cat([match[:, None] * their_match, self.features(features).flatten(2)], dim=2)
        heads = normalize(mentions[:, :STATE], dim=1)
        cosines = (embedding(anaphors, heads) @ heads.t()).gather(1, full)[..., None]
        hidden = self.pair(pair) + bias[:, None] + their_bias + _COSINE * cosines * self.alike
        rivals = self.rivals(relu(hidden.masked_fill(absent, 0).max(dim=1).values))
        scores = self.score(relu(hidden + rivals[:, None, :PAIR]))
        return scores.masked_fill(absent, IMPOSSIBLE), self.own(relu(own + rivals[:, PAIR:]))


class RelationsNetwork(nn.Module):
    """`beside` scores `BESIDE` against "neither". `across` scores a pair for bridging, for being
    one of a split, and for any association; and an anaphor for no bridging and for a split."""

    def __init__(self) -> None:
        super().__init__()
        self.words = WordNetwork()
        self.beside = PairNetwork(len(BESIDE), 1)
        self.across = PairNetwork(3, 2)


def export(network: RelationsNetwork, folder: Path) -> None:
    """`network` must be on the CPU."""
    network.eval()
    inputs = {
        "vectors": torch.zeros(7, len(network.words.mean)),
        "words": torch.zeros(7, len(Word), dtype=torch.long),
    }
    write_graph(network.words, inputs, ["states", "dummies", "facts"], folder / "words.onnx")
    inputs = {
        "mentions": torch.zeros(5, 2 * STATE),
        "anaphors": torch.zeros(3, dtype=torch.long),
        "candidates": torch.zeros(3, 4, 2, dtype=torch.long),
        "features": torch.zeros(3, 4, len(FEATURES), dtype=torch.long),
    }
    axes = dict.fromkeys(("candidates", "features", "scores"), (0, 1))
    for name in ("beside", "across"):
        stage = network.get_submodule(name)
        write_graph(stage, inputs, ["scores", "own"], folder / f"{name}.onnx", axes)

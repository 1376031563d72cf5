"""The word-level network (Dobrovolskii 2021), in the three stages that are exported.

`WordNetwork` reads one window, `MentionNetwork` describes the mentions found in it, and
`LinkNetwork` scores their antecedents. Shapes: W words, M mentions, K candidates a mention.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, logsigmoid, relu

from antecede.core.resolver import SCHEMES
from antecede.encoding.mentions import GOVERNOR_REACH, LEFT, RIGHT, Column
from antecede.encoding.text import ENDINGS, SHAPES, Word
from antecede.english.words import THIRD_PERSON, Pronoun
from antecede.training.recurrent import read_together
from antecede.training.word_level.pair_features import PAIR_FEATURES, bucket, pair_features
from antecede.training.word_level.targets import AGREEMENTS

STATE = 384
POINTER = 96
COARSE = 96
PAIR = 160
CANDIDATES = 24
# The parts of a mention's vector: for the cheap score, for the pair network (a factor and a
# bias), the chance of each third-person pronoun, and its own score.
PARTS = [COARSE, 2 * PAIR, len(AGREEMENTS), 1]
DROPOUT = 0.25
IMPOSSIBLE = -1e4


class Pointer(nn.Module):
    """From each word to one of the words at `offsets` from it, within its sentence."""

    offsets: Tensor

    def __init__(self, offsets: range) -> None:
        super().__init__()
        self.register_buffer("offsets", torch.tensor(offsets), persistent=False)
        self.project = nn.Linear(STATE, 2 * POINTER)
        self.scheme = nn.Embedding(len(SCHEMES), 2 * POINTER)
        self.match = nn.Linear(POINTER, POINTER)
        self.distance = nn.Linear(POINTER, len(offsets))
        nn.init.zeros_(self.scheme.weight)

    def forward(self, states: Tensor, sentences: Tensor, scheme: Tensor) -> Tensor:
        """[W, offsets] log probabilities."""
        hidden = gelu(self.project(states) + self.scheme(scheme))
        source, target = hidden[:, :POINTER], hidden[:, POINTER:]
        places = torch.arange(states.shape[0], device=states.device)
        wanted = places[:, None] + self.offsets
        inside = torch.minimum(wanted.clamp(min=0), places[-1])
        scores: Tensor = (self.match(source) @ target.t()).gather(1, inside) / 4 + self.distance(
            source
        )
        allowed = (wanted == inside) & (sentences[inside] == sentences[:, None])
        return scores.masked_fill(~allowed, IMPOSSIBLE).log_softmax(dim=1)


class WordNetwork(nn.Module):
    mean: Tensor
    deviation: Tensor

    def __init__(self, width: int, labels: Mapping[str, Sequence[str]]) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("deviation", torch.ones(width))
        self.project = nn.Linear(width, STATE)
        self.form = nn.Embedding(len(Pronoun) * SHAPES, STATE)
        self.ending = nn.Embedding(len(ENDINGS) * SHAPES, STATE)
        self.quoted = nn.Embedding(2, STATE)
        self.opens = nn.Embedding(2, STATE)
        self.context = nn.LSTM(STATE, STATE // 2, bidirectional=True)
        self.norm = nn.LayerNorm(STATE)
        self.hidden = nn.Linear(STATE, 256)
        self.mention = nn.Linear(256, len(SCHEMES))
        self.taggers = nn.ModuleDict({n: nn.Linear(256, len(c)) for n, c in labels.items()})
        self.start = Pointer(range(0, -LEFT - 1, -1))
        self.end = Pointer(range(RIGHT + 1))
        self.governor = Pointer(range(-GOVERNOR_REACH, GOVERNOR_REACH + 1))
        self.dropout = nn.Dropout(DROPOUT)
        for embedding in (self.form, self.ending, self.quoted, self.opens):
            nn.init.normal_(embedding.weight, std=0.3)

    def states(self, vectors: Tensor, words: Tensor, sizes: Sequence[int] = ()) -> Tensor:
        """[W, STATE], from the encoder's vectors and the rows of `Text.table`. With `sizes`, they
        are those of several windows, end to end."""
        states: Tensor = self.dropout(self.undropped_states(vectors, words, sizes))
        return states

    def undropped_states(self, vectors: Tensor, words: Tensor, sizes: Sequence[int]) -> Tensor:
        sentences = words[:, Word.SENTENCE]
        opens = sentences != torch.cat([sentences[:1] - 1, sentences[:-1]])
        hidden = (
            self.project(self.dropout((vectors - self.mean) / self.deviation))
            + self.form(words[:, Word.PRONOUN] * SHAPES + words[:, Word.SHAPE])
            + self.ending(words[:, Word.ENDING] * SHAPES + words[:, Word.SHAPE])
            + self.quoted((words[:, Word.QUOTE] > 0).long())
            + self.opens(opens.long())
        )
        hidden = self.dropout(gelu(hidden))
        if len(sizes) > 1:
            context = read_together(self.context, hidden, sizes)
        else:
            context = self.context(hidden[:, None])[0][:, 0]
        states: Tensor = self.norm(hidden + context)
        return states

    def tag(self, states: Tensor) -> tuple[Tensor, dict[str, Tensor]]:
        """[W, schemes] logits that a word heads a mention, and each tagger's logits."""
        hidden = gelu(self.hidden(states))
        return self.mention(hidden), {name: layer(hidden) for name, layer in self.taggers.items()}

    def forward(self, vectors: Tensor, words: Tensor, scheme: Tensor) -> tuple[Tensor, ...]:
        states = self.states(vectors, words)
        sentences = words[:, Word.SENTENCE]
        logits, tags = self.tag(states)
        return (
            states,
            logits.index_select(1, scheme)[:, 0],
            self.start(states, sentences, scheme),
            self.end(states, sentences, scheme),
            self.governor(states, sentences, scheme * 0).argmax(dim=1) - GOVERNOR_REACH,
            *(scores.softmax(dim=1) for scores in tags.values()),
        )


class MentionNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.head = nn.Linear(STATE, STATE)
        self.edges = nn.Linear(2 * STATE, 128)
        self.join = nn.Linear(128, STATE)
        self.scheme = nn.Embedding(len(SCHEMES), STATE)
        self.length = nn.Embedding(12, STATE)
        self.anaphor = nn.Linear(STATE, COARSE + 2 * PAIR + 1)
        self.antecedent = nn.Linear(STATE, COARSE + 2 * PAIR + 1)
        self.dropout = nn.Dropout(DROPOUT)
        nn.init.zeros_(self.scheme.weight)
        nn.init.zeros_(self.length.weight)

    def forward(
        self, states: Tensor, spans: Tensor, logits: Tensor, agreement: Tensor, scheme: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Each mention as an anaphor and as an antecedent: [M, sum(PARTS)].

        `spans` is [M, 3]: head, first and last word. `logits` is [M], that each is a mention,
        and `agreement` is [M, 4], the chance of each third-person pronoun.
        """
        edges = torch.cat([states[spans[:, 1]], states[spans[:, 2]]], dim=1)
        hidden = gelu(
            self.head(states[spans[:, 0]])
            + self.join(self.edges(edges))
            + self.scheme(scheme)
            + self.length(bucket(spans[:, 2] - spans[:, 1]))
        )
        hidden = self.dropout(hidden)
        prior = logsigmoid(logits)[:, None]
        anaphor, antecedent = self.anaphor(hidden), self.antecedent(hidden)
        return (
            torch.cat([anaphor[:, :-1], agreement, anaphor[:, -1:] + prior], dim=1),
            torch.cat([antecedent[:, :-1], agreement, antecedent[:, -1:] + prior], dim=1),
        )


class LinkNetwork(nn.Module):
    def __init__(self, rescored: int = CANDIDATES) -> None:
        """`rescored` is the count of candidates in use. Training always takes `CANDIDATES`."""
        super().__init__()
        self.rescored = rescored
        self.near = nn.Embedding(2 * 12, 1)
        self.alike = nn.Parameter(torch.tensor([2.0, 1.0, 1.0, 1.0]))
        self.agreeing = nn.Embedding(len(Pronoun), 1)
        self.features = nn.Embedding(sum(PAIR_FEATURES), 12)
        self.pair = nn.Linear(PAIR + 12 * len(PAIR_FEATURES), PAIR)
        self.score = nn.Sequential(nn.Linear(PAIR, 64), nn.ReLU(), nn.Linear(64, 1))
        with torch.no_grad():
            self.agreeing.weight.fill_(0.5)
            self.agreeing.weight[list(THIRD_PERSON)] = 1.2
            self.near.weight.copy_(-0.4 * torch.arange(12).repeat(2)[:, None] - 2)

    def coarse(self, anaphors: Tensor, antecedents: Tensor, own: Tensor, table: Tensor) -> Tensor:
        """[anaphors, M] cheap scores. The anaphors are the last mentions of `table`."""
        return self._coarse(anaphors, antecedents, own, table)[0]

    def _coarse(
        self, anaphors: Tensor, antecedents: Tensor, own: Tensor, table: Tensor
    ) -> tuple[Tensor, list[Tensor]]:
        """The scores and their terms, in the order of the resolver's `PARTS`."""
        places = torch.arange(table.shape[0], device=table.device)
        gap = places[table.shape[0] - own.shape[0] :, None] - places
        mine, theirs = own[:, None], table[None]
        is_pronoun = mine[..., Column.PRONOUN] > 0
        head, their_head = mine[..., Column.HEAD_HASH], theirs[..., Column.HEAD_HASH]
        acronym = mine[..., Column.ACRONYM_HASH]
        matches = (
            (head == their_head) & ~is_pronoun,
            (mine[..., Column.KEYWORD] == theirs[..., Column.KEYWORD]) & ~is_pronoun,
            (acronym == theirs[..., Column.ACRONYM_HASH]) & (acronym > 0),
            (mine[..., Column.PRONOUN] == theirs[..., Column.PRONOUN]) & is_pronoun,
        )
        nearness = self.near(bucket(places)[None] + 12 * is_pronoun.long())[..., 0]
        query, _, my_pronouns, my_score = torch.split(anaphors, PARTS, dim=1)
        key, _, their_pronouns, their_score = torch.split(antecedents, PARTS, dim=1)
        agreement = (my_pronouns @ their_pronouns.t() + 0.01).log()
        strings = [self.alike[n] * match.to(query.dtype) for n, match in enumerate(matches)]
        terms = [
            my_score + their_score.t(),
            query @ key.t() / 4,
            self.agreeing(own[:, Column.PRONOUN]) * agreement,
            nearness.gather(1, gap.clamp(min=0)),
            sum(strings[1:], strings[0]),
        ]
        return sum(terms[1:], terms[0]).masked_fill(gap <= 0, IMPOSSIBLE), terms

    def fine(
        self, anaphors: Tensor, antecedents: Tensor, own: Tensor, table: Tensor, chosen: Tensor
    ) -> Tensor:
        """[anaphors, K] corrections to the coarse scores of the `chosen` candidates."""
        places = torch.arange(table.shape[0], device=table.device)
        gap = places[table.shape[0] - own.shape[0] :, None] - chosen
        features = self.features(pair_features(own[:, None], table[chosen], gap)).flatten(2)
        mine = torch.split(anaphors, PARTS, dim=1)[1][:, None]
        my_match, my_bias = torch.split(mine, PAIR, dim=2)
        their_match, their_bias = (
            nn.functional.embedding(chosen, half.contiguous())
            for half in torch.split(torch.split(antecedents, PARTS, dim=1)[1], PAIR, dim=1)
        )
        pair = self.pair(torch.cat([my_match * their_match, features], dim=2))
        scores: Tensor = self.score(relu(pair + my_bias + their_bias))[..., 0]
        return scores

    def forward(
        self, anaphors: Tensor, antecedents: Tensor, own: Tensor, table: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The rows in `table` of each anaphor's K best candidates, their scores, and the parts."""
        coarse, terms = self._coarse(anaphors, antecedents, own, table)
        padded = nn.functional.pad(coarse, (0, self.rescored), value=IMPOSSIBLE)
        scores, chosen = padded.topk(self.rescored, dim=1)
        chosen = chosen * (scores > IMPOSSIBLE)
        fine = self.fine(anaphors, antecedents, own, table, chosen)
        parts = torch.stack([*(term.gather(1, chosen) for term in terms), fine], dim=2)
        return chosen, scores + fine, parts


class WordLevelNetwork(nn.Module):
    def __init__(self, width: int, labels: Mapping[str, Sequence[str]]) -> None:
        super().__init__()
        self.words = WordNetwork(width, labels)
        self.mentions = MentionNetwork()
        self.links = LinkNetwork(rescored=16)

"""The answer network: how well each span of a passage answers a question.

Shapes: M candidate spans, of which one is the mention that is asked about.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad

from antecede.encoding.mentions import Column
from antecede.english.words import Pronoun
from antecede.training.word_level.network import (
    DROPOUT,
    IMPOSSIBLE,
    STATE,
    LinkNetwork,
    MentionNetwork,
)

_MATCH = 64
_VERDICT = 32
# Two mentions count as joined by a path of up to so many links.
_HOPS = 8
_EPSILON = 1e-4


class QuestionMatch(nn.Module):
    """Compares each candidate with the marked word, and with what it attends to in the question."""

    def __init__(self) -> None:
        super().__init__()
        self.candidate = nn.Linear(STATE, 2 * _MATCH)
        self.question = nn.Linear(STATE, 2 * _MATCH)
        self.score = nn.Linear(2 * _MATCH, 1)
        nn.init.zeros_(self.score.weight)

    def forward(self, candidates: Tensor, question: Tensor, marked: Tensor) -> Tensor:
        query, own = self.candidate(candidates).split(_MATCH, dim=1)
        keys, values = self.question(question).split(_MATCH, dim=1)
        attended = (query @ keys.t() / _MATCH**0.5).softmax(dim=1) @ values
        scores: Tensor = self.score(torch.cat([own * values[marked], own * attended], dim=1))
        return scores[:, 0]


class AnswerNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mentions = MentionNetwork()
        self.links = LinkNetwork()
        self.match = QuestionMatch()
        self.dropout = nn.Dropout(DROPOUT)
        self.evidence = nn.Linear(5, _VERDICT)
        self.kinds = nn.Embedding(2 * len(Pronoun), _VERDICT)
        self.verdict = nn.Linear(_VERDICT, 1)
        nn.init.zeros_(self.verdict.weight)

    def forward(
        self,
        states: Tensor,
        question: Tensor,
        marked: Tensor,
        spans: Tensor,
        asked: Tensor,
        logits: Tensor,
        agreement: Tensor,
        table: Tensor,
        scheme: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """[M] logits that each candidate corefers with the asked one, and [M, parts] that sum to
        the score of the direct link between the two. The inputs are those of `Words.sheet`."""
        states, question = self.dropout(states), self.dropout(question)
        places = torch.arange(table.shape[0], device=table.device)
        earlier, later = places < asked, places > asked
        anaphors, antecedents = self.mentions(states, spans, logits, agreement, scheme)
        coarse, terms = self.links._coarse(anaphors, antecedents, table, table)
        back = self.links.fine(
            anaphors[asked],
            antecedents,
            table[asked],
            table[: asked[0] + 1],
            torch.minimum(places, asked)[None],
        )
        forth = self.links.fine(anaphors, antecedents, table, table, (places * 0 + asked)[:, None])
        fine = torch.where(earlier, back[0], forth[:, 0])
        match = self.match(states[spans[:, 0]], question, marked)
        stacked = torch.stack(terms, dim=2)
        cheap = torch.where(earlier[:, None], stacked[asked][0], stacked[:, asked][:, 0])
        parts = torch.cat([cheap, fine[:, None], match[:, None]], dim=1)

        is_asked = (places == asked).to(fine.dtype)
        scores = coarse + is_asked[:, None] * (fine + match) + (fine + match)[:, None] * is_asked
        chance = _joined(scores)[asked][0].clamp(_EPSILON, 1 - _EPSILON)
        odds = chance.log() - (1 - chance).log()
        agrees = (agreement * agreement[asked]).sum(dim=1)
        evidence = torch.stack(
            [odds / 4, parts.sum(dim=1) / 4, logits / 4, 2 * agrees - 1, later.float()], dim=1
        )
        pronouns = table[:, Column.PRONOUN]
        kinds = self.kinds(pronouns) + self.kinds(pronouns[asked] + len(Pronoun))
        answers = odds + self.verdict(gelu(self.evidence(evidence) + kinds / 4))[:, 0] * 4
        return answers.masked_fill(places == asked, IMPOSSIBLE), parts


def _joined(scores: Tensor) -> Tensor:
    """[M, M] chances that two mentions share an entity, if each draws one antecedent, or none,
    by its row of `scores`. So an answer brings along the other uses of its name."""
    places = torch.arange(scores.shape[0], device=scores.device)
    below = (places[:, None] > places).to(scores.dtype)
    same = itself = (places[:, None] == places).to(scores.dtype)
    choices = pad(scores, (1, 0)).softmax(dim=1)[:, 1:]
    for _ in range(_HOPS):
        lower = (choices @ same) * below
        same = itself + lower + lower.t()
    return same


class QuestionNetwork(nn.Module):
    """What is trained. The reader is frozen, and stays the ONNX graph that it came as."""

    def __init__(self) -> None:
        super().__init__()
        self.answers = AnswerNetwork()

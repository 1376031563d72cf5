"""A text's labels as arrays, and the loss of a step's texts, which run as one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as binary_loss

from antecede.encoding.encoder import Encoder
from antecede.encoding.mentions import Column
from antecede.encoding.relations import BESIDE, Pairs, Roster
from antecede.encoding.text import Floats, Ints, Text, Word
from antecede.english.words import Pronoun
from antecede.training.corpus import Annotated
from antecede.training.relations.corpus import DUMMY, Related, RelationLayer
from antecede.training.relations.network import FACTS, IMPOSSIBLE, PairNetwork, RelationsNetwork
from antecede.training.schedule import Item

# Of each loss, against 1 for a bridging anaphor.
_FACT, _DUMMY, _ASSOCIATION, _CHOICE, _SPLIT = 0.1, 3.0, 0.5, 1.5, 3.0


@dataclass(frozen=True)
class _Drill:
    """`words` is [M, 2], each mention's head and first word. `right` is [A, K, 2], and `taught`
    [A, 3]: for `BESIDE` and nothing, or for bridging, split antecedents and association."""

    words: Ints
    pairs: Pairs
    right: Floats
    taught: Floats


class Lesson:
    """`dummies` is 1 or 0 for each *it* that is labelled, and -1 for other words."""

    def __init__(self, item: Item, encoder: Encoder) -> None:
        text = Text(item.annotated.document)
        self.table = text.table
        self.windows = list(encoder.windows(text, item.window))
        self.facts = _facts(item.annotated)
        self.dummies = np.full(item.size, -1, np.float32)
        self.beside: list[_Drill] = []
        self.across: list[_Drill] = []
        for layer in item.annotated.layers:
            assert isinstance(layer, RelationLayer)
            self._add(text, layer)

    def _add(self, text: Text, layer: RelationLayer) -> None:
        mentions = [mention for mention in layer.mentions if isinstance(mention, Related)]
        for mention in mentions if DUMMY in layer.teaches else ():
            if self.table[mention.head, Word.PRONOUN] == Pronoun.IT:
                self.dummies[mention.head] = mention.relation == DUMMY
        mentions = [mention for mention in mentions if mention.relation != DUMMY]
        spans = [(m.head, m.span[0], m.span[1] - 1) for m in mentions]
        roster = Roster(text, spans, [mention.entity for mention in mentions])
        if mentions and not layer.teaches.isdisjoint(BESIDE):
            self.beside.append(_beside(roster, mentions, layer))
        if mentions and layer.teaches & {"bridging", "split"}:
            self.across.append(_across(roster, mentions, layer))


def _facts(annotated: Annotated) -> Floats | None:
    if (syntax := annotated.document._syntax) is None:
        return None
    names = [[*each] for each in zip(syntax.relations, syntax.tags, strict=True)]
    for relation, governor in zip(syntax.relations, syntax.governors, strict=True):
        if relation == "cop" and governor >= 0:
            names[governor].append("predicate")
    for mention in annotated.layers[0].mentions:
        names[mention.head or 0].append(mention.type or "")
    return np.array([[fact in own for fact in FACTS] for own in names], np.float32)


def _right(pairs: Pairs, mentions: list[Related], relations: Sequence[str], values: Ints) -> Floats:
    """Where a candidate's value is among the anaphor's targets."""
    right = np.zeros((*values.shape, len(relations)), np.float32)
    for row, number in enumerate(pairs.anaphors.tolist()):
        if (relation := mentions[number].relation) in relations:
            right[row, :, relations.index(relation)] = np.isin(
                values[row], mentions[number].targets
            )
    right[pairs.candidates[..., 0] < 0] = 0
    return right


def _beside(roster: Roster, mentions: list[Related], layer: RelationLayer) -> _Drill:
    pairs, heads = roster.neighbours(np.arange(len(roster))), roster.table[:, Column.HEAD]
    right = _right(pairs, mentions, BESIDE, heads[:, None] - heads[pairs.candidates[..., 0]])
    taught = np.tile([*(name in layer.teaches for name in BESIDE), False], (len(roster), 1))
    return _Drill(roster.words, pairs, right, taught.astype(np.float32))


def _across(roster: Roster, mentions: list[Related], layer: RelationLayer) -> _Drill:
    linked = np.flatnonzero([mention.relation in ("bridging", "split") for mention in mentions])
    anaphors = np.union1d(linked, roster.dependents()) if layer.complete else linked
    (pairs,) = roster.recent([anaphors])
    entities = roster.entities[pairs.candidates[..., 0]]
    right = _right(pairs, mentions, ("bridging", "split"), entities)
    bridges, splits = ("bridging" in layer.teaches), ("split" in layer.teaches)
    taught = np.tile([bridges and layer.complete, splits, not layer.complete], (len(anaphors), 1))
    return _Drill(roster.words, pairs, right, taught.astype(np.float32))


class Step:
    """The lessons' words laid end to end."""

    def __init__(self, network: RelationsNetwork, encoder: Encoder, lessons: list[Lesson]) -> None:
        self._network, self._lessons = network, lessons
        self._starts = [0, *accumulate(len(lesson.table) for lesson in lessons[:-1])]
        vectors = [encoder.vectors(window) for lesson in lessons for window in lesson.windows]
        table = np.concatenate([lesson.table for lesson in lessons])
        table[:, Word.SENTENCE] += np.repeat(self._starts, [len(each.table) for each in lessons])
        self._states, self._dummies, self._facts = network.words(
            self._joined(vectors), self._joined([table])
        )

    def loss(self) -> Tensor:
        dummies = self._joined([lesson.dummies for lesson in self._lessons])
        known = dummies >= 0
        loss = _DUMMY * binary_loss(self._dummies[known], dummies[known], reduction="sum")
        for start, lesson in zip(self._starts, self._lessons, strict=True):
            if lesson.facts is not None:
                logits = self._facts[start : start + len(lesson.facts)]
                loss += _FACT * binary_loss(logits, self._joined([lesson.facts]), reduction="sum")
        for stage, loss_of in (("beside", _beside_loss), ("across", _across_loss)):
            drills = [
                (start, drill)
                for start, lesson in zip(self._starts, self._lessons, strict=True)
                for drill in getattr(lesson, stage)
            ]
            if any(len(drill.right) for _, drill in drills):
                loss += loss_of(*self._scored(getattr(self._network, stage), drills))
        return loss

    def _scored(self, stage: PairNetwork, drills: list[tuple[int, _Drill]]) -> tuple[Tensor, ...]:
        words = self._joined([drill.words + start for start, drill in drills])
        firsts = accumulate((len(drill.words) for _, drill in drills), initial=0)
        moved = list(zip(firsts, (drill.pairs for _, drill in drills), strict=False))
        candidates = self._joined([p.candidates + n * (p.candidates >= 0) for n, p in moved])
        width = max(int((candidates[..., 0] >= 0).sum(dim=1).max()), 1)
        scores, own = stage(
            torch.nn.functional.embedding(words, self._states).flatten(1),
            self._joined([pairs.anaphors + first for first, pairs in moved]),
            candidates[:, :width],
            self._joined([pairs.features[:, :width] for _, pairs in moved]),
        )
        right = self._joined([drill.right[:, :width] for _, drill in drills])
        return scores, own, right, self._joined([drill.taught for _, drill in drills])

    def _joined(self, arrays: Sequence[Ints | Floats]) -> Tensor:
        return torch.from_numpy(np.concatenate(arrays)).to(self._network.words.mean.device)


def _ranking(scores: Tensor, right: Tensor, none: Tensor | None = None) -> Tensor:
    """For each row, minus the log probability of its right choices, or else of `none`."""
    answered = right.any(dim=1)
    best = scores.masked_fill(right == 0, IMPOSSIBLE).logsumexp(dim=1)
    if none is None:
        return (scores.logsumexp(dim=1) - best) * answered
    total = torch.cat([scores, none[:, None]], dim=1).logsumexp(dim=1)
    return total - torch.where(answered, best, none)


def _beside_loss(scores: Tensor, own: Tensor, right: Tensor, taught: Tensor) -> Tensor:
    scores = scores.masked_fill(taught[:, None, : len(BESIDE)] == 0, IMPOSSIBLE)
    return _ranking(scores.flatten(1), right.flatten(1), own[:, 0]).sum()


def _across_loss(scores: Tensor, own: Tensor, right: Tensor, taught: Tensor) -> Tensor:
    bridges, members = right[..., 0], right[..., 1]
    association = scores[..., 2]
    bridging = scores[..., 0] + association
    is_split = (members.sum(dim=1) > 1).float()
    split = binary_loss(own[:, 1], is_split, reduction="none")
    split += is_split * binary_loss(scores[..., 1], members, reduction="none").sum(dim=1)
    split *= 1 + (_SPLIT - 1) * is_split
    losses = (
        _ranking(bridging, bridges, own[:, 0]) + _CHOICE * _ranking(bridging, bridges),
        split,
        _ASSOCIATION * _ranking(association, bridges),
    )
    return (torch.stack(losses, dim=1) * taught).sum()

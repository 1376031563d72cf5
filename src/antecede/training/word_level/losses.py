"""The word-level network's loss on a step's texts, each part masked to what its corpus labels."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from antecede.core.resolver import SCHEMES, Scheme
from antecede.encoding.mentions import GOVERNOR_REACH, LIKELY_HEAD, Pointers, mention_table
from antecede.encoding.text import Floats, Ints, Text, Word
from antecede.encoding.windows import Window
from antecede.training.corpus import Layer
from antecede.training.objectives import doubtful, marginal, pointer_loss, tagging_loss
from antecede.training.word_level.batch import Batch
from antecede.training.word_level.network import CANDIDATES, IMPOSSIBLE, Pointer, WordLevelNetwork
from antecede.training.word_level.targets import word_labels

_SPAN_WEIGHT = 0.5
_COARSE_WEIGHT = 0.4
# A text with one labelled pronoun would otherwise count for little beside a whole document.
_LONE_LINK_WEIGHT = 2.5
# A pointer scores all pairs of the words that it is given, so it takes about so many at a time.
_POINTED_WORDS = 200


@dataclass(frozen=True)
class _Mentions:
    """A text's gold and likely mentions. `spans` count the step's words. `entities` is -1 for a
    mention with no label, and `doubts` marks those that may be right all the same."""

    spans: Ints
    table: Ints
    entities: Ints
    doubts: NDArray[np.bool_]
    complete: NDArray[np.bool_]
    weights: Floats


class Lesson:
    """One forward pass over the texts, end to end. `loss` is a sum over words and mentions."""

    def __init__(
        self, network: WordLevelNetwork, batch: Batch, windows: Sequence[Window], vectors: Tensor
    ) -> None:
        self.network, self.device = network, vectors.device
        self.annotated = [item.annotated for item in batch.items]
        self.texts = [Text(annotated.document) for annotated in self.annotated]
        sizes = [window.stop - window.first for window in windows]
        table = np.concatenate([text.table for text in self.texts])
        # Each window starts a new sentence, so that no pointer leaves it.
        steps = np.diff(table[:, Word.SENTENCE], prepend=0) != 0
        steps[np.cumsum(sizes)[:-1]] = True
        table[:, Word.SENTENCE] = np.cumsum(steps)
        self.rows = self._tensor(table)
        self.undropped = network.words.undropped_states(vectors, self.rows, sizes)
        self.states: Tensor = network.words.dropout(self.undropped)
        self._chunks = [0]
        for size in sizes:
            if self._chunks[-1] and self._chunks[-1] + size > _POINTED_WORDS:
                self._chunks.append(0)
            self._chunks[-1] += size
        self.logits, self.tags = network.words.tag(self.states)
        self.governors = self._point(network.words.governor, SCHEMES[0])
        self._edges: dict[Scheme, tuple[Tensor, Tensor]] = {}

    def loss(self, classes: Mapping[str, Sequence[str]], anchor: Scheme) -> Tensor:
        """`anchor` is the scheme whose outputs pick the heads of spans that come without."""
        total, stop = self.logits.new_zeros(()), 0
        lengths = [len(text.words) for text in self.texts]
        tags = {name: torch.split(scores, lengths) for name, scores in self.tags.items()}
        governors = torch.split(self.governors, lengths)
        mentions = defaultdict[Scheme, list[_Mentions]](list)
        for number, (annotated, text) in enumerate(zip(self.annotated, self.texts, strict=True)):
            words, layers = slice(stop, stop := stop + lengths[number]), annotated.layers
            heads = [self._heads(layer, words, anchor) for layer in layers]
            labels, syntax = word_labels(annotated, heads), annotated.document._syntax
            own_tags = {name: scores[number] for name, scores in tags.items()}
            total = total + tagging_loss(own_tags, governors[number], labels, classes, syntax)
            by_scheme = {layer.scheme: own for layer, own in zip(layers, heads, strict=True)}
            for layer, own in zip(layers, heads, strict=True):
                if layer.complete:
                    total = total + self._detection(layer.scheme, words, by_scheme)
                    total = total + self._spans(layer, words, own)
                if found := self._mentions(text, layer, words, own):
                    mentions[layer.scheme].append(found)
        return sum((self._linking(*pair) for pair in mentions.items()), total)

    def _tensor(self, values: Ints | Sequence[int]) -> Tensor:
        return torch.as_tensor(values, dtype=torch.long, device=self.device)

    def _point(self, pointer: Pointer, scheme: Scheme) -> Tensor:
        number = self._tensor([SCHEMES.index(scheme)])
        chunks = (torch.split(x, self._chunks) for x in (self.states, self.rows[:, Word.SENTENCE]))
        return torch.cat([pointer(*chunk, number) for chunk in zip(*chunks, strict=True)])

    def _span_edges(self, scheme: Scheme) -> tuple[Tensor, Tensor]:
        if scheme not in self._edges:
            words = self.network.words
            self._edges[scheme] = self._point(words.start, scheme), self._point(words.end, scheme)
        return self._edges[scheme]

    def _pointers(self, scheme: Scheme, words: slice) -> Pointers:
        return Pointers(*(_array(edge[words]) for edge in self._span_edges(scheme)))

    def _heads(self, layer: Layer, words: slice, anchor: Scheme) -> list[int]:
        given = [mention.head for mention in layer.mentions if mention.head is not None]
        if len(given) == len(layer.mentions):
            return given
        logits = _array(self.logits[words, SCHEMES.index(anchor)])
        return self._pointers(anchor, words).heads([m.span for m in layer.mentions], logits)

    def _detection(self, scheme: Scheme, words: slice, heads: dict[Scheme, list[int]]) -> Tensor:
        logits = self.logits[words, SCHEMES.index(scheme)]
        wanted = torch.zeros_like(logits)
        if scheme == "ontonotes":
            # OntoNotes leaves singletons out, so an unmarked word is no negative example. GUM's
            # layer supplies them; failing that, the network keeps its own opinion.
            if "gum" in heads:
                wanted[self._tensor(heads["gum"])] = 1
            else:
                wanted = (logits.detach() > 0).to(logits.dtype)
        wanted[self._tensor(heads[scheme])] = 1
        return binary_cross_entropy_with_logits(logits, wanted, reduction="sum")

    def _spans(self, layer: Layer, words: slice, own: list[int]) -> Tensor:
        heads = self._tensor(own)
        starts, ends = (edge[heads + words.start] for edge in self._span_edges(layer.scheme))
        firsts = self._tensor([mention.span[0] for mention in layer.mentions])
        lasts = self._tensor([mention.span[1] - 1 for mention in layer.mentions])
        return _SPAN_WEIGHT * (
            pointer_loss(starts, heads - firsts) + pointer_loss(ends, lasts - heads)
        )

    def _mentions(self, text: Text, layer: Layer, words: slice, own: list[int]) -> _Mentions | None:
        logits = _array(self.logits[words, SCHEMES.index(layer.scheme)])
        best = np.argsort(-logits, kind="stable")[: 1 + len(logits) // 2]
        heads = np.union1d(best[logits[best] > LIKELY_HEAD], own).astype(np.int64)
        if len(heads) < 2:
            return None
        entity_of = np.full(len(logits), -1)
        # Where two spans share a head, the shorter is the mention.
        for mention, head in sorted(
            zip(layer.mentions, own, strict=True),
            key=lambda pair: pair[0].span[0] - pair[0].span[1],
        ):
            entity_of[head] = mention.entity
        spans = self._pointers(layer.scheme, words).spans(heads)
        governors = heads + _array(self.governors[words])[heads].argmax(axis=1) - GOVERNOR_REACH
        entities, complete = entity_of[heads], np.full(len(heads), layer.complete)
        weight = _LONE_LINK_WEIGHT if len(own) <= 3 and not layer.complete else 1
        return _Mentions(
            spans + words.start,
            mention_table(text, spans, governors),
            entities,
            ~complete if layer.complete else doubtful(text, layer, heads),
            complete,
            (weight * (complete | (entities >= 0))).astype(np.float32),
        )

    def _linking(self, scheme: Scheme, texts: list[_Mentions]) -> Tensor:
        """The marginal likelihood of the right antecedents, under both scores."""
        spans, table, entities, doubts, complete, weights = (
            torch.from_numpy(np.concatenate(column)).to(self.device)
            for column in zip(*(vars(text).values() for text in texts), strict=True)
        )
        owners = self._tensor(np.repeat(range(len(texts)), [len(text.spans) for text in texts]))
        heads, number = spans[:, 0], SCHEMES.index(scheme)
        anaphors, antecedents = self.network.mentions(
            self.states,
            spans,
            self.logits.detach()[heads, number],
            self.tags["agreement"].detach()[heads].softmax(dim=1),
            self._tensor([number]),
        )
        coarse = self.network.links.coarse(anaphors, antecedents, table, table)
        possible = (owners[:, None] == owners) & (coarse > IMPOSSIBLE)
        right = (entities[:, None] == entities) & (entities >= 0) & possible
        unknown = (doubts | ~right.any(dim=1, keepdim=True)) & (entities < 0) & ~complete
        coarse = coarse.masked_fill(unknown | ~possible, IMPOSSIBLE)
        kept, chosen = coarse.topk(min(CANDIDATES, len(heads)), dim=1)
        fine = kept + self.network.links.fine(anaphors, antecedents, table, table, chosen)
        losses = _COARSE_WEIGHT * marginal(coarse, right) + marginal(fine, right.gather(1, chosen))
        return losses @ weights


def _array(scores: Tensor) -> Floats:
    return scores.detach().cpu().numpy()

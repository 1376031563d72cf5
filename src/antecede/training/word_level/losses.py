"""The word-level network's loss on one text, each part masked to what its corpus labels."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from antecede.core.resolver import SCHEMES, Scheme
from antecede.encoding.encoder import Encoder
from antecede.encoding.mentions import (
    GOVERNOR_REACH,
    LIKELY_HEAD,
    Pointers,
    mention_table,
)
from antecede.encoding.text import Ints, Text, Word
from antecede.training.corpus import Layer
from antecede.training.objectives import doubtful, marginal, pointer_loss, tagging_loss
from antecede.training.schedule import Item
from antecede.training.word_level.network import CANDIDATES, IMPOSSIBLE, Pointer, WordLevelNetwork
from antecede.training.word_level.targets import word_labels

_SPAN_WEIGHT = 0.5
_COARSE_WEIGHT = 0.4
# A text with one labelled pronoun would otherwise count for little beside a whole document.
_LONE_LINK_WEIGHT = 2.5


class Lesson:
    """One forward pass over a text. `loss` is a sum over its words and mentions."""

    def __init__(self, network: WordLevelNetwork, encoder: Encoder, item: Item) -> None:
        self.network = network
        self.annotated = item.annotated
        self.text = Text(item.annotated.document)
        self.device = network.words.mean.device
        self.rows = self._tensor(self.text.table)
        self.windows = list(encoder.windows(self.text, item.window))
        self.window_states = [
            network.words.states(
                torch.from_numpy(encoder.vectors(window)).to(self.device),
                self.rows[window.first : window.stop],
            )
            for window in self.windows
        ]
        self.states = torch.cat(self.window_states)
        self.logits, self.tags = network.words.tag(self.states)
        self.governors = self._point(network.words.governor, SCHEMES[0])
        self._edges: dict[Scheme, tuple[Tensor, Tensor]] = {}

    def loss(self, classes: Mapping[str, Sequence[str]], anchor: Scheme) -> Tensor:
        """`anchor` is the scheme whose outputs pick the heads of spans that come without."""
        layers = self.annotated.layers
        heads = [self._heads(layer, anchor) for layer in layers]
        labels, syntax = word_labels(self.annotated, heads), self.annotated.document._syntax
        total = tagging_loss(self.tags, self.governors, labels, classes, syntax)
        for layer, own in zip(layers, heads, strict=True):
            if layer.complete:
                total = total + self._detection(layer, own, heads) + self._spans(layer, own)
            total = total + self._linking(layer, own)
        return total

    def _tensor(self, values: Ints | Sequence[int]) -> Tensor:
        return torch.as_tensor(values, dtype=torch.long, device=self.device)

    def _point(self, pointer: Pointer, scheme: Scheme) -> Tensor:
        number = self._tensor([SCHEMES.index(scheme)])
        return torch.cat(
            [
                pointer(states, self.rows[window.first : window.stop, Word.SENTENCE], number)
                for window, states in zip(self.windows, self.window_states, strict=True)
            ]
        )

    def _span_edges(self, scheme: Scheme) -> tuple[Tensor, Tensor]:
        if scheme not in self._edges:
            words = self.network.words
            self._edges[scheme] = self._point(words.start, scheme), self._point(words.end, scheme)
        return self._edges[scheme]

    def _pointers(self, scheme: Scheme) -> Pointers:
        return Pointers(*(edge.detach().cpu().numpy() for edge in self._span_edges(scheme)))

    def _heads(self, layer: Layer, anchor: Scheme) -> list[int]:
        given = [mention.head for mention in layer.mentions if mention.head is not None]
        if len(given) == len(layer.mentions):
            return given
        logits = self.logits[:, SCHEMES.index(anchor)].detach().cpu().numpy()
        return self._pointers(anchor).heads([mention.span for mention in layer.mentions], logits)

    def _detection(self, layer: Layer, own: list[int], heads: list[list[int]]) -> Tensor:
        logits = self.logits[:, SCHEMES.index(layer.scheme)]
        wanted = torch.zeros_like(logits)
        if layer.scheme == "ontonotes":
            # OntoNotes leaves singletons out, so an unmarked word is no negative example. GUM's
            # layer supplies them; failing that, the network keeps its own opinion.
            others = [
                other_heads
                for other, other_heads in zip(self.annotated.layers, heads, strict=True)
                if other.scheme == "gum"
            ]
            if others:
                wanted[self._tensor(others[0])] = 1
            else:
                wanted = (logits.detach() > 0).to(logits.dtype)
        wanted[self._tensor(own)] = 1
        return binary_cross_entropy_with_logits(logits, wanted, reduction="sum")

    def _spans(self, layer: Layer, own: list[int]) -> Tensor:
        starts, ends = self._span_edges(layer.scheme)
        heads = self._tensor(own)
        firsts = self._tensor([mention.span[0] for mention in layer.mentions])
        lasts = self._tensor([mention.span[1] - 1 for mention in layer.mentions])
        return _SPAN_WEIGHT * (
            pointer_loss(starts[heads], heads - firsts) + pointer_loss(ends[heads], lasts - heads)
        )

    def _linking(self, layer: Layer, own: list[int]) -> Tensor:
        """The marginal likelihood of the right antecedents, under both scores."""
        scheme = SCHEMES.index(layer.scheme)
        logits = self.logits[:, scheme].detach()
        best = logits.topk(1 + len(logits) // 2)
        heads = np.union1d(best.indices[best.values > LIKELY_HEAD].cpu().numpy(), own).astype(int)
        if len(heads) < 2:
            return logits.new_zeros(())
        entity_of = np.full(len(logits), -1)
        # Where two spans share a head, the shorter is the mention.
        for mention, head in sorted(
            zip(layer.mentions, own, strict=True),
            key=lambda pair: pair[0].span[0] - pair[0].span[1],
        ):
            entity_of[head] = mention.entity
        entities = self._tensor(entity_of[heads])
        spans = self._pointers(layer.scheme).spans(heads)
        governors = heads + self.governors.argmax(dim=1).cpu().numpy()[heads] - GOVERNOR_REACH
        table = self._tensor(mention_table(self.text, spans, governors))
        anaphors, antecedents = self.network.mentions(
            self.states,
            self._tensor(spans),
            logits[self._tensor(heads)],
            self.tags["agreement"].detach()[self._tensor(heads)].softmax(dim=1),
            self._tensor([scheme]),
        )

        coarse = self.network.links.coarse(anaphors, antecedents, table, table)
        right = (entities[:, None] == entities) & (entities >= 0) & (coarse > IMPOSSIBLE)
        taught = torch.ones_like(entities, dtype=torch.bool)
        if not layer.complete:
            taught = entities >= 0
            doubts = torch.from_numpy(doubtful(self.text, layer, heads)).to(self.device)
            unknown = doubts | ~right.any(dim=1, keepdim=True)
            coarse = coarse.masked_fill(unknown & (entities < 0), IMPOSSIBLE)
        kept, chosen = coarse.topk(min(CANDIDATES, len(heads)), dim=1)
        fine = kept + self.network.links.fine(anaphors, antecedents, table, table, chosen)
        losses = _COARSE_WEIGHT * marginal(coarse, right) + marginal(fine, right.gather(1, chosen))
        return losses[taught].sum() * (
            _LONE_LINK_WEIGHT if len(own) <= 3 and not layer.complete else 1
        )

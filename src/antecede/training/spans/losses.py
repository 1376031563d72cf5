"""The span ranker's loss on one text, each part masked to what its corpus labels."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from antecede.encoding.mentions import GOVERNOR_REACH, mention_table
from antecede.encoding.spans import pick_heads, prune
from antecede.encoding.text import Floats, Ints, Text
from antecede.encoding.windows import Window
from antecede.training.corpus import Annotated, Layer
from antecede.training.objectives import doubtful, marginal, tagging_loss
from antecede.training.spans.nearest import NearestLinks
from antecede.training.spans.network import WIDEST, SpanRanker
from antecede.training.word_level.network import CANDIDATES, IMPOSSIBLE
from antecede.training.word_level.targets import word_labels

_MENTION_WEIGHT = 0.8
_HEAD_WEIGHT = 0.3
_COARSE_WEIGHT = 0.4
# A text with one labelled pronoun would otherwise count for little beside a whole document.
_LONE_LINK_WEIGHT = 2.5


class Lesson:
    """One forward pass over a text. `loss` is a sum over its words and spans."""

    def __init__(
        self,
        network: SpanRanker,
        text: Text,
        windows: Sequence[Window],
        embed: Callable[[Text, Window], Floats],
    ) -> None:
        self.network, self.text, self.device = network, text, network.words.mean.device
        outputs = [
            network.words(
                torch.from_numpy(embed(text, window)).to(self.device),
                self._tensor(text.table[window.first : window.stop]),
            )
            for window in windows
        ]
        self.embedded, self.states, self.logits, self.attention, self.governors, *tags = map(
            torch.cat, zip(*outputs, strict=True)
        )
        self.tags = dict(zip(network.words.taggers, tags, strict=True))

    def loss(
        self, annotated: Annotated, scheme: str, classes: Mapping[str, Sequence[str]]
    ) -> Tensor:
        """A layer of another scheme teaches only heads, entity types and singletons."""
        layers = annotated.layers
        heads = [self._heads(layer) for layer in layers]
        layer, own = next(p for p in zip(layers, heads, strict=True) if p[0].scheme == scheme)
        labels, syntax = word_labels(annotated, heads), annotated.document._syntax
        total = tagging_loss(self.tags, self.governors, labels, classes, syntax)
        total = total + _HEAD_WEIGHT * self._attention(layers)
        if layer.complete:
            total = total + _MENTION_WEIGHT * self._detection(layer, layers)
        return total + self._linking(layer, own)

    def _tensor(self, values: Ints | Sequence[int]) -> Tensor:
        return torch.as_tensor(values, dtype=torch.long, device=self.device)

    def _heads(self, layer: Layer) -> list[int]:
        given = [mention.head for mention in layer.mentions if mention.head is not None]
        if len(given) == len(layer.mentions):
            return given
        return pick_heads([mention.span for mention in layer.mentions], _array(self.attention))

    def _attention(self, layers: list[Layer]) -> Tensor:
        rows = {
            (first, stop - first, mention.head - first)
            for layer in layers
            for mention in layer.mentions
            for first, stop in [mention.span]
            if mention.head is not None and mention.head - first < WIDEST
        }
        firsts, widths, heads = self._tensor(np.array(sorted(rows)).reshape(-1, 3)).unbind(dim=1)
        outside = torch.arange(WIDEST, device=self.device) >= widths[:, None]
        scores = self.attention[firsts].masked_fill(outside, IMPOSSIBLE)
        return cross_entropy(scores, heads, reduction="sum")

    def _detection(self, layer: Layer, layers: list[Layer]) -> Tensor:
        """OntoNotes leaves singletons out, so GUM's layer supplies them. Failing that, a span that
        the network likes is no negative example, unless it is a mention with other edges."""
        logits = _array(self.logits)
        spans = [mention.span for mention in layer.mentions]
        if layer.scheme == "ontonotes":
            heads = self._heads(layer)
            if gum := next((other for other in layers if other.scheme == "gum"), None):
                others = list(zip(self._heads(gum), (m.span for m in gum.mentions), strict=True))
            else:
                liked = prune(np.where(logits > 0, logits, IMPOSSIBLE), _array(self.attention))
                others = [(head, (first, last + 1)) for head, first, last in liked.tolist()]
            taken = set(heads)
            spans += [span for head, span in others if head not in taken]
        wanted = np.zeros_like(logits)
        for first, stop in spans:
            if stop - first <= WIDEST:
                wanted[first, stop - first - 1] = 1
        targets = torch.from_numpy(wanted * (logits > IMPOSSIBLE)).to(self.device)
        return binary_cross_entropy_with_logits(self.logits, targets, reduction="sum")

    def _linking(self, layer: Layer, own: list[int]) -> Tensor:
        """The marginal likelihood of the right antecedents, among the gold and the pruned spans."""
        entity_of = {
            (head, mention.span[0], mention.span[1] - 1): mention.entity
            for head, mention in zip(own, layer.mentions, strict=True)
        }
        rows = prune(_array(self.logits), _array(self.attention), entity_of)
        if len(rows) < 2:
            return self.logits.new_zeros(())
        entities = self._tensor([entity_of.get(tuple(row), -1) for row in rows.tolist()])
        right = ((entities[:, None] == entities) & (entities >= 0)).tril(-1)
        barred, taught = torch.zeros_like(right), torch.ones_like(entities, dtype=torch.bool)
        if not layer.complete:
            unknown = torch.from_numpy(doubtful(self.text, layer, rows[:, 0])).to(self.device)
            barred = (unknown | ~right.any(dim=1, keepdim=True)) & (entities < 0)
            taught = entities >= 0
        losses = self._ranking(rows, right, barred, layer.complete)[taught].sum()
        return losses * (_LONE_LINK_WEIGHT if len(own) <= 3 and not layer.complete else 1)

    def _ranking(self, rows: Ints, right: Tensor, barred: Tensor, complete: bool) -> Tensor:
        spans, heads = self._tensor(rows), rows[:, 0]
        logits = self.logits[spans[:, 1], (spans[:, 2] - spans[:, 1]).clamp(max=WIDEST - 1)]
        logits = logits.clamp(min=-3) if complete else logits.detach().clamp(min=-1)
        governors = heads + _array(self.governors)[heads].argmax(axis=1) - GOVERNOR_REACH
        table = self._tensor(mention_table(self.text, rows, governors))
        agreement = self.tags["agreement"].detach()
        anaphors, antecedents = self.network.spans(
            self.embedded, self.states, self.attention, agreement, spans, logits
        )
        links, pairs = self.network.links, (anaphors, antecedents, table, table)
        if isinstance(links, NearestLinks):
            return _nearest_loss(links, pairs, right, barred)
        coarse = links.coarse(*pairs).masked_fill(barred, IMPOSSIBLE)
        kept, chosen = coarse.topk(min(CANDIDATES, len(rows)), dim=1)
        fine = kept + links.fine(*pairs, chosen)
        return _COARSE_WEIGHT * marginal(coarse, right) + marginal(fine, right.gather(1, chosen))


def _nearest_loss(
    links: NearestLinks, pairs: tuple[Tensor, Tensor, Tensor, Tensor], right: Tensor, barred: Tensor
) -> Tensor:
    """All candidates count, but only the best and the best right ones, which have nearly all of
    the gradient, are scored a second time to carry it."""
    with torch.no_grad():
        chosen, scores, _ = links(*pairs)
        scores = scores.masked_fill(barred.gather(1, chosen), IMPOSSIBLE)
        right = right.gather(1, chosen) & (scores > IMPOSSIBLE)
        best_right = scores.masked_fill(~right, IMPOSSIBLE).topk(min(6, len(scores))).indices
        urgency = scores.scatter_add(1, best_right, 100.0 * right.gather(1, best_right))
        columns = urgency.topk(min(CANDIDATES, len(scores))).indices
    again = links.at(columns + 1, *pairs)[1]
    return marginal(scores.scatter_add(1, columns, again - again.detach()), right)


def _array(tensor: Tensor) -> Floats:
    return tensor.detach().cpu().numpy()

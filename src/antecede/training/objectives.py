"""The losses that the neural methods share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import cross_entropy, nll_loss, pad

from antecede.core.document import Syntax
from antecede.encoding.mentions import GOVERNOR_REACH
from antecede.encoding.text import Ints, Text, Word
from antecede.training.corpus import Layer
from antecede.training.word_level.network import IMPOSSIBLE

_IGNORED = -100
_SYNTAX_WEIGHT = 0.4
_ENTITY_TAG_WEIGHT = 0.3


def tagging_loss(
    tags: Mapping[str, Tensor],
    governors: Tensor,
    labels: Mapping[str, Mapping[int, str]],
    classes: Mapping[str, Sequence[str]],
    syntax: Syntax | None,
) -> Tensor:
    """Of each tagger's logits on the words that have `labels`, and of the governor pointer."""
    total, device = governors.new_zeros(()), governors.device
    for name, own in labels.items():
        if own:
            numbers = {label: number for number, label in enumerate(classes[name])}
            wanted = torch.tensor([numbers.get(x, _IGNORED) for x in own.values()], device=device)
            scores = tags[name][torch.tensor(list(own), device=device)]
            weight = _SYNTAX_WEIGHT if name in ("tag", "relation") else _ENTITY_TAG_WEIGHT
            total = total + weight * cross_entropy(scores, wanted, reduction="sum")
    if syntax:
        # A root points at itself.
        steps = [0 if to < 0 else to - word for word, to in enumerate(syntax.governors)]
        wanted = torch.tensor(steps, device=device) + GOVERNOR_REACH
        total = total + _SYNTAX_WEIGHT * pointer_loss(governors, wanted)
    return total


def pointer_loss(scores: Tensor, wanted: Tensor) -> Tensor:
    """Targets beyond the pointer's reach, its sentence or its window teach nothing."""
    inside = wanted.clamp(0, scores.shape[1] - 1)
    possible = (inside == wanted) & (scores.gather(1, inside[:, None])[:, 0] > IMPOSSIBLE / 2)
    return nll_loss(scores, wanted.masked_fill(~possible, _IGNORED), reduction="sum")


def marginal(scores: Tensor, right: Tensor) -> Tensor:
    """For each row, minus the log probability of its right candidates, or else of none."""
    scores = pad(scores, (1, 0))
    right = torch.cat([~right.any(dim=1, keepdim=True), right], dim=1)
    return scores.logsumexp(dim=1) - scores.masked_fill(~right, IMPOSSIBLE).logsumexp(dim=1)


def doubtful(text: Text, layer: Layer, heads: Ints) -> NDArray[np.bool_]:
    """The unlabelled mentions that may well be right: pronouns, and other uses of a name."""
    named = {word for mention in layer.mentions for word in text.words[slice(*mention.span)]}
    return np.array([text.table[h, Word.PRONOUN] > 0 or text.words[h] in named for h in heads])

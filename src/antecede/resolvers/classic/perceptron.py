"""The network of `feedforward`, in NumPy. Its twin in `training.classic` learns the weights."""

from __future__ import annotations

from collections.abc import Mapping
from functools import reduce

import numpy as np

from antecede.encoding.text import Floats, Ints
from antecede.resolvers.classic.facts import Facts
from antecede.resolvers.classic.pairs import Pairs

SIZE = 1 << 12
# Stored models rely on each template's spelling, from which its embeddings' places are hashed.
MENTION_FACTS = (
    "class",
    "form",
    "length",
    "role",
    "type",
    "filter",
    "linked",
    "number",
    "gender",
    "hint",
)
TEMPLATES = {
    "distance": [
        "mentions apart",
        "sentences apart",
        "words apart",
        "agreeing rank",
        "nesting & commands & same governor",
    ],
    "genre": ["my genre & my scheme"],
    "speaker": ["speakers & names speaker", "quotes"],
    "strings": [
        "same head & same string",
        "same pronoun & same acronym & my head is old",
        "head inside & shared words",
        "new words & lost words",
        "meaning & same type",
    ],
}


def mention_indices(facts: Facts, mentions: Ints) -> Ints:
    atoms = {name: facts.columns[name][mentions, None] for name in MENTION_FACTS}
    return Pairs(mentions, mentions, atoms).indices(MENTION_FACTS, SIZE)[:, 0]


def pair_mentions(pairs: Pairs) -> tuple[Ints, Ints, Ints]:
    """The mentions in these pairs, and the place among them of each row and each candidate."""
    mentions = np.union1d(pairs.rows, pairs.candidates.clip(0))
    return mentions, mentions.searchsorted(pairs.rows), mentions.searchsorted(pairs.candidates)


class PerceptronScorer:
    """A ReLU network is linear around any one input, so its score splits exactly by input."""

    part_names = ("mention", "candidate", "both", *TEMPLATES, "bias")

    def __init__(self, arrays: Mapping[str, Floats]) -> None:
        self._arrays = arrays

    def parts(self, facts: Facts, pairs: Pairs) -> Floats:
        arrays = self._arrays
        mentions, rows, candidates = pair_mentions(pairs)
        used, places = np.unique(facts.words[mentions], return_inverse=True)
        words = facts.embeddings[used] @ arrays["word.weight"].T
        hidden = self._linear("words", words[places].reshape(len(mentions), -1))
        hidden += arrays["facts.weight"][mention_indices(facts, mentions)].sum(axis=1)
        hidden = hidden.clip(0)
        my_bias, my_match = np.split(self._linear("anaphor", hidden)[rows, None], 2, axis=-1)
        its_bias, its_match = np.split(self._linear("antecedent", hidden)[candidates], 2, axis=-1)
        inputs = [my_bias, its_bias, my_match * its_match]
        inputs += [self._embedded(pairs.indices(each, SIZE)) for each in TEMPLATES.values()]
        first = reduce(np.add, inputs)
        second = self._linear("hidden", first.clip(0).reshape(-1, first.shape[-1]))
        slopes = (second > 0) * arrays["score.weight"]
        back = (slopes @ arrays["hidden.weight"]).reshape(first.shape) * (first > 0)
        bias = (slopes @ arrays["hidden.bias"] + arrays["score.bias"]).reshape(first.shape[:-1])
        return np.stack([*(np.einsum("...d,...d", back, each) for each in inputs), bias], axis=-1)

    def _embedded(self, indices: Ints) -> Floats:
        table = self._arrays["pair.weight"]
        summed: Floats = reduce(np.add, (table[each] for each in np.moveaxis(indices, -1, 0)))
        return summed

    def _linear(self, name: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self._arrays[f"{name}.weight"].T + self._arrays[f"{name}.bias"]
        return outputs

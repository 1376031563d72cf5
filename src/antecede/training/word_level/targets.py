"""What each tagger should say of each word."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable

from antecede.english.words import THIRD_PERSON, pronoun_of
from antecede.training.corpus import Annotated

TAGGERS = ("tag", "relation", "entity", "agreement")
UNKNOWN = "_"
AGREEMENTS = [pronoun.name.lower() for pronoun in THIRD_PERSON]
_BEINGS = ("person", "animal", "organization")


def word_labels(text: Annotated, heads: list[list[int]]) -> dict[str, dict[int, str]]:
    """For each tagger, the label of each word that has one. `heads` are those of each layer.

    A mention's `agreement` is the third-person pronoun that its entity takes or, failing that, the
    one that its number and type call for.
    """
    labels: dict[str, dict[int, str]] = {name: {} for name in TAGGERS}
    if syntax := text.document._syntax:
        labels["tag"] = dict(enumerate(syntax.tags))
        labels["relation"] = dict(enumerate(syntax.relations))
    words = text.document.words
    for layer, layer_heads in zip(text.layers, heads, strict=True):
        pronouns = defaultdict[int, Counter[str]](Counter)
        for mention in layer.mentions:
            first, stop = mention.span
            if stop - first == 1 and (pronoun := pronoun_of(words[first])) in THIRD_PERSON:
                pronouns[mention.entity][pronoun.name.lower()] += 1
        for mention, head in zip(layer.mentions, layer_heads, strict=True):
            if mention.type:
                labels["entity"][head] = mention.type
            if mention.entity in pronouns:
                labels["agreement"][head] = pronouns[mention.entity].most_common(1)[0][0]
            elif labels["tag"].get(head) in ("NNS", "NNPS", "CC"):
                labels["agreement"].setdefault(head, "they")
            elif labels["tag"].get(head) in ("NN", "NNP") and mention.type not in (None, *_BEINGS):
                labels["agreement"].setdefault(head, "it")
    return labels


def inventory(texts: Iterable[Annotated]) -> dict[str, list[str]]:
    """Each tagger's classes. One that the data does not teach has only `UNKNOWN`."""
    classes: dict[str, set[str]] = {name: set() for name in TAGGERS}
    for text in texts:
        places = [list(range(len(layer.mentions))) for layer in text.layers]
        for name, labels in word_labels(text, places).items():
            classes[name].update(labels.values())
    found = {name: sorted(labels) or [UNKNOWN] for name, labels in classes.items()}
    return found | {"agreement": AGREEMENTS}

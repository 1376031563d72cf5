"""Measures of tags, brackets and names, and the names that a treebank's mentions imply."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate

from antecede.core.document import Document, Span
from antecede.core.tree import Tree
from antecede.english.words import NAME_PARTICLES, wordset

_UNSCORED = wordset(", : `` '' .")
_JOINERS = wordset("of for the & - on upon 's") | NAME_PARTICLES

Bracket = tuple[str, int, int]


def leaf_tags(trees: Iterable[Tree]) -> list[str]:
    return [node.label for tree in trees for node in tree.walk() if not node.children]


def brackets(trees: Iterable[Tree], gold_tags: Sequence[str]) -> Counter[Bracket]:
    """As evalb counts them with Collins's parameters: without punctuation, function tags, leaves
    or the root's wrapper, and with PRT as ADVP."""
    places = [0, *accumulate(tag not in _UNSCORED for tag in gold_tags)]
    return Counter(
        ("ADVP" if node.label == "PRT" else node.label, places[node.first], places[node.stop])
        for tree in trees
        for node in tree.walk()
        if node.children and places[node.first] < places[node.stop]
    )


def tree_scores(pairs: Iterable[tuple[Sequence[Tree], Sequence[Tree]]]) -> dict[str, float]:
    """Tagging accuracy and labelled bracket F1, pooled over each document's gold and own trees."""
    right = words = matched = total = 0
    for gold, own in pairs:
        tags = leaf_tags(gold)
        right += sum(a == b for a, b in zip(tags, leaf_tags(own), strict=True))
        words += len(tags)
        key, response = brackets(gold, tags), brackets(own, tags)
        matched += (key & response).total()
        total += key.total() + response.total()
    return {"tagging accuracy": right / max(words, 1), "bracket F1": 2 * matched / max(total, 1)}


def gold_name(document: Document, mention: Span, head: int) -> Span | None:
    """If a mention's head is a proper noun, the run of them around it, with any *of* or the like
    inside the run. The document must have its gold tags."""
    tags = document._syntax.tags if document._syntax else None
    if not tags or not tags[head].startswith("NNP"):
        return None

    def reach(places: range) -> int:
        edge = head
        for place in places:
            if tags[place].startswith("NNP"):
                edge = place
            elif document.words[place] not in _JOINERS:
                break
        return edge

    return reach(range(head, mention[0] - 1, -1)), reach(range(head, mention[1])) + 1

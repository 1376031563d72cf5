"""The spans of a tree that might be mentions, grouped by their head word."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from antecede.core.document import Span
from antecede.core.tree import Tree
from antecede.english.heads import (
    NOUN_PHRASES,
    NOUNS,
    PUNCTUATION,
    conjunction,
    head_word,
    span_head,
)

_PAIRS = {"-RRB-": "-LRB-", "''": "``"}


def candidates(tree: Tree, tags: Sequence[str], names: Iterable[Span]) -> dict[int, set[Span]]:
    """The tagger's pronouns, the parser's noun phrases and the recogniser's names."""
    spans = defaultdict[int, set[Span]](set)
    for node in tree.walk():
        if node.label in ("PRP", "PRP$"):
            spans[node.first].add((node.first, node.stop))
        elif node.label in NOUN_PHRASES and node.label != "WHNP":
            head = head_word(node)
            if tags[head] not in PUNCTUATION:
                spans[head].add(_trimmed(tags, node.first, node.stop, head))
            for first, stop in _flat_members(node):
                spans[stop - 1].add((first, stop))
    for name in names:
        spans[span_head(tree, *name)].add(name)
    return dict(spans)


def phrase_at(tree: Tree, first: int, stop: int, head: int) -> Tree:
    """The noun phrase of these tokens, or else the smallest node that holds them."""
    node = tree
    while not (node.label in NOUN_PHRASES and (node.first, node.stop) == (first, stop)):
        inner = next((child for child in node.children if head < child.stop), None)
        if inner is None or inner.first > first or inner.stop < stop:
            break
        node = inner
    return node


def _trimmed(tags: Sequence[str], first: int, stop: int, head: int) -> Span:
    """Without the punctuation at its edges, but for a mark whose partner is inside."""
    while first < head and tags[first] in PUNCTUATION:
        if any(_PAIRS.get(tag) == tags[first] for tag in tags[first + 1 : head]):
            break
        first += 1
    while stop - 1 > head and tags[stop - 1] in PUNCTUATION:
        if _PAIRS.get(tags[stop - 1]) in tags[first:stop]:
            break
        stop -= 1
    return first, stop


def _flat_members(node: Tree) -> Iterator[Span]:
    """Treebanks give the members of *the Constitution and laws* no phrases of their own."""
    if not conjunction(node):
        return
    first = node.first
    for child, following in zip(node.children, [*node.children[1:], None], strict=True):
        if child.label in ("CC", "CONJP", ","):
            first = child.stop
        elif child.label in NOUNS and (following is None or following.label in ("CC", ",")):
            yield first, child.stop

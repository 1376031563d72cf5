"""Which child, and so which word, heads a Penn Treebank phrase.

The table is in the manner of Collins (1999), changed to suit coreference: a possessive is headed by
its noun, a list of noun phrases by its conjunction, and an apposition by its first phrase.
"""

from __future__ import annotations

from collections.abc import Sequence

from antecede.core.tree import Tree

PUNCTUATION = frozenset({".", ",", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"})
NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS"})
NOUN_PHRASES = frozenset({"NP", "NML", "NX", "NAC", "WHNP"})

_VERBS = "VBD VBN MD VBZ VB VBG VBP TO"
_LEFT, _RIGHT = 1, -1
# The side to search from, then groups of labels: the first group that has a match wins.
_TABLE = {
    "ADJP": (_RIGHT, "JJ JJR JJS VBN VBG|ADJP|NN NNS NNP $ QP|ADVP RB RBR RBS"),
    "ADVP": (_RIGHT, "RB RBR RBS|ADVP|JJ JJR JJS|IN RP|NP NN"),
    "CONJP": (_RIGHT, "CC|RB|IN"),
    "FRAG": (_LEFT, "S SQ SINV VP|NP|ADJP PP ADVP SBAR"),
    "PP": (_LEFT, "IN TO VBG VBN RP SYM FW|PP"),
    "PRN": (_LEFT, "S SINV SQ VP|NP|PP"),
    "QP": (_RIGHT, "$|CD|NN NNS|QP"),
    "RRC": (_LEFT, "VP|NP|ADJP|PP|ADVP"),
    "S": (_LEFT, "VP|S SINV SQ SBARQ|ADJP|SBAR|UCP PP|NP"),
    "SBAR": (_LEFT, "S SQ SINV|SBAR|FRAG"),
    "SBARQ": (_LEFT, "SQ|S SINV|SBARQ|FRAG"),
    "SINV": (_LEFT, f"VP|{_VERBS}|SINV|S|ADJP|NP"),
    "SQ": (_LEFT, f"{_VERBS}|VP|SQ"),
    "VP": (_LEFT, f"{_VERBS}|VP|ADJP|NN NNS NP"),
    "WHADJP": (_RIGHT, "JJ ADJP|WRB"),
    "WHADVP": (_RIGHT, "WRB"),
    "WHPP": (_LEFT, "IN TO"),
}
_NOUN_RULES = (
    (_RIGHT, "NN NNS NNP NNPS NX PRP EX ADD"),
    (_LEFT, "NP WHNP"),
    (_RIGHT, "NML"),
    (_RIGHT, "$"),
    (_RIGHT, "CD FW GW"),
    (_RIGHT, "JJ JJR JJS ADJP QP VBG VBN"),
    (_RIGHT, "DT WDT WP PRP$ WP$ RB"),
)
_RULES = {
    label: [(side, frozenset(group.split())) for group in groups.split("|")]
    for label, (side, groups) in _TABLE.items()
} | dict.fromkeys(NOUN_PHRASES, tuple((side, frozenset(g.split())) for side, g in _NOUN_RULES))


def head_child(tree: Tree) -> Tree:
    """The child that heads `tree`. A leaf heads itself."""
    children = tree.children
    if len(children) <= 1:
        return children[0] if children else tree
    if (joint := conjunction(tree)) is not None:
        return joint
    for side, labels in _RULES.get(tree.label, ()):
        for child in children[::side]:
            if child.label in labels:
                return child
    ordered = children[::-1] if tree.label in NOUN_PHRASES else children
    return next((c for c in ordered if c.label not in PUNCTUATION and c.label != "POS"), ordered[0])


def head_word(tree: Tree) -> int:
    """The index of the token that heads `tree`."""
    while tree.children:
        tree = head_child(tree)
    return tree.first


def conjunction(tree: Tree) -> Tree | None:
    """The last conjunction of a list of noun phrases or nouns, and None for any other phrase.

    "The black and white cat" and "research and development costs" are not lists.
    """
    if tree.label not in NOUN_PHRASES:
        return None
    children = tree.children
    for place in range(len(children) - 2, 0, -1):
        if children[place].label in ("CC", "CONJP"):
            return children[place] if _joins(children[:place], children[place + 1 :]) else None
    return None


def _joins(before: Sequence[Tree], after: Sequence[Tree]) -> bool:
    left = [c.label for c in before if c.label not in PUNCTUATION]
    right = [c.label for c in after if c.label not in PUNCTUATION and c.label != "POS"]
    nominal = NOUNS | NOUN_PHRASES | {"PRP", "CD"}
    if not left or not right or not nominal.intersection(left) or not nominal.intersection(right):
        return False
    if NOUN_PHRASES.intersection(right) and right[-1] not in NOUNS:
        return True
    return left[-1] in nominal and (len(right) == 1 or right[-1] == left[-1])


def span_head(tree: Tree, first: int, stop: int) -> int:
    """The head of any tokens that start in `tree`, as if they were a noun phrase if they are not
    a phrase of it."""
    parts = _cover(tree, first, stop)
    return head_word(parts[0] if len(parts) == 1 else Tree("NP", first, stop, tuple(parts)))


def _cover(tree: Tree, first: int, stop: int) -> list[Tree]:
    """The largest phrases within the tokens."""
    if first <= tree.first and tree.stop <= stop:
        return [tree]
    touched = (child for child in tree.children if child.first < stop and first < child.stop)
    return [part for child in touched for part in _cover(child, first, stop)]

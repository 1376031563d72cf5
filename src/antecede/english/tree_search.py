"""The order in which Hobbs (1978) proposes noun phrases for a pronoun.

A treebank has no noun phrase over a possessive pronoun, so its leaf counts as one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from antecede.core.tree import Tree
from antecede.english.heads import head_child

_CLAUSES = ("S", "SINV", "SQ")
Proposal = tuple[int, Tree]
"""The step's number, and the phrase."""


def proposals(trees: Sequence[Tree], number: int, pronoun: int) -> Iterator[Proposal]:
    """For the token `pronoun`, which is in `trees[number]`."""
    trail = _path(trees[number], pronoun)
    if len(trail) > 1 and trail[-2].label == "NP" and len(trail[-2].children) == 1:
        trail.pop()  # Step 1: begin at the pronoun's own noun phrase.
    tops = [d for d, node in enumerate(trail[:-1]) if d == 0 or _is_np_or_s(node)]
    bottom = len(trail) - 1
    for depth in reversed(tops):  # Steps 2 and 5, and step 9.
        top, climbed = trail[depth], trail[depth : bottom + 1]
        if bottom == len(trail) - 1:
            yield from ((3, node) for node, between in _beside(climbed, left=True) if between)
        else:
            if top.label == "NP" and not _comes_through_head(climbed):
                yield 6, top
            yield from ((7, node) for node, _ in _beside(climbed, left=True))
            if top.label in _CLAUSES:
                yield from ((8, node) for node, _ in _beside(climbed, left=False))
        bottom = depth
    for earlier in range(number - 1, -1, -1):
        yield from ((4, node) for node, _ in _levels([trees[earlier]], _children) if _is_np(node))


def subjects(tree: Tree, pronoun: int) -> Iterator[Tree]:
    """The subject of each clause around the pronoun, the nearest first."""
    for clause in reversed(_path(tree, pronoun)):
        if clause.label in _CLAUSES:
            before = [c for c in clause.children if c.label == "NP" and c.stop <= pronoun]
            yield from [c for c in before if c.function == "SBJ"] or before[-1:]


def _path(tree: Tree, token: int) -> list[Tree]:
    path = [tree]
    while path[-1].children:
        path.append(next(child for child in path[-1].children if token < child.stop))
    return path


def _is_np(node: Tree) -> bool:
    return node.label in ("NP", "PRP$")


def _is_np_or_s(node: Tree) -> bool:
    return node.label == "NP" or node.label in _CLAUSES


def _children(node: Tree) -> Sequence[Tree]:
    return node.children


def _comes_through_head(trail: Sequence[Tree]) -> bool:
    return head_child(trail[0]) is trail[1]


def _beside(trail: Sequence[Tree], left: bool) -> Iterator[tuple[Tree, bool]]:
    """The noun phrases to one side of the trail. On the right, none inside an NP or S."""
    start, passed = trail[-1], set(trail)

    def below(node: Tree) -> Sequence[Tree]:
        if node is start or (not left and node not in passed and _is_np_or_s(node)):
            return ()
        if left:
            return [child for child in node.children if child.first < start.stop]
        return [child for child in node.children if child.stop > start.first]

    for node, between in _levels(below(trail[0]), below):
        if _is_np(node) and node not in passed:
            yield node, between


def _levels(
    nodes: Sequence[Tree], below: Callable[[Tree], Sequence[Tree]]
) -> Iterator[tuple[Tree, bool]]:
    """Level by level, each in text order, with whether an NP or S was passed on the way down."""
    level = [(node, False) for node in nodes]
    while level:
        yield from level
        level = [(c, between or _is_np_or_s(n)) for n, between in level for c in below(n)]

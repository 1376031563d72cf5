"""A constituency tree over a document's tokens."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

# Pickling recurses. No tree of a real sentence comes near this depth.
DEEPEST = 100


@dataclass(frozen=True, slots=True, eq=False)
class Tree:
    """The phrase of the document's tokens from `first` to `stop`.

    A leaf has no children, one token, and its Penn tag as its `label`. `function` is a treebank's
    suffix, such as the SBJ of NP-SBJ. Nodes compare by identity.
    """

    label: str
    first: int
    stop: int
    children: tuple[Tree, ...] = ()
    function: str = ""

    def walk(self) -> Iterator[Tree]:
        """This node and all below it, each before its children, in text order."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.children))

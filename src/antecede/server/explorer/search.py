"""The trees that Hobbs's search walked, and the node of each proposal."""

from __future__ import annotations

from antecede.core.document import Document, Span
from antecede.core.explanation import Explanation
from antecede.formats.records import Record


def search_of(document: Document, explanation: Explanation) -> Record:
    """`trees` has each one's nodes, parents first. A node is named by its tree and its place."""
    spans = [(explanation.start, explanation.end)]
    spans += [(each.start, each.end) for each in explanation.candidates]
    trees: list[list[Record]] = []
    for tree in document._trees:
        start, end = document._char_span(tree.first, tree.stop)
        if any(start <= span[0] < end for span in spans):
            places = {node: place for place, node in enumerate(tree.walk())}
            parents = {child: place for node, place in places.items() for child in node.children}
            trees.append(
                [
                    {
                        "label": node.label,
                        "span": document._char_span(node.first, node.stop),
                        "parent": parents.get(node),
                    }
                    for node in places
                ]
            )
    if not trees:
        return {}
    own, *proposals = (_node_at(trees, span) for span in spans)
    return {"search": {"trees": trees, "pronoun": own, "proposals": proposals}}


def _node_at(trees: list[list[Record]], span: Span) -> tuple[int, int]:
    """The node whose characters are nearest the span's, and a noun phrase if there is a tie."""

    def misfit(place: tuple[int, int]) -> tuple[int, bool]:
        node = trees[place[0]][place[1]]
        start, end = node["span"]
        return abs(start - span[0]) + abs(end - span[1]), node["label"] != "NP"

    return min(((n, k) for n, tree in enumerate(trees) for k in range(len(tree))), key=misfit)

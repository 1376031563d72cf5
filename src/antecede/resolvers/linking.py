"""Links a document's mentions window by window, in time and memory linear in its length."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from antecede.core.document import Syntax
from antecede.encoding.text import Floats, Ints
from antecede.models.runtime import Graph
from antecede.resolvers.scored import ScoredMention

# The mentions before a window that the network may link to. Names meet at any distance.
REACH = 800
KEPT_CANDIDATES = 12
HOPELESS = -8.0


@dataclass
class Passage:
    """What the networks found in one window, before linking."""

    syntax: Syntax
    mentions: list[ScoredMention]
    table: Ints
    anaphors: Floats
    antecedents: Floats


def link_passages(links: Graph, passages: Iterable[Passage]) -> tuple[Syntax, list[ScoredMention]]:
    """Score each window's mentions against each other and the `REACH` before them."""
    tags: list[str] = []
    relations: list[str] = []
    governors: list[int] = []
    mentions: list[ScoredMention] = []
    for passage in passages:
        tags.extend(passage.syntax.tags)
        relations.extend(passage.syntax.relations)
        governors.extend(passage.syntax.governors)
        if not passage.mentions:
            continue
        if not mentions:
            table, antecedents = passage.table[:0], passage.antecedents[:0]
        skipped = max(len(mentions) - REACH, 0)
        table = np.concatenate([table[-REACH:], passage.table])
        antecedents = np.concatenate([antecedents[-REACH:], passage.antecedents])
        # A word-level graph from before `explain` gives no parts.
        chosen, scores, *parts = links.run(
            anaphors=passage.anaphors, antecedents=antecedents, own=passage.table, table=table
        )
        order = np.argsort(-scores, axis=1, kind="stable")[:, :KEPT_CANDIDATES]
        best = np.arange(len(order))[:, None], order
        numbers, logits = (chosen[best] + skipped).tolist(), scores[best].tolist()
        counts = (scores[best] > HOPELESS).sum(axis=1).tolist()
        for row, (mention, count) in enumerate(zip(passage.mentions, counts, strict=True)):
            mentions.append(
                replace(
                    mention,
                    candidates=tuple(numbers[row][:count]),
                    scores=tuple(logits[row][:count]),
                    parts=parts[0][row, order[row, :count]] if parts else None,
                )
            )
    return Syntax(tags, relations, governors), mentions

"""Word-level coreference (Dobrovolskii 2021; D'Oosterlinck et al. 2023).

One head word stands for each mention. A cheap score keeps some tens of antecedents for each likely
head, and a small network rescores them against "no antecedent". Unlike the paper, the encoder is
frozen, and heads grow into spans before they are linked, so that pair features can compare spans.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from antecede.core.document import Span, Syntax
from antecede.core.resolver import SCHEMES, Options
from antecede.core.result import Result
from antecede.encoding.mentions import LIKELY_HEAD, Pointers, mention_table
from antecede.encoding.text import Floats, Ints
from antecede.encoding.windows import Window
from antecede.resolvers.base import ModelResolver, Reading
from antecede.resolvers.results import build_result
from antecede.resolvers.scored import ScoredMention

# The mentions before a window that the network may link to. Names meet at any distance.
REACH = 800
KEPT_CANDIDATES = 12
_CERTAIN, _HOPELESS = 6.0, -8.0
PARTS = ("mentions", "context", "agreement", "distance", "strings", "pair network")


@dataclass
class _Passage:
    """What the networks found in one window, before linking."""

    syntax: Syntax
    mentions: list[ScoredMention]
    table: Ints
    anaphors: Floats
    antecedents: Floats


@dataclass
class _Progress:
    """What a document has given so far. Only the last `REACH` mentions keep their vectors."""

    tags: list[str] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)
    governors: list[int] = field(default_factory=list)
    mentions: list[ScoredMention] = field(default_factory=list)
    table: Ints | None = None
    antecedents: Floats | None = None


class WordLevelResolver(ModelResolver[_Passage]):
    def _open(self) -> None:
        self._words, self._mentions, self._links = map(self._graph, ("words", "mentions", "links"))

    def _resolve(self, reading: Reading, passages: Iterator[_Passage], options: Options) -> Result:
        progress = _Progress()
        for passage in passages:
            self._link(progress, passage)
        syntax = Syntax(progress.tags, progress.relations, progress.governors)
        given = reading.given is not None
        return build_result(reading.text, syntax, progress.mentions, options, given, PARTS)

    def _read(self, reading: Reading, window: Window, options: Options) -> _Passage:
        text, offset = reading.text, window.first
        scheme = np.array([SCHEMES.index(options.scheme)], dtype=np.int64)
        states, logits, starts, ends, steps, *chances, agreement = self._words.run(
            vectors=self._encoder.vectors(window),
            words=text.table[offset : window.stop],
            scheme=scheme,
        )
        tags, relations, types = (
            [self._manifest.labels[name][number] for number in chance.argmax(axis=1).tolist()]
            for name, chance in zip(("tag", "relation", "entity"), chances, strict=True)
        )
        governors = np.arange(offset, window.stop) + steps
        pointers = Pointers(starts, ends)
        if reading.given is None:
            spans = pointers.spans(np.flatnonzero(logits > LIKELY_HEAD))
            logits = logits[spans[:, 0]]
            places = [text.document._char_span(a, b + 1) for _, a, b in (spans + offset).tolist()]
        else:
            spans, places = _given_spans(reading.given, window, pointers, logits)
            logits = np.full(len(spans), _CERTAIN, dtype=np.float32)
        mentions = [
            ScoredMention(head, first, last + 1, place, chance, types[head - offset])
            for (head, first, last), place, chance in zip(
                (spans + offset).tolist(), places, (1 / (1 + np.exp(-logits))).tolist(), strict=True
            )
        ]
        table = mention_table(text, spans + offset, governors[spans[:, 0]])
        anaphors = antecedents = states[:0]
        if mentions:
            anaphors, antecedents = self._mentions.run(
                states=states,
                spans=spans,
                logits=logits,
                agreement=agreement[spans[:, 0]],
                scheme=scheme,
            )
        syntax = Syntax(tags, relations, np.where(steps == 0, -1, governors).tolist())
        return _Passage(syntax, mentions, table, anaphors, antecedents)

    def _link(self, progress: _Progress, passage: _Passage) -> None:
        """Score one window's mentions against each other and the `REACH` before them."""
        progress.tags.extend(passage.syntax.tags)
        progress.relations.extend(passage.syntax.relations)
        progress.governors.extend(passage.syntax.governors)
        if not passage.mentions:
            return
        table, antecedents = passage.table, passage.antecedents
        if progress.table is not None and progress.antecedents is not None:
            table = np.concatenate([progress.table[-REACH:], table])
            antecedents = np.concatenate([progress.antecedents[-REACH:], antecedents])
        progress.table, progress.antecedents = table, antecedents
        # A graph from before `explain` gives no parts.
        chosen, scores, *parts = self._links.run(
            anaphors=passage.anaphors, antecedents=antecedents, own=passage.table, table=table
        )
        order = np.argsort(-scores, axis=1, kind="stable")[:, :KEPT_CANDIDATES]
        scores = np.take_along_axis(scores, order, axis=1)
        chosen = np.take_along_axis(chosen, order, axis=1)
        parts = [np.take_along_axis(each, order[..., None], axis=1) for each in parts]
        chosen += len(progress.mentions) + len(passage.mentions) - len(table)
        counts = (scores > _HOPELESS).sum(axis=1).tolist()
        for row, (mention, count) in enumerate(zip(passage.mentions, counts, strict=True)):
            progress.mentions.append(
                replace(
                    mention,
                    candidates=tuple(chosen[row, :count].tolist()),
                    scores=tuple(scores[row, :count].tolist()),
                    parts=parts[0][row, :count].copy() if parts else None,
                )
            )


def _given_spans(
    given: list[tuple[Span, Span]], window: Window, pointers: Pointers, logits: Floats
) -> tuple[Ints, list[Span]]:
    """The caller's mentions that start in the window, in the order of their heads."""
    low, high = (
        bisect_left(given, edge, key=lambda g: g[0][0]) for edge in (window.first, window.stop)
    )
    spans = [
        (a - window.first, min(b, window.stop) - window.first) for (a, b), _ in given[low:high]
    ]
    rows = sorted(
        ((head, first, stop - 1), place)
        for head, (first, stop), (_, place) in zip(
            pointers.heads(spans, logits), spans, given[low:high], strict=True
        )
    )
    return np.array([row for row, _ in rows], np.int64).reshape(-1, 3), [place for _, place in rows]

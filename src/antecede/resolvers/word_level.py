"""Word-level coreference (Dobrovolskii 2021; D'Oosterlinck et al. 2023).

One head word stands for each mention. A cheap score keeps some tens of antecedents for each likely
head, and a small network rescores them against "no antecedent". Unlike the paper, the encoder is
frozen, and heads grow into spans before they are linked, so that pair features can compare spans.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from functools import partial

import numpy as np

from antecede.core.document import Span, Syntax
from antecede.core.resolver import SCHEMES, Options, Scheme
from antecede.core.result import Result
from antecede.encoding.mentions import LIKELY_HEAD, Pointers, mention_table
from antecede.encoding.text import Floats, Ints
from antecede.encoding.windows import Window
from antecede.resolvers.base import ModelResolver, Reading
from antecede.resolvers.linking import Passage, link_passages
from antecede.resolvers.relations.finding import Extra, set_aside, with_relations
from antecede.resolvers.relations.head import Head, Heads
from antecede.resolvers.results import build_result
from antecede.resolvers.scored import ScoredMention

_CERTAIN = 6.0
PARTS = ("mentions", "context", "agreement", "distance", "strings", "pair network")


class WordLevelResolver(ModelResolver[tuple[Passage, Extra | None]]):
    accepts = ("relation_model",)
    finds_relations = True

    def _open(self) -> None:
        self._words, self._mentions, self._links = map(self._graph, ("words", "mentions", "links"))
        self._heads = Heads(self.name, self._manifest.encoder, self._device)

    @property
    def _relations(self) -> Head:
        return self._heads[self._settings.relation_model]

    def _resolve(
        self, reading: Reading, passages: Iterator[tuple[Passage, Extra | None]], options: Options
    ) -> Result:
        extras: list[Extra] = []
        syntax, mentions = link_passages(self._links, set_aside(passages, extras))
        given = reading.given is not None
        build = partial(build_result, reading.text, syntax, given=given, part_names=PARTS)
        if options.relations:
            return with_relations(self._relations, reading.text, extras, mentions, build, options)
        return build(mentions, options)

    def _read(
        self, reading: Reading, window: Window, options: Options
    ) -> tuple[Passage, Extra | None]:
        vectors = self._encoder.vectors(window)
        find = partial(self._find, reading, window, vectors)
        if not options.relations:
            return find(options.scheme), None
        # LitBank marks few kinds of thing, and relations hold between all kinds.
        is_narrow = options.scheme == "litbank" and "gum" in self._manifest.schemes
        spare = find("gum").mentions if is_narrow and reading.given is None else []
        notes = self._relations.read(reading.text, window, vectors)
        return find(options.scheme), Extra(notes, spare)

    def _find(self, reading: Reading, window: Window, vectors: Floats, name: Scheme) -> Passage:
        text, offset = reading.text, window.first
        scheme = np.array([SCHEMES.index(name)], dtype=np.int64)
        states, logits, starts, ends, steps, *chances, agreement = self._words.run(
            vectors=vectors,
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
        return Passage(syntax, mentions, table, anaphors, antecedents)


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

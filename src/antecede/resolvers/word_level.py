"""Word-level coreference (Dobrovolskii 2021; D'Oosterlinck et al. 2023).

One head word stands for each mention. A cheap score keeps some tens of antecedents for each likely
head, and a small network rescores them against "no antecedent". Unlike the paper, the encoder is
frozen, and heads grow into spans before they are linked, so that pair features can compare spans.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from antecede.core.resolver import Options, Scheme
from antecede.core.result import Result
from antecede.encoding.text import Floats
from antecede.encoding.windows import Window
from antecede.resolvers.base import ModelResolver, Reading
from antecede.resolvers.linking import Passage, link_passages
from antecede.resolvers.relations.finding import Extra, set_aside, with_relations
from antecede.resolvers.relations.head import Head, Heads
from antecede.resolvers.results import build_result
from antecede.resolvers.words import Words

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
        vectors = self._vectors(window)
        find = partial(self._find, reading, window, vectors)
        if not options.relations:
            return find(options.scheme), None
        # LitBank marks few kinds of thing, and relations hold between all kinds.
        is_narrow = options.scheme == "litbank" and "gum" in self._manifest.schemes
        spare = find("gum").mentions if is_narrow and reading.given is None else []
        notes = self._relations.read(reading.text, window, self._base_vectors(window, vectors))
        return find(options.scheme), Extra(notes, spare)

    def _vectors(self, window: Window) -> Floats:
        return self._encoder.vectors(window)

    def _base_vectors(self, window: Window, vectors: Floats) -> Floats:
        """Those of the frozen encoder, which the relations head reads."""
        return vectors

    def _find(self, reading: Reading, window: Window, vectors: Floats, scheme: Scheme) -> Passage:
        rows = reading.text.table[window.first : window.stop]
        words = Words.read(self._words, self._manifest.labels, vectors, rows, scheme)
        found = words.propose(reading, window)
        anaphors = antecedents = words.states[:0]
        if found.places:
            anaphors, antecedents = self._mentions.run(
                states=words.states,
                spans=found.spans,
                logits=found.logits,
                agreement=words.agreement[found.spans[:, 0]],
                scheme=words.scheme,
            )
        table = found.table(reading.text)
        return Passage(found.syntax, found.mentions, table, anaphors, antecedents)

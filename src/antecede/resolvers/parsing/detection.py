"""Pipeline mention detection: from a document's parses to its mentions and their syntax."""

from __future__ import annotations

import copy
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from antecede.core.document import Span
from antecede.core.resolver import Scheme
from antecede.core.tree import Tree
from antecede.english.heads import span_head
from antecede.english.phrases import analyse
from antecede.english.roles import Grammar
from antecede.english.weather import is_ambient
from antecede.english.words import Pronoun, pronoun_of
from antecede.models.manifest import WIDTH
from antecede.resolvers.analysis import Analysis, Found
from antecede.resolvers.base import Reading
from antecede.resolvers.parsing.candidates import candidates, phrase_at
from antecede.resolvers.parsing.parser import Chances, Parse

KEPT = 0.15
"""The filter keeps a candidate that is at least this likely to refer."""
_DUMMY = 0.5
# The chance of coreferring says little of a singleton's edges, so that of referring helps it.
_REFERRING_SHARE = 0.05
_NEVER_EMPTY = (Pronoun.HE, Pronoun.SHE, Pronoun.THEY)
_UNLIKELY = Chances(0.0, 0.0)


class _Parsed(tuple[Tree, ...]):
    """The parser's trees, so that a result's document does not pass them off as the user's."""


@dataclass(frozen=True)
class _Choice:
    head: int
    tokens: Span
    chances: Chances
    characters: Span | None = None


def detect(
    reading: Reading, parses: Iterable[Parse], scheme: Scheme, mention_filter: bool, vectors: bool
) -> Analysis:
    """`parses` are those of the document's windows, in order, with `vectors` if they are wanted."""
    detector = _Detector(reading, scheme, mention_filter)
    held, rows = np.zeros((0, WIDTH), dtype=np.float16), []
    for parse in parses:
        first, count = detector.done, len(detector.mentions)
        detector.take(parse)
        if parse.vectors is not None:
            held = np.concatenate([held, parse.vectors])
            rows.append(held[[found.head - first for found in detector.mentions[count:]]])
            held = held[detector.done - first :]
    text = copy.copy(reading.text)
    text.document = replace(text.document, _trees=detector.supplied or _Parsed(detector.trees))
    return Analysis(
        text,
        detector.grammar.syntax,
        detector.mentions,
        reading.given is not None,
        np.concatenate([held, *rows]) if vectors else None,
    )


class _Detector:
    def __init__(self, reading: Reading, scheme: Scheme, mention_filter: bool) -> None:
        self._text, self._given = reading.text, reading.given
        self._scheme, self._filter = scheme, mention_filter
        trees, size = self._text.document._trees, len(self._text.words)
        is_usable = trees and trees[-1].stop == size and not isinstance(trees, _Parsed)
        self.supplied = trees if is_usable else ()
        self.trees = list(self.supplied)
        self.grammar = Grammar(self._text.words)
        self.mentions: list[Found] = []
        self._next = 0
        self._types: list[str] = []
        self._names: list[Span] = []
        self._chances: dict[Span, Chances] | None = None

    @property
    def done(self) -> int:
        """How many tokens have had their mentions found."""
        return len(self.grammar.tags)

    def take(self, parse: Parse) -> None:
        """A user's tree may be longer than a window. It then waits for the next."""
        self._types += parse.types
        self._names = [name for name in self._names if name[0] >= self.done] + parse.names
        if parse.chances is not None:
            waiting = {s: c for s, c in (self._chances or {}).items() if s[0] >= self.done}
            self._chances = waiting | parse.chances
        if not self.supplied:
            self.trees += parse.trees
        while self._next < len(self.trees) and self.trees[self._next].stop <= parse.stop:
            tree = self.trees[self._next]
            self.grammar.add(tree)
            self._mark_dummies(tree)
            choices = self._detected(tree) if self._given is None else self._chosen(tree)
            ordered = sorted(choices, key=lambda c: (c.head, c.tokens[1] - c.tokens[0]))
            self.mentions += [self._found(tree, choice) for choice in ordered]
            self._next += 1

    def _chance(self, span: Span) -> Chances:
        return Chances(1.0, 0.5) if self._chances is None else self._chances.get(span, _UNLIKELY)

    def _mark_dummies(self, tree: Tree) -> None:
        words, grammar = self._text.words, self.grammar
        for word in range(tree.first, tree.stop):
            if words[word].lower() == "it" and grammar.tags[word] == "PRP":
                is_unlikely = max(self._chance((word, word + 1))) < _DUMMY
                if is_unlikely or is_ambient(words, grammar.syntax, word):
                    grammar.relations[word] = "expl"

    def _chosen(self, tree: Tree) -> Iterator[_Choice]:
        given = self._given or []
        low, high = (
            bisect_left(given, at, key=lambda g: g[0][0]) for at in (tree.first, tree.stop)
        )
        for tokens, characters in given[low:high]:
            yield _Choice(span_head(tree, *tokens), tokens, Chances(1.0, 1.0), characters)

    def _detected(self, tree: Tree) -> Iterator[_Choice]:
        """A head has one mention: the likeliest of its spans, and of equals the longest."""

        def within(spans: Iterable[Span]) -> list[Span]:
            return [span for span in spans if tree.first <= span[0] and span[1] <= tree.stop]

        heads = candidates(tree, self.grammar.tags, within(self._names))
        if not self.supplied:  # The parser's attachments are open to doubt, and the user's are not.
            known = {span for spans in heads.values() for span in spans}
            for span in within(self._chances or ()):
                if span not in known:
                    heads.get(span_head(tree, *span), set()).add(span)
        taken = set()
        for head, spans in heads.items():
            referring, coreferring = map(sum, zip(*map(self._chance, spans), strict=True))
            chances = Chances(min(max(referring, coreferring), 1.0), min(coreferring, 1.0))
            if self.grammar.relations[head] == "expl":
                chances = _UNLIKELY
            elif pronoun_of(self._text.words[head]) in _NEVER_EMPTY:
                chances = chances._replace(referring=1.0)
            best = max(spans, key=self._fitness)
            if best not in taken and (chances.referring >= KEPT or not self._filter):
                taken.add(best)
                yield _Choice(head, best, chances)

    def _fitness(self, span: Span) -> tuple[float, int, int]:
        chance, coreferring = self._chance(span)
        if self._scheme == "ontonotes":
            chance = coreferring + _REFERRING_SHARE * chance
        return chance, span[1] - span[0], span[0]

    def _found(self, tree: Tree, choice: _Choice) -> Found:
        head, tokens = choice.head, choice.tokens
        type = None if self._types[head] == "_" else self._types[head]
        known = tokens[0], min(tokens[1], tree.stop)
        return Found(
            head,
            *tokens,
            span=choice.characters or self._text.document._char_span(*tokens),
            kind=analyse(self._text.words, self.grammar.syntax, known, head, type == "person").kind,
            type=type,
            role=self.grammar.roles[head],
            tree=self._next,
            node=phrase_at(tree, *tokens, head),
            probability=choice.chances.referring,
            coreferring=choice.chances.coreferring,
        )

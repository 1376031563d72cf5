"""Gold documents, and the part of them that a resolver may see."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from antecede.core.document import Document, Span
from antecede.core.errors import AntecedeError
from antecede.core.resolver import Resolver, Scheme
from antecede.core.result import Result
from antecede.evaluation.offsets import is_tokenised
from antecede.evaluation.scoring import annotated
from antecede.formats.conllu import raw_text
from antecede.formats.gap import GapRow
from antecede.formats.winobias import WinoBiasRow


@dataclass(frozen=True)
class Setup:
    """What a resolver is given, and what is scored."""

    gold_mentions: bool = False
    raw: bool = False
    scheme: Scheme = "ontonotes"
    singletons: bool = False

    def __str__(self) -> str:
        return (
            f"mentions:{'gold' if self.gold_mentions else 'own'}"
            f"|input:{'raw' if self.raw else 'as-given'}|scheme:{self.scheme}"
        )


@dataclass(frozen=True)
class Benchmark:
    """Gold documents, by the way they are scored. `corpus` is labelled in full."""

    corpus: Sequence[Result]
    gap: Sequence[Result]
    winobias: Sequence[Result]
    setup: Setup

    @classmethod
    def read(cls, paths: Sequence[Path], setup: Setup, format: str | None = None) -> Benchmark:
        corpus: list[Result] = []
        gap: list[Result] = []
        winobias: list[Result] = []
        for path in paths:
            for gold in annotated(path, "gold data", format):
                if isinstance(gold.document._source, GapRow):
                    gap.append(gold)
                elif isinstance(gold.document._source, WinoBiasRow):
                    winobias.append(gold)
                else:
                    corpus.append(_raw(gold) if setup.raw else gold)
        if not any(gold.entities for gold in corpus) and (corpus or not (gap or winobias)):
            raise AntecedeError(
                f"There is no coreference annotation to score against in "
                f"{', '.join(map(str, paths))}. Give gold data, such as CoNLL or CoNLL-U files."
            )
        if winobias and setup.gold_mentions:
            raise AntecedeError(
                "WinoBias marks only the right occupation, so its mentions give the answer away. "
                "Use --mentions own."
            )
        return cls(corpus, gap, winobias, setup)

    @property
    def documents(self) -> list[Result]:
        return [*self.corpus, *self.gap, *self.winobias]

    def predict(
        self, resolver: Resolver, gold: Sequence[Result], advance: Callable[[], object]
    ) -> list[Result]:
        """The resolver's answer to each of these gold documents."""
        results = []
        for result in self._resolve(resolver, gold):
            results.append(result)
            advance()
        return results

    def _resolve(self, resolver: Resolver, gold: Sequence[Result]) -> Iterator[Result]:
        scheme, singletons = self.setup.scheme, self.setup.singletons
        if not self.setup.gold_mentions:
            return resolver.pipe(map(self._blind, gold), scheme=scheme, singletons=singletons)
        return (
            resolver.resolve(
                self._blind(key), mentions=self._mentions(key), scheme=scheme, singletons=singletons
            )
            for key in gold
        )

    def _blind(self, gold: Result) -> Document:
        if self.setup.raw:
            return Document(gold.text, id=gold.id, genre=gold.document.genre)
        return replace(gold.document, meta={}, _syntax=None, _source=None, _trees=())

    def _mentions(self, gold: Result) -> list[Span]:
        """The spans that are scored. A zero mention has no text to give."""
        if isinstance(row := gold.document._source, GapRow):
            return sorted([row.pronoun, *row.names])
        return sorted(
            (mention.start, mention.end)
            for entity in gold.entities
            if self.setup.singletons or len(entity.mentions) > 1
            for mention in entity.mentions
            if mention.text.strip()
        )


def _raw(gold: Result) -> Result:
    return raw_text(gold) if is_tokenised(gold.document) else gold

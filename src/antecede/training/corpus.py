"""Gold files as training material: one text, with a layer of labels for each scheme it has."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from antecede.core.document import Document, Span, Syntax
from antecede.core.errors import AntecedeError
from antecede.core.resolver import Scheme
from antecede.core.result import Result
from antecede.english.segment import segment
from antecede.formats.files import read
from antecede.formats.gap import GapRow
from antecede.formats.winobias import WinoBiasRow


@dataclass(frozen=True)
class Source:
    path: Path
    scheme: Scheme

    @property
    def name(self) -> str:
        """Enough of the path to know it by, in a manifest that is passed around."""
        return "/".join(self.path.parts[-2:])


@dataclass(frozen=True)
class GoldMention:
    """`span` and `head` count tokens. Only treebanks have heads."""

    span: Span
    head: int | None
    entity: int
    type: str | None


@dataclass(frozen=True)
class Layer:
    """One scheme's labels. An incomplete layer says nothing of the mentions that it leaves out."""

    scheme: Scheme
    mentions: list[GoldMention]
    complete: bool


@dataclass(frozen=True)
class Annotated:
    document: Document
    layers: list[Layer]

    def excerpt(self, sentences: Span, speakers: bool = True) -> Annotated:
        """A run of sentences as a text of its own."""
        whole = self.document
        bounds = whole.sentences[slice(*sentences)]
        first, stop = bounds[0][0], bounds[-1][1]
        start, end = whole._char_span(first, stop)
        syntax = whole._syntax and Syntax(
            whole._syntax.tags[first:stop],
            whole._syntax.relations[first:stop],
            [max(governor - first, -1) for governor in whole._syntax.governors[first:stop]],
        )
        document = Document(
            whole.text[start:end],
            tokens=tuple((a - start, b - start) for a, b in whole.tokens[first:stop]),
            sentences=tuple((a - first, b - first) for a, b in bounds),
            speakers=whole.speakers[slice(*sentences)] if speakers else (),
            _syntax=syntax,
        )

        def moved(mention: GoldMention) -> GoldMention:
            span = mention.span[0] - first, mention.span[1] - first
            head = None if mention.head is None else mention.head - first
            return replace(mention, span=span, head=head)

        layers = [
            replace(
                layer,
                mentions=[
                    moved(m) for m in layer.mentions if first <= m.span[0] < m.span[1] <= stop
                ],
            )
            for layer in self.layers
        ]
        return Annotated(document, layers)


def read_corpora(sources: Sequence[Source]) -> list[list[Annotated]]:
    """A corpus for each source. A text that an earlier one has in another scheme joins it."""
    corpora = []
    seen: dict[tuple[str, ...], Annotated] = {}
    for source in sources:
        results = read(source.path)
        if not any(len(entity.mentions) > 1 for result in results for entity in result.entities):
            raise AntecedeError(
                f"{source.path} has no coreference to learn from. "
                "Give files in which some entity has two mentions."
            )
        corpus = []
        for result in results:
            document = segment(result.document)
            layer = layer_of(result, document, source.scheme)
            twin = seen.get(document.words)
            if twin and all(other.scheme != layer.scheme for other in twin.layers):
                twin.layers.append(layer)
            elif document.tokens:
                seen[document.words] = Annotated(document, [layer])
                corpus.append(seen[document.words])
        if corpus:
            corpora.append(corpus)
    return corpora


def layer_of(result: Result, document: Document, scheme: Scheme) -> Layer:
    mentions: dict[Span, GoldMention] = {}
    for number, entity in enumerate(result.entities):
        for mention in entity.mentions:
            span = document._token_span(mention.start, mention.end)
            if mention.start < mention.end and span[0] < span[1]:
                head = _head(span, document._syntax) if document._syntax else None
                mentions.setdefault(span, GoldMention(span, head, number, entity.type))
    partial = isinstance(document._source, GapRow | WinoBiasRow) or document.meta.get("partial")
    return Layer(scheme, list(mentions.values()), complete=not partial)


def _head(span: Span, syntax: Syntax) -> int:
    """The word that governs the span or, so that *Ana* and *Ana and Bo* differ, its conjunction."""
    words = range(*span)
    governors, relations = syntax.governors, syntax.relations
    tops = [word for word in words if governors[word] not in words] or [span[0]]
    head = next((word for word in tops if relations[word] != "punct"), tops[0])
    conjuncts = {word for word in words if governors[word] == head and relations[word] == "conj"}
    for relation in ("cc", "punct"):
        for word in words:
            if governors[word] in conjuncts and relations[word] == relation:
                return word
    return head

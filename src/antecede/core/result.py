"""Mentions, entities and links: one set of types for gold data and for predictions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from antecede.core.document import Document, Span
from antecede.core.errors import AntecedeError

Kind = Literal["name", "nominal", "pronoun"]


@dataclass(frozen=True, slots=True)
class Mention:
    """A stretch of the text that refers to something. Gold data may lack kind and confidence."""

    start: int
    end: int
    text: str
    kind: Kind | None = None
    confidence: float | None = None
    _: KW_ONLY
    # The characters of the head word.
    _head: Span | None = field(default=None, repr=False, compare=False)
    # The pieces of a discontinuous mention.
    _parts: tuple[Span, ...] = field(default=(), repr=False)
    # The empty nodes of CoNLL-U on which it opens or closes, each as the number of tokens before
    # it and its rank in that gap, from 1. A mention of empty nodes alone has `start == end`.
    _empty: tuple[tuple[int, int], ...] = field(default=(), repr=False)


@dataclass(frozen=True, slots=True)
class Entity:
    """The mentions of one thing, in text order. Pronouns alone give an entity no `name`."""

    mentions: tuple[Mention, ...]
    name: str | None = None
    type: str | None = None


@dataclass(frozen=True, slots=True)
class Link:
    """A mention's relation to other mentions."""

    mention: Span
    antecedents: tuple[Span, ...]
    relation: str
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Candidate:
    """An antecedent that was weighed. "No antecedent" scores 0."""

    span: Span
    score: float


@dataclass(frozen=True)
class Result:
    """A document and its entities, in order of first mention."""

    document: Document
    entities: tuple[Entity, ...] = ()
    _: KW_ONLY
    # Relations that do not merge entities: bridging and split antecedents.
    _links: tuple[Link, ...] = field(default=(), repr=False)
    # The antecedent that was chosen for each linked mention.
    _antecedents: Mapping[Span, Span] = field(default_factory=dict, repr=False, compare=False)
    # The best candidates of each mention, best first.
    _candidates: Mapping[Span, tuple[Candidate, ...]] = field(
        default_factory=dict, repr=False, compare=False
    )

    def __post_init__(self) -> None:
        for entity in self.entities:
            for mention in entity.mentions:
                start, end = mention.start, mention.end
                if not 0 <= start <= end <= len(self.text) or self.text[start:end] != mention.text:
                    raise AntecedeError(
                        f"The mention {mention.text!r} is not at {start}-{end} of the text. "
                        "Offsets count characters from 0, with an exclusive end."
                    )

    @property
    def text(self) -> str:
        return self.document.text

    @property
    def id(self) -> str | int | None:
        return self.document.id

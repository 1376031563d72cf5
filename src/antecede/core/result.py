"""Mentions, entities and links: one set of types for gold data and for predictions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Literal

from antecede.core.document import Document, Span
from antecede.core.edits import (
    Change,
    Edit,
    Names,
    RewriteOptions,
    apply,
    check_names,
    check_span,
    place,
)
from antecede.core.errors import AntecedeError
from antecede.core.explanation import Explanation

Kind = Literal["name", "nominal", "pronoun"]
_REWRITES_KEPT = 4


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
    """A mention's relation to other mentions, all given as character spans.

    `relation` is coreference, anaphora, cataphora, apposition, predication, split or bridging.
    Only a split link has several `antecedents`, and only a cataphoric one points forward.
    """

    mention: Span
    antecedents: tuple[Span, ...]
    relation: str
    confidence: float | None = None


@dataclass(frozen=True)
class Result:
    """A document and its entities, in order of first mention."""

    document: Document
    entities: tuple[Entity, ...] = ()
    _: KW_ONLY
    _links: tuple[Link, ...] = field(default=(), repr=False)
    # None unless relations were asked for.
    _non_referring: tuple[Span, ...] | None = field(default=None, repr=False)
    # The antecedent that was chosen for each linked mention.
    _antecedents: Mapping[Span, Span] = field(default_factory=dict, repr=False, compare=False)
    # For each span that the method took for a mention, linked or not.
    _explanations: Mapping[Span, Explanation] = field(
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

    @property
    def links(self) -> tuple[Link, ...]:
        """What `relations=True` found, in text order, or the links that a file holds.

        A link may join mentions that are in no entity, since singletons are dropped by default.
        """
        return self._links

    @property
    def non_referring(self) -> tuple[Span, ...]:
        """Each *it* that stands for nothing, as in *it rains*, if `relations=True` was given."""
        return self._non_referring or ()

    def explain(self, mention: Mention | Span) -> Explanation:
        """Why a mention, or the one at these offsets, was linked as it was or not at all."""
        span: object = (mention.start, mention.end) if isinstance(mention, Mention) else mention
        if not isinstance(span, tuple | list) or list(map(type, span)) != [int, int]:
            raise AntecedeError(f"explain takes a mention or (start, end), not {mention!r}.")
        if self.entities and not self._explanations:
            raise AntecedeError("This result holds no scores. Resolve its text to get them.")
        if (span[0], span[1]) not in self._explanations:
            raise AntecedeError(
                f"The model found no mention at {span[0]}-{span[1]}. To have that span weighed, "
                "resolve the text with it in `mentions`."
            )
        return self._explanations[span[0], span[1]]

    def rewrite(
        self,
        *,
        threshold: float = 0.0,
        first_and_second_person: bool = False,
        descriptions: bool = False,
        skip_named: bool = False,
        names: Names | None = None,
        span: Span | None = None,
    ) -> str:
        """The text with each third-person pronoun replaced by its entity's name.

        `threshold` leaves links of lower confidence alone. `first_and_second_person` also replaces
        *I*, *we* and *you*, and `descriptions` such phrases as *the company*. `skip_named` leaves a
        pronoun whose entity is named earlier in its sentence. `names` maps an entity's index, its
        name or a mention's text to the name to write. `span` gives only those characters,
        rewritten with the whole document's entities; an edit that its edge cuts is left out.
        """
        edits = self.edits(
            threshold=threshold,
            first_and_second_person=first_and_second_person,
            descriptions=descriptions,
            skip_named=skip_named,
            names=names,
            span=span,
        )
        return apply(edits, self.text, check_span(span, self.text))

    def edits(
        self,
        *,
        threshold: float = 0.0,
        first_and_second_person: bool = False,
        descriptions: bool = False,
        skip_named: bool = False,
        names: Names | None = None,
        span: Span | None = None,
    ) -> tuple[Edit, ...]:
        """What `rewrite` changes with the same options, in text order and without overlaps."""
        from antecede.english.rewriting import plan

        chunk = check_span(span, self.text)
        options = RewriteOptions(
            threshold,
            bool(first_and_second_person),
            bool(descriptions),
            bool(skip_named),
            check_names(names, len(self.entities)),
        )
        changes = self._rewrites.get(options)
        if changes is None:
            if len(self._rewrites) >= _REWRITES_KEPT:
                self._rewrites.clear()
            changes = self._rewrites[options] = plan(self, options)
        return place(changes, self.text, chunk)

    def _repr_html_(self) -> str:
        from antecede.formats.html import notebook_view

        return notebook_view(self)

    @cached_property
    def _rewrites(self) -> dict[RewriteOptions, tuple[Change, ...]]:
        """The whole document's changes for recent options, so that a chunk is only a look-up."""
        return {}

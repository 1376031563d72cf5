"""What a reader keeps of its file for the writers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from antecede.core.document import Document
from antecede.core.result import Entity, Link, Result


@dataclass(kw_only=True, eq=False)
class Source:
    """The `_source` of a document. Each format adds what its own writer needs.

    `tags`, `lemmas` and `parses` are empty, or have a string or None for each token.
    """

    # The coreference as it was read.
    entities: tuple[Entity, ...] = ()
    links: tuple[Link, ...] = ()
    has_tokens: bool = True

    def unchanged_in(self, result: Result) -> bool:
        return result.entities == self.entities and result._links == self.links

    def tags(self) -> Sequence[str | None]:
        return ()

    def lemmas(self) -> Sequence[str | None]:
        return ()

    def parses(self) -> Sequence[str | None]:
        """Each token's share of its sentence's tree, such as `(S(NP*`."""
        return ()

    def extras(self, result: Result) -> set[str]:
        """The names of whatever else is here, which only the same format can hold."""
        return set()


def has_own_tokens(result: Result) -> bool:
    """Whether the tokens came from a file, so that no writer may change them."""
    source = result.document._source
    return isinstance(source, Source) and source.has_tokens


def with_source(document: Document, source: Source) -> Document:
    return replace(document, _source=source)

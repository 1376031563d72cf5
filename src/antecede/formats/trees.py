"""Bracketed trees, as in the Penn Treebank. A file is one document, and has no entities."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from antecede.core.bracketed import BracketError, TreeReader
from antecede.core.document import Document
from antecede.core.result import Result
from antecede.formats.faults import FileError
from antecede.formats.source import Source


@dataclass(kw_only=True, eq=False)
class TreeSource(Source):
    leaf_tags: list[str] = field(default_factory=list)
    bits: list[str] = field(default_factory=list)

    def tags(self) -> list[str]:
        return self.leaf_tags

    def parses(self) -> list[str]:
        return self.bits


def read(text: str, name: str) -> Iterator[Result]:
    reader = TreeReader()
    try:
        reader.read(text)
    except BracketError as error:
        raise FileError(name, text.count("\n", 0, error.position) + 1, str(error)) from None
    if reader.trees:
        file = PurePath(name)
        stem = (file.with_suffix("") if file.suffix.lower() == ".gz" else file).stem
        document = Document.from_tokens(reader.sentences, id=stem)
        source = TreeSource(leaf_tags=reader.tags, bits=reader.bits)
        yield Result(replace(document, _trees=tuple(reader.trees), _source=source))

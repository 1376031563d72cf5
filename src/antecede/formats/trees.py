"""Bracketed trees, as in the Penn Treebank. A file is one document, and has no entities."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePath

from antecede.core.document import Document
from antecede.core.result import Result
from antecede.formats.faults import FileError, quoted
from antecede.formats.source import Source, with_source

_ITEM = re.compile(
    r"\(\s*(?P<tag>[^\s()]+)\s+(?P<word>[^\s()]+)\s*\)|\(\s*(?P<label>[^\s()]*)|\)|[^\s()]+"
)
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPE = re.compile("|".join(_ESCAPES))


@dataclass(kw_only=True, eq=False)
class TreeSource(Source):
    leaf_tags: list[str] = field(default_factory=list)
    bits: list[str] = field(default_factory=list)

    def tags(self) -> list[str]:
        return self.leaf_tags

    def parses(self) -> list[str]:
        return self.bits


def read(text: str, name: str) -> Iterator[Result]:
    """Traces (`-NONE-`) are not tokens, and the phrases that hold nothing else go with them."""

    def error(position: int, message: str) -> FileError:
        return FileError(name, text.count("\n", 0, position) + 1, message)

    source = TreeSource()
    sentences: list[list[str]] = []
    labels: list[str] = []
    start = begun = 0  # Where the tree starts, and how many open phrases have a word so far.
    for item in _ITEM.finditer(text):
        if not labels and item[0][0] == "(":
            sentences.append([])
            start = item.start()
        if item["word"]:
            if item["tag"] != "-NONE-":
                sentences[-1].append(_ESCAPE.sub(lambda match: _ESCAPES[match[0]], item["word"]))
                source.leaf_tags.append(item["tag"])
                source.bits.append("".join(f"({label}" for label in labels[begun:]) + "*")
                begun = len(labels)
        elif item[0][0] == "(":
            labels.append(item["label"] or "TOP")
        elif item[0] != ")":
            raise error(
                item.start(), f"{quoted(item[0])} has no tag. Write each word as in (NN bicycle)."
            )
        elif not labels:
            raise error(item.start(), "')' closes a bracket that is not open. Remove it.")
        else:
            if begun == len(labels):
                source.bits[-1] += ")"
                begun -= 1
            labels.pop()
    if labels:
        raise error(start, "The tree that starts here is never closed. Add the missing ')'.")
    if any(sentences):
        file = PurePath(name)
        stem = (file.with_suffix("") if file.suffix.lower() == ".gz" else file).stem
        yield Result(with_source(Document.from_tokens(sentences, id=stem), source))

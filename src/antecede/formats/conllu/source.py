"""A CoNLL-U document's own lines, and its nodes: the words and the empty nodes between them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from antecede.core.result import Mention, Result
from antecede.formats.source import Source

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)

STANDARD_FIELDS = ("eid", "etype", "head", "other")
ID_FIELDS = ("eid", "GRP")
TYPE_FIELDS = ("etype", "entity")
COREFERENCE = ("Entity=", "Bridge=", "SplitAnte=", "Split=")
# Udapi's stand-in for a sentence with no words, which CoNLL-U cannot otherwise hold.
NO_WORDS = ["1", "_", "_", "_", "_", "_", "0", "_", "_", "Empty=Yes"]

_KNOWN_COMMENTS = (
    "newdoc",
    "newdoc id",
    "global.Entity",
    "meta::genre",
    "speaker",
    "sent_id",
    "text",
)


class Node(NamedTuple):
    line: int  # The index in the document's lines.
    sentence: int
    token: int  # The number of words before it.
    rank: int  # 0 for a word. An empty node's place among those before the same word, from 1.


def cells_of(line: str) -> list[str]:
    cells = line.split("\t")
    if len(cells) == 10:
        return cells
    cells = line.strip().split("\t")
    return cells if len(cells) == 10 else re.split(r"[ \t]+", line.strip())


def comment_of(line: str) -> tuple[str, str]:
    """The key and the value in `# key = value`."""
    key, _, value = line.lstrip()[1:].partition("=")
    return " ".join(key.split()), value.strip()


@dataclass(kw_only=True, eq=False)
class ConlluSource(Source):
    lines: list[str] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    # The names that `global.Entity` gives to the values in a bracket.
    fields: tuple[str, ...] = STANDARD_FIELDS
    labels: set[str] = field(default_factory=set)
    brackets: dict[Mention, str] = field(default_factory=dict)

    def attributes(self, mention: Mention) -> dict[str, str]:
        """What else the file says of one of its own mentions, such as GUM's `link`."""
        values = self.brackets.get(mention, "").split("-", len(self.fields) - 1)
        return {
            name: value
            for name, value in zip(self.fields, values, strict=False)
            if value and name not in (*ID_FIELDS, *TYPE_FIELDS, "head")
        }

    def column(self, index: int) -> list[str | None]:
        cells = (cells_of(self.lines[node.line])[index] for node in self.nodes if not node.rank)
        return [None if cell == "_" else cell for cell in cells]

    def tags(self) -> list[str | None]:
        return self.column(XPOS)

    def lemmas(self) -> list[str | None]:
        return self.column(LEMMA)

    def extras(self, result: Result) -> set[str]:
        found = set()
        for line in self.lines:
            if line.lstrip().startswith("#"):
                if comment_of(line)[0] not in _KNOWN_COMMENTS:
                    found.add("comments")
            elif line.strip() and (cells := cells_of(line)) != NO_WORDS:
                misc = [item for item in cells[MISC].split("|") if not item.startswith(COREFERENCE)]
                if not cells[ID].isdecimal():
                    found.add("empty nodes" if "." in cells[ID] else "multiword tokens")
                elif {cells[UPOS], cells[FEATS], cells[DEPREL], cells[DEPS], *misc} != {"_"}:
                    found.add("the other columns")
        if any(self.attributes(m) for entity in result.entities for m in entity.mentions):
            found.add("the attributes of mentions")
        return found

"""Reads GUM's WebAnno TSV 3, for its bridging links. Each file is one document."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from antecede.core.document import Document, Span
from antecede.core.result import Entity, Link, Result
from antecede.formats.decoding import decode, opened, split_lines
from antecede.formats.entities import in_order, mention_at
from antecede.formats.faults import FileError, quoted

HEADER = "#FORMAT=WebAnno TSV 3"
_NUMBERED = re.compile(r"(.*?)(?:\[([0-9]+)\])?")
_EDGE = re.compile(r"([0-9]+-[0-9]+)(?:\[([0-9]+)_([0-9]+)\])?")
_ESCAPE = re.compile(r"\\([][\\|_;*]|->)")
_LEAST_COLUMNS = 6


@dataclass
class _Table:
    """A mention's key is its number or, if it is one word without a number, that word's address."""

    sentences: dict[str, list[str]] = field(default_factory=dict)
    size: int = 0
    spans: dict[str, Span] = field(default_factory=dict)
    types: dict[str, str] = field(default_factory=dict)
    # The line, the edge's type, the antecedent and the anaphor.
    edges: list[tuple[int, str, str, str]] = field(default_factory=list)

    def add(self, line: int, cells: list[str]) -> None:
        address = cells[0]
        self.sentences.setdefault(address.partition("-")[0], []).append(
            _ESCAPE.sub(r"\1", cells[2])
        )
        for item in _items(cells[3]):
            match = _NUMBERED.fullmatch(item)
            assert match
            key = match[2] or address
            self.spans[key] = self.spans.get(key, (self.size,))[0], self.size + 1
            self.types[key] = match[1]
        # An edge is written at the antecedent, and names the word on which the anaphor begins.
        for kind, target in zip(_items(cells[-2]), _items(cells[-1]), strict=True):
            edge = _EDGE.fullmatch(target)
            if not edge:
                raise ValueError(target)
            anaphor, antecedent = ((number or "").lstrip("0") for number in edge.group(2, 3))
            self.edges.append((line, kind, antecedent or address, anaphor or edge[1]))
        self.size += 1


def is_webanno(path: Path) -> bool:
    with opened(path) as stream:
        return HEADER.encode() in stream.read(len(HEADER) + 3)


def read(path: Path) -> Result:
    """An edge `bridge:TYPE` is bridging, a bare `bridge` a split antecedent, any other identity."""
    table = _table(path)
    document = Document.from_tokens(list(table.sentences.values()), id=path.stem)
    places = {key: document._char_span(*span) for key, span in table.spans.items()}
    chains = {key: [key] for key in places}
    links: dict[tuple[Span, str], list[Span]] = defaultdict(list)
    for line, kind, antecedent, anaphor in table.edges:
        if antecedent not in places or anaphor not in places:
            raise FileError(str(path), line, "An edge here has no mention at one end. Remove it.")
        if kind.startswith("bridge"):
            relation = "split" if kind == "bridge" else "bridging"
            links[places[anaphor], relation].append(places[antecedent])
        elif chains[antecedent] is not chains[anaphor]:
            small, large = sorted((chains[antecedent], chains[anaphor]), key=len)
            large += small
            chains.update(dict.fromkeys(small, large))
    entities = in_order(
        Entity(tuple(mention_at(document.text, places[k]) for k in chain), type=table.types[key])
        for key, chain in chains.items()
        if key == chain[0]
    )
    found = (Link(span, tuple(to), relation) for (span, relation), to in sorted(links.items()))
    return Result(document, entities, _links=tuple(found))


def _table(path: Path) -> _Table:
    with opened(path) as stream:
        lines = split_lines(decode(stream.read(), str(path)))
    table = _Table()
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.startswith("#"):
            continue
        cells = line.rstrip().split("\t")
        try:
            if len(cells) < _LEAST_COLUMNS or not cells[2]:
                raise ValueError(line)
            table.add(number, cells)
        except ValueError:
            raise FileError(
                str(path),
                number,
                f"{quoted(line)} is no row of GUM's WebAnno TSV. Give the address, offsets, word "
                "and entity first, and the edges' types and targets last.",
            ) from None
    return table


def _items(cell: str) -> list[str]:
    return [] if cell == "_" else cell.split("|")

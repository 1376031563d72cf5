"""Reads `Entity=`, `Bridge=` and `SplitAnte=` into entities and links."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote

from antecede.core.document import Document, Span
from antecede.core.result import Entity, Link, Mention
from antecede.formats.conllu.source import ID_FIELDS, TYPE_FIELDS, ConlluSource, Node
from antecede.formats.entities import in_order
from antecede.formats.faults import quoted

_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)|.")
_PART = re.compile(r"(.+)\[([0-9]{1,4})/([0-9]{1,4})\]")
_RELATIONS = {"Bridge": "bridging", "SplitAnte": "split", "Split": "split"}
# Where several words are governed from outside a mention, these are the last to be its head.
_FUNCTION_WORDS = {"punct": 2, "case": 1, "cc": 1, "det": 1, "mark": 1}


def characters(document: Document, node: Node) -> Span:
    """A word's characters. An empty node has none, and stands after its sentence's last word so
    far, or else before the first."""
    if not node.rank:
        return document.tokens[node.token]
    opens_sentence = node.token == document.sentences[node.sentence][0]
    place = document.tokens[node.token][0] if opens_sentence else document.tokens[node.token - 1][1]
    return place, place


@dataclass
class _Draft:
    """A mention whose parts are spans of nodes."""

    label: str
    bracket: str
    first: int
    size: int
    head: str = ""
    parts: list[Span] = field(default_factory=list)


class CoreferenceReader:
    """Fills in the source's `entities`, `links`, `labels` and `brackets`."""

    def __init__(
        self, document: Document, source: ConlluSource, error: Callable[[int, str], Exception]
    ) -> None:
        self.document = document
        self.source = source
        self.error: Callable[[int, str], Exception] = lambda node, message: error(
            source.nodes[node].line, message
        )
        self.drafts: list[_Draft] = []
        self.types: dict[str, str] = {}
        self.unclosed: dict[str, list[tuple[_Draft, int]]] = defaultdict(list)
        self.awaited: dict[str, list[_Draft]] = defaultdict(list)

    def read(self, misc: list[str]) -> None:
        """`misc` has the last column of each node."""
        relations = []
        for node, cell in enumerate(misc):
            if "Entity=" in cell or "Bridge=" in cell or "Split" in cell:
                for item in cell.strip().split("|"):
                    key, _, value = item.partition("=")
                    if key == "Entity":
                        self._brackets(node, value)
                    elif key in _RELATIONS:
                        relations.append((node, key, value))
        self._check_closed()
        mentions: dict[str, list[tuple[int, Mention]]] = defaultdict(list)
        for draft in self.drafts:
            mention = self._mention(draft)
            mentions[draft.label].append((draft.first, mention))
            self.source.brackets[mention] = draft.bracket
        self.source.labels = set(mentions)
        self.source.entities = in_order(
            Entity(tuple(mention for _, mention in found), type=self.types.get(label))
            for label, found in mentions.items()
        )
        self.source.links = tuple(
            link for relation in relations for link in self._links(*relation, mentions)
        )

    def _brackets(self, node: int, value: str) -> None:
        for opening, closes, closing in _BRACKET.findall(value):
            if opening:
                label = self._open(node, opening)
                if closes:
                    self._close(node, label)
            elif closing:
                self._close(node, closing)
            else:
                raise self.error(
                    node,
                    f"Entity={quoted(value)} has a stray or missing bracket. "
                    "Write (e1-person-1 to open a mention and e1) to close it.",
                )

    def _open(self, node: int, bracket: str) -> str:
        values = dict(zip(self.source.fields, bracket.split("-"), strict=False))
        label = values.get(ID_FIELDS[0]) or values.get(ID_FIELDS[1])
        if not label:
            raise self.error(
                node, f"The bracket {quoted(bracket)} has no entity id. Follow global.Entity."
            )
        part = _PART.fullmatch(label) if label[-1] == "]" else None
        entity, index, size = (part[1], int(part[2]), int(part[3])) if part else (label, 1, 1)
        if index == 1 <= size:
            draft = _Draft(entity, bracket, node, size)
            self.drafts.append(draft)
        elif awaited := self.awaited[f"{entity}[{index}/{size}]"]:
            draft = awaited.pop()
        else:
            raise self.error(node, f"{quoted(label)} follows no earlier part. Number them from 1.")
        draft.head = values.get("head") or draft.head
        kind = values.get(TYPE_FIELDS[0]) or values.get(TYPE_FIELDS[1])
        if kind and kind != "_":
            self.types.setdefault(entity, unquote(kind))
        self.unclosed[label].append((draft, node))
        return label

    def _close(self, node: int, label: str) -> None:
        if not self.unclosed[label] and "-" in label:
            # Before version 2.9, GUM repeated the whole opening bracket.
            values = dict(zip(self.source.fields, label.split("-"), strict=False))
            label = values.get("GRP", label)
        if not self.unclosed[label]:
            raise self.error(
                node, f"{quoted(label + ')')} closes a bracket that is not open. Open or remove it."
            )
        draft, first = self.unclosed[label].pop()
        draft.parts.append((first, node + 1))
        if len(draft.parts) < draft.size:
            self.awaited[f"{draft.label}[{len(draft.parts) + 1}/{draft.size}]"].append(draft)

    def _check_closed(self) -> None:
        left = [(node, label) for label, stack in self.unclosed.items() for _, node in stack]
        if left:
            node, label = min(left)
            raise self.error(
                node, f"The bracket '({label}' is never closed. Add '{label})' to its last word."
            )
        for label, drafts in self.awaited.items():
            if drafts:
                raise self.error(
                    drafts[0].first, f"This mention lacks its part {quoted(label)}. Add that part."
                )

    def _mention(self, draft: _Draft) -> Mention:
        document, nodes = self.document, self.source.nodes
        parts: list[Span] = []
        empty = set()
        for first, stop in draft.parts:
            opening, closing = nodes[first], nodes[stop - 1]
            empty |= {(node.token, node.rank) for node in (opening, closing) if node.rank}
            tokens = opening.token, closing.token + (not closing.rank)
            if tokens[0] < tokens[1]:
                parts.append(document._char_span(*tokens))
        start, end = (
            (parts[0][0], parts[-1][1]) if parts else characters(document, nodes[draft.first])
        )
        return Mention(
            start,
            end,
            document.text[start:end],
            _head=self._head(draft),
            _parts=tuple(parts) if len(parts) > 1 else (),
            _empty=tuple(sorted(empty)),
        )

    def _head(self, draft: _Draft) -> Span | None:
        nodes = [node for first, stop in draft.parts for node in self.source.nodes[first:stop]]
        if draft.head:
            number = int(draft.head) if draft.head.isdecimal() and len(draft.head) < 10 else 0
            if not 0 < number <= len(nodes):
                raise self.error(
                    draft.first,
                    f"The head of a mention of {draft.label} is {quoted(draft.head)}. "
                    f"It must be a number from 1 to {len(nodes)}, the mention's length.",
                )
            return characters(self.document, nodes[number - 1])
        tokens = [node.token for node in nodes if not node.rank]
        syntax = self.document._syntax
        if syntax is None or not tokens:
            return None
        inside = set(tokens)
        roots = [token for token in tokens if syntax.governors[token] not in inside] or tokens
        head = min(roots, key=lambda token: _FUNCTION_WORDS.get(syntax.relations[token], 0))
        return self.document.tokens[head]

    def _links(
        self, node: int, key: str, value: str, mentions: dict[str, list[tuple[int, Mention]]]
    ) -> Iterator[Link]:
        """The file links entities. A link takes the last mention of each that has begun here."""

        def nearest(label: str) -> Span:
            if label not in mentions:
                raise self.error(
                    node,
                    f"{key}={quoted(value)} names an entity that has no mention. "
                    "Write antecedent<anaphor, with ids from this document's Entity= brackets.",
                )
            found = mentions[label]
            mention = next((m for first, m in reversed(found) if first <= node), found[0][1])
            return mention.start, mention.end

        antecedents: dict[Span, list[Span]] = defaultdict(list)
        for pair in value.split(","):
            antecedent, _, anaphor = pair.partition("<")
            antecedents[nearest(anaphor.partition(":")[0])].append(nearest(antecedent))
        for span, spans in antecedents.items():
            yield Link(span, tuple(spans), _RELATIONS[key])

"""Turns entities and links into `Entity=`, `Bridge=` and `SplitAnte=`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import quote

from antecede.core.document import Span
from antecede.core.result import Entity, Mention, Result
from antecede.formats.brackets import Bracket, by_row, uncrossed
from antecede.formats.conllu.coreference import characters
from antecede.formats.conllu.source import ID_FIELDS, TYPE_FIELDS, ConlluSource
from antecede.formats.entities import in_order, mention_at
from antecede.formats.losses import Losses
from antecede.formats.tokens import token_span

_KEYS = {"bridging": "Bridge", "split": "SplitAnte"}
_RESERVED = re.compile(r"[-()|%=\s\0]")


def with_linked_singletons(result: Result) -> Result:
    """The format links entities, so each end of a predicted link must be in one."""
    if result._non_referring is None:
        return result
    ends = {
        span
        for link in result.links
        if link.relation in _KEYS
        for span in (link.mention, *link.antecedents)
    }
    ends -= {(m.start, m.end) for entity in result.entities for m in entity.mentions}
    added = [Entity((mention_at(result.text, span),)) for span in ends]
    return replace(result, entities=in_order([*result.entities, *added])) if added else result


class CoreferenceWriter:
    """Works in spans of the source's nodes. `fields` are the values that a bracket holds."""

    def __init__(
        self, result: Result, source: ConlluSource, fields: tuple[str, ...], losses: Losses
    ) -> None:
        self.result = result
        self.source = source
        self.fields = fields
        self.losses = losses
        self.labels: set[str] = set()
        self.index = {(node.token, node.rank): index for index, node in enumerate(source.nodes)}
        self.stops = {node.sentence: index + 1 for index, node in enumerate(source.nodes)}

    def attributes(self, labels: Iterator[str]) -> dict[int, list[str]]:
        """The items to add to the last column of each node. Entities take the next `labels`."""
        brackets: list[Bracket] = []
        places: dict[Span, tuple[str, int]] = {}
        for entity in self.result.entities:
            placed = self._placed(entity)
            if placed:
                label = next(labels)
                self.labels.add(label)
                for mention, parts in placed:
                    brackets += self._brackets(label, entity, mention, parts)
                    places.setdefault((mention.start, mention.end), (label, parts[0][0]))
        items = {node: [f"Entity={''.join(found)}"] for node, found in by_row(brackets).items()}
        for (node, key), pairs in self._links(places).items():
            items[node].append(f"{key}={','.join(pairs)}")
        return items

    def _placed(self, entity: Entity) -> list[tuple[Mention, list[Span]]]:
        placed = [
            (mention, parts) for mention in entity.mentions if (parts := self._parts(mention))
        ]
        placed.sort(key=lambda pair: pair[1])
        reached = 0
        for _, parts in placed:
            # The parts of two overlapping mentions of one entity could not be told apart.
            if len(parts) > 1 and parts[0][0] < reached:
                self.losses.add("the gaps in overlapping discontinuous mentions")
                parts[:] = [(parts[0][0], parts[-1][1])]
            elif len(parts) > 1:
                reached = parts[-1][1]
        return [placed[index] for index in uncrossed([parts for _, parts in placed], self.losses)]

    def _parts(self, mention: Mention) -> list[Span]:
        nodes = self.source.nodes
        empty = [self.index[node] for node in mention._empty if node in self.index and node[1]]
        if empty and mention.start == mention.end:
            return [(min(empty), max(empty) + 1)]
        parts = []
        for span in mention._parts or [(mention.start, mention.end)]:
            tokens = token_span(self.result.document, span, self.losses)
            if tokens:
                first, stop = tokens
                beside = [node for node in empty if nodes[node].token in tokens]
                held = [self.index[first, 0], self.index[stop - 1, 0], *beside]
                parts.append((min(held), max(held) + 1))
                empty = [node for node in empty if node not in beside]
        parts += [(node, node + 1) for node in empty]
        return self._in_one_sentence(_disjoint(parts)) if parts else []

    def _in_one_sentence(self, parts: list[Span]) -> list[Span]:
        limit = self.stops[self.source.nodes[parts[0][0]].sentence]
        if parts[-1][1] > limit:
            self.losses.add("the ends of mentions that run past their sentence")
        return [(first, min(stop, limit)) for first, stop in parts if first < limit]

    def _brackets(
        self, label: str, entity: Entity, mention: Mention, parts: list[Span]
    ) -> Iterator[Bracket]:
        values = self.source.attributes(mention)
        if not set(self.fields) >= set(values):
            self.losses.add("the attributes of mentions")
        if entity.type:
            kind = _RESERVED.sub(lambda match: quote(match[0]).replace("-", "%2D"), entity.type)
            values |= dict.fromkeys(TYPE_FIELDS, kind)
            if not set(TYPE_FIELDS) & set(self.fields):
                self.losses.add("entity types")
        head = self._head(mention, parts)
        if "head" in self.fields:
            later = self.fields[self.fields.index("head") + 1 :]
            # Udapi accepts a missing head only at the end of a continuous mention's bracket.
            if head or len(parts) > 1 or set(later) & {*values, *ID_FIELDS}:
                values["head"] = str(head or 1)
        elif head and mention not in self.source.brackets:
            self.losses.add("heads")
        for number, span in enumerate(parts, 1):
            name = f"{label}[{number}/{len(parts)}]" if len(parts) > 1 else label
            values |= dict.fromkeys(ID_FIELDS, name)
            opening = "-".join(values.get(field, "") for field in self.fields).rstrip("-")
            yield Bracket(span, opening, name)

    def _head(self, mention: Mention, parts: list[Span]) -> int | None:
        """The head's place in the mention, from 1."""
        if mention._head is None:
            return None
        start, end = mention._head
        nodes = (node for first, stop in parts for node in self.source.nodes[first:stop])
        for number, node in enumerate(nodes, 1):
            if bool(node.rank) == (start == end):
                span = characters(self.result.document, node)
                if span == (start, end) or (span[0] < end and start < span[1]):
                    return number
        return None

    def _links(self, places: dict[Span, tuple[str, int]]) -> dict[tuple[int, str], list[str]]:
        pairs: dict[tuple[int, str], list[str]] = defaultdict(list)
        for link in self.result._links:
            for antecedent in link.antecedents:
                label, node = places.get(link.mention, ("", 0))
                target, _ = places.get(antecedent, ("", 0))
                if link.relation in _KEYS and label and target and label != target:
                    pairs[node, _KEYS[link.relation]].append(f"{target}<{label}")
                else:
                    self.losses.add("links other than bridging and splits between its entities")
        return pairs


def _disjoint(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for first, stop in sorted(spans):
        if merged and first < merged[-1][1]:
            merged[-1] = merged[-1][0], max(stop, merged[-1][1])
        else:
            merged.append((first, stop))
    return merged

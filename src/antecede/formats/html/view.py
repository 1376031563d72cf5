"""What the drawing code is told of a result. Its offsets count characters, as Python's do."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from antecede.core.document import Span
from antecede.core.explanation import Explanation
from antecede.core.result import Result
from antecede.formats.records import Record

# Controls other than white space, overrides of the writing direction, and lone surrogates.
_UNSHOWABLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def showable(text: str) -> str:
    """The text at the same length, without what would disturb a page."""
    return _UNSHOWABLE.sub("\ufffd", text)


def view_of(result: Result, loose: Iterable[Span] = (), stop: int | None = None) -> Record:
    """The text, entities and relations, up to `stop`. `loose` spans get a grey box too."""
    stop = len(result.text) if stop is None else stop
    entities = [entity for entity in result.entities if any(m.end <= stop for m in entity.mentions)]
    boxes: list[Record] = [
        {
            "span": (mention.start, mention.end),
            "entity": number,
            "confidence": _rounded(mention.confidence),
            "antecedent": result._antecedents.get((mention.start, mention.end)),
            **({"parts": mention._parts} if mention._parts else {}),
        }
        for number, entity in enumerate(entities)
        for mention in entity.mentions
    ]
    links = [
        {"span": link.mention, "antecedents": link.antecedents, "relation": link.relation}
        for link in result.links
        if all(end <= stop for _, end in (link.mention, *link.antecedents))
    ]
    empty = set(result.non_referring)
    related = (span for link in result.links for span in (link.mention, *link.antecedents))
    grey = {*result._explanations, *loose, *empty, *related} - {box["span"] for box in boxes}
    boxes += [{"span": span, "entity": None} for span in grey]
    for box in boxes:
        if box["span"] in empty:
            box["nonReferring"] = True
    return {
        "text": showable(result.text[:stop]),
        "entities": [{"name": e.name and showable(e.name), "type": e.type} for e in entities],
        "boxes": sorted((box for box in boxes if box["span"][1] <= stop), key=_outer_first),
        "links": links,
    }


def decision_of(explanation: Explanation, most: int | None = None) -> Record:
    """`most` keeps only so many of the legal candidates, and as many of the others."""
    names = list(dict.fromkeys(name for each in explanation.candidates for name in each.parts))
    seen = Counter[bool]()
    candidates = []
    for each in explanation.candidates:
        seen[not each.ruled_out] += 1
        if most is None or seen[not each.ruled_out] <= most or each == explanation.chosen:
            candidates.append(
                {
                    "span": (each.start, each.end),
                    "score": _rounded(each.score),
                    "parts": [_rounded(each.parts.get(name)) for name in names],
                    **({"ruledOut": each.ruled_out} if each.ruled_out else {}),
                    **({"won": True} if each == explanation.chosen else {}),
                }
            )
    return {
        "candidates": candidates,
        "omitted": len(explanation.candidates) - len(candidates),
        "scored": sum(each.score is not None for each in explanation.candidates),
        "parts": names,
        "reason": explanation.reason,
        "margin": _rounded(explanation.margin),
        "bar": _rounded(explanation.no_antecedent),
        "scale": explanation.scale,
    }


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(float(number), 4)


def _outer_first(box: Record) -> Span:
    return box["span"][0], -box["span"][1]

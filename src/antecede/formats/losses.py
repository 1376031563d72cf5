"""Keeps account of what a format cannot hold, for one warning at the end of a write."""

from __future__ import annotations

import warnings
from collections.abc import Callable

from antecede.core.errors import AntecedeWarning
from antecede.core.result import Mention, Result
from antecede.formats.source import Source


def _source_has(test: Callable[[Source], bool]) -> Callable[[Result], bool]:
    return lambda r: isinstance(r.document._source, Source) and test(r.document._source)


def _mention_has(test: Callable[[Mention], object]) -> Callable[[Result], bool]:
    return lambda r: any(test(mention) for entity in r.entities for mention in entity.mentions)


# Each thing that a result may hold: its name in the warning, and the test for it.
_FEATURES: dict[str, tuple[str, Callable[[Result], object]]] = {
    "entities": ("entities", lambda r: r.entities),
    "speakers": ("speakers", lambda r: any(r.document.speakers)),
    "names": ("entity names", lambda r: any(entity.name for entity in r.entities)),
    "types": ("entity types", lambda r: any(entity.type for entity in r.entities)),
    "kinds": ("mention kinds", _mention_has(lambda m: m.kind)),
    "confidences": ("confidences", _mention_has(lambda m: m.confidence is not None)),
    "heads": ("heads", _mention_has(lambda m: m._head)),
    "parts": ("the gaps in discontinuous mentions", _mention_has(lambda m: m._parts)),
    "links": ("links between entities", lambda r: r.links),
    "non_referring": ("which words refer to nothing", lambda r: r.non_referring),
    "meta": ("meta", lambda r: r.document.meta),
    "spacing": ("the text's spacing", lambda r: r.text.strip() != " ".join(r.document.words)),
    "tags": ("tags", _source_has(lambda source: any(source.tags()))),
    "lemmas": ("lemmas", _source_has(lambda source: any(source.lemmas()))),
    "parses": ("parse trees", _source_has(lambda source: any(source.parses()))),
}


class Losses:
    def __init__(self) -> None:
        self.names: dict[str, None] = {}

    def add(self, name: str) -> None:
        self.names[name] = None

    def check(self, result: Result, *features: str) -> None:
        """Notes those of `features` that the result has."""
        # A format without links has no place for the other relation either.
        for feature in (*features, "non_referring") if "links" in features else features:
            name, test = _FEATURES[feature]
            if name not in self.names and test(result):
                self.add(name)

    def check_source(self, result: Result) -> None:
        """Notes what only the format that the result came from can hold."""
        if isinstance(source := result.document._source, Source):
            self.names.update(dict.fromkeys(sorted(source.extras(result))))
        elif source is not None:
            self.add("which pronoun and candidates the benchmark asks about")

    def warn(self, format: str) -> None:
        if self.names:
            warnings.warn(
                f"Writing {format} loses what that format cannot hold: {', '.join(self.names)}.",
                AntecedeWarning,
                stacklevel=2,
            )

"""A linear score over written features, for `mention-pair` and `mention-rank`."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from antecede.encoding.text import Floats, Ints
from antecede.resolvers.classic.facts import Facts
from antecede.resolvers.classic.pairs import Pairs

SIZE = 1 << 19


def _conjoined(*templates: str) -> list[str]:
    """Each by itself, with the kind of the mention, and with the kinds of both."""
    kinds = ("", " & my class", " & my class & its class")
    return [template + kind for template in templates for kind in kinds]


_WORDS = ("word", "first word", "last word", "word before", "word after", "governing word")
# Stored models rely on each template's spelling, from which its weights' places are hashed.
TEMPLATES = {
    "anaphoricity": [
        *(f"my {name}{kind}" for name in _WORDS for kind in ("", " & my class")),
        *(
            f"my {n} & my class"
            for n in ("length", "role", "type", "filter", "linked", "place", "scheme")
        ),
        "my head is old & my class",
    ],
    "candidate": [
        *(f"its {name}" for name in _WORDS),
        *(f"its {name} & my class" for name in ("word", "first word", "length", "linked", "class")),
    ],
    "agreement": _conjoined("person", "number", "gender", "animacy", "first name"),
    "semantics": [*_conjoined("same type", "meaning"), "my type & its type", "its type & my class"],
    "syntax": [
        *_conjoined("nesting"),
        "nesting & my form & its role",
        "commands & same governor & my form & its role",
        "commands & my form & sentences apart",
        "same governor & my role & its role",
    ],
    "recency": _conjoined("mentions apart", "sentences apart", "words apart", "agreeing rank"),
    "roles": [
        "its role & my class",
        "its role & my form & sentences apart",
        "same role & my class",
        "my role & its role & my form",
    ],
    "strings": [
        *_conjoined("same head", "same string", "same pronoun", "head inside", "shared words"),
        "same acronym & same head",
        "same head & new words & lost words",
        "head inside & new words & lost words & my class",
        "same head & sentences apart & my class",
        "same pronoun & sentences apart & my class",
        "same head & number & my class",
        "same head & my type",
    ],
    "speaker": [
        *_conjoined("speakers", "quotes"),
        "names speaker & my class & its class",
        "speakers & quotes & my pronoun & its pronoun",
    ],
}


def feature_indices(pairs: Pairs) -> list[Ints]:
    """For each group of `TEMPLATES`, the places of its features' weights."""
    return [pairs.indices(templates, SIZE) for templates in TEMPLATES.values()]


class LinearScorer:
    part_names = tuple(TEMPLATES)

    def __init__(self, arrays: Mapping[str, Floats]) -> None:
        self._weights = arrays["weights"]

    def parts(self, facts: Facts, pairs: Pairs) -> Floats:
        sums = [self._weights[group].sum(axis=-1) for group in feature_indices(pairs)]
        return np.stack(np.broadcast_arrays(*sums), axis=-1)

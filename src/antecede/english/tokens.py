"""Cuts text into words with spaCy's blank English tokenizer."""

from __future__ import annotations

import re
import threading
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from antecede.core.document import Span

if TYPE_CHECKING:
    from spacy.language import Language

_SPACE = r"\s\x00-\x1f\u200b\u2060\ufeff"
_ALONE = r'\[\](){}"“”—|'
# spaCy takes quadratic time on a long run without spaces, so no chunk is long.
_CHUNK = re.compile(rf"[{_ALONE}]|--+|(?:(?!--)[^{_SPACE}{_ALONE}]){{1,100}}")
# spaCy takes combining accents for no letters, and cannot store a lone surrogate.
_ODD_LETTER = re.compile("[\u0300-\u036f\ud800-\udfff]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,30}m")
_LOCK = threading.Lock()


def find_tokens(text: str) -> list[Span]:
    """The character span of each word and punctuation mark."""
    text = _COLOUR_CODE.sub(lambda code: " " * len(code[0]), text)
    return [
        (chunk.start() + start, chunk.start() + end)
        for chunk in _CHUNK.finditer(text)
        for start, end in _split(chunk.group())
    ]


@cache
def _english() -> Language:
    from spacy.lang.en import English

    return English()


@cache
def _special_cases() -> frozenset[str]:
    """Only these, such as *cannot*, are cut though they are all letters."""
    return frozenset(_english().Defaults.tokenizer_exceptions)


@lru_cache(maxsize=20_000)
def _split(chunk: str) -> tuple[Span, ...]:
    is_plain = chunk.isascii() and chunk.isalpha() and chunk not in _special_cases()
    if is_plain or chunk.startswith("--"):
        return ((0, len(chunk)),)
    # The zone keeps spaCy's vocabulary from growing with every new word.
    with _LOCK, _english().memory_zone():
        tokens = _english().tokenizer(_ODD_LETTER.sub("é", chunk))
        return tuple((token.idx, token.idx + len(token)) for token in tokens)

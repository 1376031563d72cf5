"""Gives raw text its tokens and sentences."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import replace
from itertools import pairwise

from antecede.core.document import Document
from antecede.english.sentences import sentence_starts
from antecede.english.tokens import find_tokens


def segment(document: Document) -> Document:
    """The document with tokens and sentences. One that has them is returned as it is."""
    if document.tokens:
        return document
    tokens = find_tokens(document.text)
    cuts = {bisect_left(tokens, (start, 0)) for start in sentence_starts(document.text)}
    sentences = tuple(pairwise(sorted({0, *cuts, len(tokens)})))
    return replace(document, tokens=tuple(tokens), sentences=sentences)

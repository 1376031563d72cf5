"""Puts mentions on tokens, for the writers of token formats."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import pairwise

from antecede.core.document import Document, Span
from antecede.core.errors import AntecedeError
from antecede.core.result import Mention, Result
from antecede.formats.losses import Losses
from antecede.formats.source import has_own_tokens


def cut_at_mentions(result: Result) -> Result:
    """The result with a token edge at every mention's edge, unless a file gave the tokens."""
    document = result.document
    if not document.tokens and document.text.strip():
        raise AntecedeError(f"Document {document.id!r} has no tokens. Use antecede.write.")
    if has_own_tokens(result):
        return result
    edges = sorted(
        {
            edge
            for entity in result.entities
            for mention in entity.mentions
            for span in (*mention._parts, (mention.start, mention.end))
            for edge in span
            if span[0] < span[1]
        }
    )
    tokens: list[Span] = []
    firsts = []
    for start, end in document.tokens:
        firsts.append(len(tokens))
        inside = edges[bisect_right(edges, start) : bisect_left(edges, end)]
        tokens += pairwise([start, *inside, end])
    if len(tokens) == len(document.tokens):
        return result
    firsts.append(len(tokens))
    sentences = tuple((firsts[first], firsts[stop]) for first, stop in document.sentences)
    cut = replace(document, tokens=tuple(tokens), sentences=sentences, _syntax=None, _trees=())
    return replace(result, document=cut)


def token_span(document: Document, span: Span, losses: Losses) -> Span | None:
    """The tokens that a span touches, or None if there are none."""
    first, stop = document._token_span(*span)
    if first >= stop or span[0] == span[1]:
        losses.add("mentions that have no word")
        return None
    if document._char_span(first, stop) != span:
        losses.add("mention edges that are not token edges")
    return first, stop


def token_clusters(result: Result, losses: Losses) -> list[list[Span]]:
    """Each entity as spans of tokens."""

    def spans(mentions: tuple[Mention, ...]) -> list[Span]:
        found = (token_span(result.document, (m.start, m.end), losses) for m in mentions)
        return [span for span in found if span]

    return [cluster for entity in result.entities if (cluster := spans(entity.mentions))]


def fitted(value: str, unfit: re.Pattern[str], losses: Losses) -> str:
    """The value with `_` for the characters that would break its column or line."""
    if not unfit.search(value):
        return value
    losses.add("some white space in words or names (now '_')")
    return unfit.sub("_", value)

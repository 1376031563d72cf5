"""Builds results from marked-up text, so that tests of grammar need no model."""

import re
from dataclasses import replace

from antecede import Document, Entity, Mention, Result
from antecede.core.document import Syntax
from antecede.english.rewriting.passage import Passage

_MARK = re.compile(r"\[|\](\d)(?:@([\d.]*\d))?|<([A-Z$]*)(?::(\w+))?>")


def build(marked, names=None, types=None):
    """`[Omar]0` is a mention of entity 0, and `[he]0@0.4` one with a confidence.

    `word<TAG>` or `word<TAG:relation>` gives the result a syntax, whose other tags are guessed.
    """
    text, opened, mentions, tags, position = "", [], {}, {}, 0
    for mark in _MARK.finditer(marked):
        text += marked[position : mark.start()]
        position = mark.end()
        if mark[0] == "[":
            opened.append(len(text))
        elif mark[1]:
            start = opened.pop()
            mention = Mention(start, len(text), text[start:], None, mark[2] and float(mark[2]))
            mentions.setdefault(int(mark[1]), []).append(mention)
        else:
            tags[len(text)] = mark[3], mark[4] or "_"
    document = Document(text + marked[position:])
    if tags:
        passage = Passage(document)
        pairs = [
            tags.get(end, (guess, "_"))
            for (_, end), guess in zip(passage.tokens, passage.syntax.tags, strict=True)
        ]
        syntax = Syntax(*zip(*pairs, strict=True), [-1] * len(pairs))
        document = replace(passage.document, _syntax=syntax)
    entities = [
        Entity(
            tuple(sorted(mentions[number], key=lambda mention: mention.start)),
            (names or {}).get(number),
            (types or {}).get(number),
        )
        for number in sorted(mentions)
    ]
    return Result(document, tuple(entities))

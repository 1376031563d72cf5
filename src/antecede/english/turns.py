"""Who speaks when: from the speakers given as data, or from `Name:` lines."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby

from antecede.core.document import Document, Span
from antecede.english.labels import speaker_label
from antecede.english.sentences import LINE


@dataclass(frozen=True)
class Turn:
    """The tokens from `first` to `stop` are one speaker's. `label` is the name in the text."""

    first: int
    stop: int
    speaker: str
    label: Span | None = None


def find_turns(document: Document) -> list[Turn]:
    if any(document.speakers):
        return _given(document)
    return _labelled(document)


def _given(document: Document) -> list[Turn]:
    turns = []
    pairs = zip(document.speakers, document.sentences, strict=True)
    for speaker, group in groupby(pairs, key=lambda pair: pair[0]):
        sentences = [sentence for _, sentence in group]
        if speaker:
            turns.append(Turn(sentences[0][0], sentences[-1][1], speaker))
    return turns


def _labelled(document: Document) -> list[Turn]:
    text = document.text
    lines = [line for line in LINE.finditer(text) if line[1].strip()]
    found = [
        (line.start(), label) for line in lines if (label := speaker_label(text, line.start()))
    ]
    names = [text[start:end] for _, (start, end) in found]
    # A wrapped line of prose may open with "said:", and a letter with "Dear Ann:". A transcript
    # has labels on many of its lines, or the same ones again and again.
    if not names or names[0].startswith(("Dear ", "Hi ", "Hello ")):
        return []
    is_dense = len(names) >= len(lines) / 3 and (len(names) > 1 or found[0][0] == lines[0].start())
    recurs = len(set(names)) <= len(names) / 2 and len(names) >= len(lines) / 40
    if not (is_dense or recurs):
        return []
    if sum(name[0].islower() for name in names) < len(names) / 3:
        found = [(start, span) for start, span in found if not text[span[0]].islower()]
    firsts = [document._token_span(start, end)[0] for start, (_, end) in found]
    return [
        Turn(first, stop, text[span[0] : span[1]], document._token_span(*span))
        for first, stop, (_, span) in zip(
            firsts, [*firsts[1:], len(document.tokens)], found, strict=True
        )
    ]

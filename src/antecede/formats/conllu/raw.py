"""Moves gold entities from a corpus's tokens to its untokenised text."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from antecede.core.document import Document, Span
from antecede.core.errors import AntecedeError
from antecede.core.result import Mention, Result
from antecede.formats.conllu.source import (
    FORM,
    ID,
    MISC,
    NO_WORDS,
    ConlluSource,
    cells_of,
    comment_of,
)


@dataclass
class _Surface:
    """A token as it is written, and the words that it stands for."""

    form: str
    space_after: bool
    size: int = 1
    words: list[str] = field(default_factory=list)


@dataclass
class _Sentence:
    text: str = ""
    opens_paragraph: bool = False
    surfaces: list[_Surface] = field(default_factory=list)


def raw_text(result: Result) -> Result:
    """The same entities over the text of the `# text` lines, with no tokens or speakers.

    A space joins sentences, and a blank line joins paragraphs.
    """
    document = result.document
    if not isinstance(document._source, ConlluSource):
        raise AntecedeError(
            f"Document {document.id!r} has no untokenised text. Only CoNLL-U files hold one."
        )
    text = ""
    spans: list[Span] = []
    for sentence in _sentences(document._source.lines):
        if text:
            text += "\n\n" if sentence.opens_paragraph else " "
        written, starts = _aligned(sentence)
        for surface, start in zip(sentence.surfaces, starts, strict=True):
            spans += _word_spans(surface, len(text) + start)
        text += written
    places = {
        old: new
        for token, span in zip(document.tokens, spans, strict=True)
        for old, new in zip(token, span, strict=True)
    }

    def moved(span: Span) -> Span:
        first, stop = document._token_span(*span)
        return (spans[first][0], spans[stop - 1][1]) if first < stop else (places[span[0]],) * 2

    def moved_mention(mention: Mention) -> Mention:
        start, end = moved((mention.start, mention.end))
        return replace(
            mention,
            start=start,
            end=end,
            text=text[start:end],
            _head=mention._head and moved(mention._head),
            _parts=tuple(map(moved, mention._parts)),
        )

    return Result(
        Document(text, id=document.id, genre=document.genre, meta=document.meta),
        tuple(replace(e, mentions=tuple(map(moved_mention, e.mentions))) for e in result.entities),
        _links=tuple(
            replace(
                link, mention=moved(link.mention), antecedents=tuple(map(moved, link.antecedents))
            )
            for link in result._links
        ),
    )


def _sentences(lines: list[str]) -> Iterator[_Sentence]:
    sentence, coming = _Sentence(), _Sentence()
    multiword = None
    for line in filter(str.strip, lines):
        if line.lstrip().startswith("#"):
            key, value = comment_of(line)
            coming.text = value if key == "text" else coming.text
            coming.opens_paragraph |= key in ("newpar", "newpar id")
            continue
        cells = cells_of(line)
        surface = _Surface(cells[FORM], "SpaceAfter=No" not in cells[MISC])
        if "-" in cells[ID]:
            first, last = map(int, cells[ID].split("-"))
            multiword = replace(surface, size=last - first + 1)
        elif "." not in cells[ID] and cells != NO_WORDS:
            if cells[ID] == "1":
                if sentence.surfaces:
                    yield sentence
                sentence, coming = coming, _Sentence()
            surfaces = sentence.surfaces
            if multiword or not surfaces or len(surfaces[-1].words) >= surfaces[-1].size:
                surfaces.append(multiword or surface)
            surfaces[-1].words.append(cells[FORM])
            multiword = None
    if sentence.surfaces:
        yield sentence


def _aligned(sentence: _Sentence) -> tuple[str, list[int]]:
    """The text and where each token starts in it. The columns stand in for a wrong `# text`."""
    starts, position = [], 0
    for surface in sentence.surfaces:
        start = sentence.text.find(surface.form, position)
        if start < 0:
            break
        starts.append(start)
        position = start + len(surface.form)
    else:
        return sentence.text, starts
    text, starts, gap = "", [], ""
    for surface in sentence.surfaces:
        starts.append(len(text + gap))
        text += gap + surface.form
        gap = " " * surface.space_after
    return text, starts


def _word_spans(surface: _Surface, start: int) -> list[Span]:
    if "".join(surface.words) != surface.form:
        return [(start, start + len(surface.form))] * len(surface.words)
    spans = []
    for word in surface.words:
        spans.append((start, start + len(word)))
        start += len(word)
    return spans

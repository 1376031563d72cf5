"""Which questions a run learns from. Each costs an encoder pass, so they are a sample."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from antecede.core.document import Span
from antecede.encoding.encoder import Encoder
from antecede.encoding.questions import Question, Questions
from antecede.encoding.text import Text, Word
from antecede.resolvers.agenda import Agenda
from antecede.resolvers.base import Reading
from antecede.resolvers.reader import Reader
from antecede.training.corpus import Annotated, Layer

# The most questions from the first source, from each other one, and from one that labels only
# some mentions, whose texts are short.
FIRST, OTHER, PARTIAL = 2500, 400, 2000
_A_TEXT = 20
# `ask` is also put to mentions that whole documents pass over.
_PASSED_OVER = 0.1
_WINDOW = 512


@dataclass(frozen=True)
class Sample:
    text: Text
    layer: Layer
    question: Question


def sample(
    corpora: list[list[Annotated]], encoder: Encoder, reader: Reader, seed: int
) -> Iterator[Sample]:
    """A text that came in several schemes counts as a source for each."""
    for place, corpus in enumerate(corpora):
        for rank in range(max(len(text.layers) for text in corpus)):
            texts = [text for text in corpus if len(text.layers) > rank]
            random = Random(f"{seed} {place} {rank}")
            random.shuffle(texts)
            left = OTHER if texts[0].layers[rank].complete else PARTIAL
            left = left if place or rank else FIRST
            share = max(_A_TEXT, math.ceil(left / len(texts)))
            for annotated in texts:
                if left <= 0:
                    break
                text, layer = Text(annotated.document), annotated.layers[rank]
                spans = (
                    _proposed(text, layer, encoder, reader)
                    if layer.complete
                    else _gold(text, layer)
                )
                spans = Random(f"{seed} {text.document.text}").sample(
                    spans, min(share, left, len(spans))
                )
                questions = Questions(text, encoder)
                yield from (Sample(text, layer, questions.about(span)) for span in spans)
                left -= len(spans)


def _proposed(text: Text, layer: Layer, encoder: Encoder, reader: Reader) -> list[Span]:
    """The mentions that the resolver would ask about, and some of the rest, labelled ones first."""
    agenda, asked = Agenda(text), set()
    for window in encoder.windows(text, _WINDOW):
        asked.update(agenda.add(reader.propose(Reading(text), window, layer.scheme)))
    random = Random(text.document.text)
    labelled = {mention.span for mention in layer.mentions}
    spans = [(mention.first, mention.stop) for mention in agenda.mentions]
    return [
        span
        for number, span in enumerate(spans)
        if random.random() < _PASSED_OVER * (1 + 2 * (span in labelled)) or number in asked
    ]


def _gold(text: Text, layer: Layer) -> list[Span]:
    """Of a partly labelled text: its pronouns or, if it has none, all that it labels."""
    spans = [mention.span for mention in layer.mentions]
    return [(a, b) for a, b in spans if b - a == 1 and text.table[a, Word.PRONOUN]] or spans

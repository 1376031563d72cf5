import numpy as np
import pytest
from tokenizers import Tokenizer

from antecede import Document
from antecede.encoding.encoder import Encoder
from antecede.encoding.questions import Questions
from antecede.encoding.text import Text
from antecede.models import cache
from antecede.models.manifest import EncoderSpec

FILLER = "It rained all day and nobody went out. " * 40


@pytest.fixture(scope="module")
def encoder():
    return Encoder(EncoderSpec())


def spelt(question):
    tokenizer = Tokenizer.from_file(str(cache.make_ready(EncoderSpec()) / cache.TOKENIZER))
    return tokenizer.decode(question.window.ids.tolist(), skip_special_tokens=False)


def test_the_input_is_the_passage_and_then_the_marked_sentence(encoder):
    text = Text(Document("Omar had a bicycle. He sold it in May."))
    question = Questions(text, encoder).about((7, 8))
    assert spelt(question) == (
        "<s> Omar had a bicycle. He sold it in May.</s></s> He sold [ it ] in May.</s>"
    )
    assert [text.words[question.words[n]] for n, _ in (question.asked, question.marked)] == 2 * [
        "it"
    ]
    assert question.asked[1] <= question.size <= question.marked[0]


def test_a_far_use_of_the_noun_joins_the_passage(encoder):
    text = Text(Document(f"We bought a kettle. {FILLER}The old kettle leaks."))
    last = len(text.words)
    question = Questions(text, encoder).about((last - 5, last - 2))
    assert spelt(question).startswith("<s> We bought a kettle.\n It rained")
    assert len(question.window.ids) < 200


@pytest.mark.parametrize("string", ["Hi", "kettle " * 3000, "😀😀😀😀😀😀😀😀😀😀😀😀😀 " * 99])
def test_any_span_gives_an_input_that_fits_the_encoder(encoder, string):
    text = Text(Document(string))
    questions, size = Questions(text, encoder), len(text.words)
    for span in (0, 1), (0, size), (size // 2, size), (size - 1, size):
        question = questions.about(span)
        owners = question.window.owners
        assert len(owners) == len(question.window.ids) < 300
        assert np.unique(owners[owners >= 0]).tolist() == list(range(len(question.words)))
        assert question.words[question.asked[0]] == question.words[question.marked[0]] == span[0]

import pickle

import pytest

import antecede
from antecede.encoding.encoder import Encoder
from antecede.resolvers.question import MOST_CHARACTERS, PARTS

TEXT = "Omar repaired his bicycle. Ana liked it, so he sold it to her."
HE = (44, 46)


@pytest.fixture(scope="module")
def question():
    return antecede.load("question", threads=2)


@pytest.fixture
def passes(monkeypatch):
    """The length of each input that the encoder is run on."""
    lengths, vectors = [], Encoder.vectors

    def counted(encoder, window):
        lengths.append(len(window.ids))
        return vectors(encoder, window)

    monkeypatch.setattr(Encoder, "vectors", counted)
    return lengths


def chains(result):
    return [[mention.text for mention in entity.mentions] for entity in result.entities]


def test_it_resolves_a_document_and_explains_each_link(question):
    result = question.resolve(TEXT)
    assert chains(result) == [["Omar", "his", "he"], ["his bicycle", "it", "it"], ["Ana", "her"]]
    chosen = result.explain(HE).chosen
    assert tuple(chosen.parts) == PARTS
    assert sum(chosen.parts.values()) == pytest.approx(chosen.score, abs=1e-4)
    assert chosen.parts["question"] != 0


def test_ask_gives_the_coreferent_spans_best_first(question):
    answers = question.ask(TEXT, HE)
    assert {(answer.text, answer.kind) for answer in answers} == {
        ("Omar", "name"),
        ("his", "pronoun"),
    }
    every = question.ask(TEXT, HE, threshold=0)
    assert every[:2] == answers
    confidences = [answer.confidence for answer in every]
    assert confidences == sorted(confidences, reverse=True)
    assert "Ana" in [answer.text for answer in every]
    assert all(TEXT[a.start : a.end] == a.text and (a.start, a.end) != HE for a in every)


def test_answers_may_follow_the_mention(question):
    assert [a.text for a in question.ask("Before she left, Maud wrote a note.", (7, 10))] == [
        "Maud"
    ]


def test_ask_makes_one_short_pass_however_long_the_text(question, passes):
    before = "Rain fell on the town all day. " * 4000
    assert len(before) > MOST_CHARACTERS
    answers = question.ask(before + TEXT, (len(before) + HE[0], len(before) + HE[1]))
    assert "Omar" in [answer.text for answer in answers]
    assert len(passes) == 1
    assert passes[0] < 200


def test_a_mention_that_starts_an_entity_gets_no_question(question, passes):
    question.resolve("Omar bought a bicycle and a lamp from Ana.")
    assert len(passes) == 1
    question.resolve("Omar bought a bicycle from Ana and rode it home.")
    assert len(passes) == 3


def test_a_noun_is_found_again_beyond_the_passage_with_progress_on_the_way(question):
    text = f"We bought a kettle. {'Wait and see, and then go on. ' * 30}The kettle leaks."
    done = []
    result = question.resolve(text, progress=lambda at, _: done.append(at))
    assert ["a kettle", "The kettle"] in chains(result)
    assert 0 < done[0] < done[-1] == len(text)


def test_given_mentions_are_the_only_ones(question):
    result = question.resolve(TEXT, mentions=[(0, 4), HE, (27, 30)], singletons="keep")
    assert chains(result) == [["Omar", "he"], ["Ana"]]


def test_the_result_depends_on_neither_threads_nor_batch_nor_pickling(question):
    alone = pickle.loads(pickle.dumps(antecede.load("question", threads=1))).resolve(TEXT)
    assert list(question.pipe(["She left.", "", TEXT]))[2].entities == alone.entities


@pytest.mark.parametrize("text", ["", " \n", "Hi", "he", "😀 <s> [ ] \ud800", "and " * 600])
def test_odd_texts(question, text):
    assert question.resolve(text).entities == ()
    if text.strip():
        assert question.ask(text, (0, len(text))) == []


def test_a_span_that_is_no_mention_gets_low_confidences(question):
    answers = question.ask(TEXT, (25, 26), threshold=0)
    assert answers
    assert all(0 <= answer.confidence < 0.5 for answer in answers)


def test_refusals(question, passes):
    for call, cause in (
        (lambda: question.resolve("He ran. " * 20_000), "resolves up to 100,000"),
        (lambda: question.ask(TEXT, (60, 99)), "outside the text"),
        (lambda: question.ask("", (0, 0)), "blank"),
        (lambda: question.ask(TEXT, "he"), r"\(start, end\)"),
        (lambda: question.ask(TEXT, HE, threshold=2), "from 0 to 1"),
        (lambda: question.ask(TEXT, HE, scheme="other"), "no scheme"),
    ):
        with pytest.raises(antecede.AntecedeError, match=cause):
            call()
    assert not passes

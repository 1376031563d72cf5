import pickle

import pytest
from encoder_support import chains

import antecede
from antecede import AntecedeError, Document
from antecede.encoding.encoder import Encoder
from antecede.models.runtime import Graph
from antecede.resolvers import linking

OMAR = "Omar repaired his bicycle. He sold it in May."


@pytest.fixture(scope="module", params=["end-to-end", "span"])
def ranker(request):
    return antecede.load(request.param, threads=2)


def test_entities_have_names_types_and_kinds_that_serve_rewriting(ranker):
    result = ranker.resolve(OMAR)
    assert chains(result) == [["Omar", "his", "He"], ["his bicycle", "it"]]
    omar = result.entities[0]
    assert (omar.name, omar.type) == ("Omar", "person")
    assert [mention.kind for mention in omar.mentions] == ["name", "pronoun", "pronoun"]
    assert result.rewrite() == "Omar repaired Omar's bicycle. Omar sold Omar's bicycle in May."


def test_the_parts_of_a_score_add_up(ranker):
    explanation = ranker.resolve(OMAR).explain((14, 17))
    assert explanation.chosen.text == "Omar"
    assert len(explanation.chosen.parts) >= 3
    assert sum(explanation.chosen.parts.values()) == pytest.approx(explanation.chosen.score, 1e-3)


def test_end_to_end_runs_no_transformer(monkeypatch):
    monkeypatch.delattr(Encoder, "subword_vectors")
    assert antecede.load("end-to-end").resolve(OMAR).entities


def test_given_mentions_are_the_only_ones_even_if_wide_or_crossing(ranker):
    assert chains(ranker.resolve(OMAR, mentions=[(0, 4), (27, 29)])) == [["Omar", "He"]]
    text = "The man " + "with a hat and " * 12 + "a dog left. He waved."
    spans = [(0, text.index(" left")), (4, len(text) - 7), (len(text) - 9, len(text) - 7)]
    result = ranker.resolve(text, mentions=spans, singletons="keep")
    assert sorted((m.start, m.end) for e in result.entities for m in e.mentions) == spans
    assert not ranker.resolve(OMAR, mentions=[]).entities


@pytest.mark.parametrize("text", ["", " \n", "he", ".", "😀", "\0", "\ud800", "x" * 3000])
def test_next_to_nothing_gives_an_empty_result(ranker, text):
    assert ranker.resolve(text).entities == ()


def test_a_sentence_of_many_windows_is_read_to_its_end_within_reach(ranker, monkeypatch):
    sizes, run = [], Graph.run

    def watched(graph, *outputs, **inputs):
        if "table" in inputs:
            sizes.append(len(inputs["table"]) - len(inputs["own"]))
        return run(graph, *outputs, **inputs)

    monkeypatch.setattr(Graph, "run", watched)
    monkeypatch.setattr(linking, "REACH", 20)
    words = "the rain fell on the hills and " * 80 + "then Halima lost her keys"
    result = ranker.resolve(Document.from_tokens([words.split()]))
    assert ["Halima", "her"] in chains(result)
    assert sizes == [0, 20, 20]


def test_the_result_depends_on_neither_batch_nor_pickling(ranker):
    alone = ranker.resolve(OMAR)
    assert list(ranker.pipe(["Ana lost her keys.", OMAR, ""]))[1] == alone
    assert pickle.loads(pickle.dumps(ranker)).resolve(OMAR) == alone


def test_another_scheme_is_refused(ranker):
    with pytest.raises(AntecedeError, match="Use ontonotes"):
        ranker.resolve(OMAR, scheme="gum")

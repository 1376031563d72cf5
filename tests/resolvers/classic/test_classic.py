"""What all five classic methods, and the default model, must do alike."""

import pickle

import pytest

import antecede
from antecede import AntecedeError, Document, KnownEntity

CLASSIC = ["hobbs", "similarity", "mention-pair", "mention-rank", "feedforward"]
TEXT = "My aunt bought two chairs. She painted them."


def clusters(result):
    return [[mention.text for mention in entity.mentions] for entity in result.entities]


@pytest.fixture(params=CLASSIC)
def model(request, load):
    return load(request.param)


def test_raw_text_is_resolved_and_rewritten(model):
    result = model.resolve("The old woman opened the gate. She was tired.")
    assert clusters(result) == [["The old woman", "She"]]
    assert result.rewrite() == "The old woman opened the gate. The old woman was tired."


@pytest.mark.parametrize("text", ["", " \n", "It", "?!", "🙂 he 🙂", "and " * 700, "he " * 400])
def test_odd_texts_give_a_result(model, text):
    result = model.resolve(text, singletons="keep")
    assert result.text == text
    for entity in result.entities:
        assert result.explain(entity.mentions[-1]).text == entity.mentions[-1].text


def test_only_the_given_mentions_are_clustered(model):
    result = model.resolve(TEXT, mentions=[(0, 7), (15, 25), (27, 30)], singletons="keep")
    assert clusters(result) == [["My aunt", "She"], ["two chairs"]]


def test_a_known_entity_keeps_its_aliases_and_refuses_other_pronouns(model):
    known = [KnownEntity("Sam Okoro", aliases=["the organiser"], pronouns="she")]
    result = model.resolve("Sam Okoro rang. He was late. We thanked the organiser.", known=known)
    assert ["Sam Okoro", "the organiser"] in clusters(result)


def test_a_result_does_not_depend_on_its_batch_and_can_be_pickled(model):
    alone = model.resolve(TEXT)
    together = pickle.loads(pickle.dumps(list(model.pipe(["Bo lost his hat.", TEXT]))[1]))
    assert together.entities == alone.entities
    assert together.explain((27, 30)) == alone.explain((27, 30))


def test_settings_survive_pickling(load):
    tuned = load("similarity", w=0.1, agreement=False)
    again = pickle.loads(pickle.dumps(tuned))
    assert again.resolve(TEXT).explain((27, 30)) == tuned.resolve(TEXT).explain((27, 30))


@pytest.mark.parametrize("name", [*CLASSIC, "word-level"])
def test_explanations_have_one_shape(load, name):
    explanation = load(name).resolve(TEXT).explain((27, 30))
    assert (explanation.text, explanation.chosen.text) == ("She", "My aunt")
    assert explanation.chosen in explanation.candidates and explanation.chosen.parts
    assert all(TEXT[c.start : c.end] == c.text for c in explanation.candidates)
    if explanation.scale == "logit":
        for candidate in explanation.candidates:
            assert sum(candidate.parts.values()) == pytest.approx(candidate.score, abs=1e-3)


def test_the_margin_is_over_the_best_candidate_left_in(load):
    explanation = load("similarity").resolve("The nurse met the judge. She sat.").explain((25, 28))
    best, second = explanation.candidates
    assert explanation.margin == best.score - second.score > 0


def test_a_link_under_the_threshold_is_explained_as_dropped(load):
    explanation = load("hobbs").resolve(TEXT, threshold=0.9).explain((27, 30))
    assert explanation.chosen is None and "under the threshold" in explanation.reason


def test_a_rule_gives_its_reason(resolver):
    known = [KnownEntity("Ana", aliases=["the boss"])]
    explanation = resolver.resolve("Ana rang. We told the boss.", known=known).explain((18, 26))
    assert (explanation.chosen.text, explanation.reason) == (
        "Ana",
        "both are names of a known entity",
    )


def test_explain_refuses_what_it_has_no_working_for(resolver):
    result = resolver.resolve(TEXT)
    with pytest.raises(AntecedeError, match="no mention at 8-14"):
        result.explain((8, 14))
    with pytest.raises(AntecedeError, match="takes a mention"):
        result.explain("She")
    with pytest.raises(AntecedeError, match="holds no scores"):
        antecede.Result(Document(TEXT), result.entities).explain((27, 30))


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("word-level", {"w": 0.5}, "no setting w"),
        ("hobbs", {"tau": 1}, "It has mention_filter, syntax"),
        ("similarity", {"w": 1.5}, "from 0 to 1"),
        ("similarity", {"tau": float("nan")}, "from 0 up"),
        ("similarity", {"agreement": "no"}, "True or False"),
        ("feedforward", {"pair_threshold": 0.5}, "ranks"),
        ("syntax", {}, "resolves nothing by itself"),
    ],
)
def test_wrong_settings_are_named(name, settings, message):
    with pytest.raises(AntecedeError, match=message):
        antecede.load(name, **settings)


def test_mentions_alone_with_and_without_the_filter(load):
    text = "It is raining, so the farmer stayed in."
    assert [m.text for m in load("hobbs").mentions(text)] == ["the farmer"]
    assert "It" in [m.text for m in load("hobbs", mention_filter=False).mentions(text)]

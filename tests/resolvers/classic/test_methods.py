"""What sets each classic method apart."""

import math

import pytest

from antecede import Document


def why(model, text, pronoun):
    result = model.resolve(text)
    start = result.text.rindex(pronoun)
    return result.explain((start, start + len(pronoun)))


def test_hobbs_keeps_each_proposal_with_its_step_and_why_it_lost(load):
    explanation = why(load("hobbs"), "The boys thanked the woman. She smiled.", "She")
    assert [(c.text, c.parts["step"], c.ruled_out) for c in explanation.candidates] == [
        ("The boys", 4, "it is plural, not singular"),
        ("the woman", 4, None),
    ]


def test_hobbs_gives_a_reflexive_its_subject_and_keeps_a_pronoun_from_it(load):
    text = "The farmer said that the judge had hurt {}."
    assert why(load("hobbs"), text.format("himself"), "himself").chosen.text == "the judge"
    assert why(load("hobbs"), text.format("him"), "him").chosen.text == "The farmer"


def test_hobbs_can_look_forward(load):
    assert why(load("hobbs"), "When she arrived, the queen sat.", "she").chosen.text == "the queen"


@pytest.mark.parametrize("name", ["hobbs", "similarity"])
def test_a_first_name_tips_a_choice_but_forbids_none(load, name):
    assert why(load(name), "John thanked Mary. She smiled.", "She").chosen.text == "Mary"
    assert why(load(name), "Mary thanked John. She smiled.", "She").chosen.text == "Mary"
    assert why(load(name), "Mary arrived. He smiled.", "He").chosen.text == "Mary"


def test_hobbs_follows_the_users_trees(load):
    rest = "(S (NP (PRP He)) (VP (VBD left)) (. .))"
    farmer, judge = (f"(NP (DT the) (NN {noun}))" for noun in ("farmer", "judge"))
    for tree, answer in (
        (f"(S {farmer} (VP (VBD met) {judge}))", "the farmer"),
        (f"(SINV (VP {farmer} (VBD met)) {judge})", "the judge"),
    ):
        assert why(load("hobbs"), Document.from_trees([tree, rest]), "He").chosen.text == answer


@pytest.mark.parametrize(("w", "tau"), [(None, None), (0, 0.1), (1, 2), (0.3, 0)])
def test_similarity_is_its_formula(load, w, tau):
    model = load("similarity", w=w, tau=tau, agreement=False)
    explanation = why(model, "The dogs chased a cat up a tree, where it hid.", "it")
    w, tau = 0.55 if w is None else w, 0.35 if tau is None else tau
    parts = {c.text: c.parts for c in explanation.candidates}
    assert (parts["a cat"]["distance"], parts["The dogs"]["agreement"]) == (6, 0.35)
    for each in explanation.candidates:
        recency = math.exp(-tau * each.parts["distance"])
        score = w * (each.parts["similarity"] + 1) / 2 + (1 - w) * recency
        assert each.score == pytest.approx(score * each.parts["agreement"])
    assert explanation.chosen.score == max(each.score for each in explanation.candidates)


def test_similarity_puts_out_what_disagrees_and_centres_its_vectors(load):
    explanation = why(load("similarity"), "A cat watched the dogs. It hid.", "It")
    cat, dogs = explanation.candidates
    assert (dogs.score, dogs.ruled_out) == (None, "it is plural, not singular")
    assert cat.parts["similarity"] < 0.6  # Uncentred, any two are near 0.9.


def test_mention_pair_links_every_pair_above_its_threshold_and_closes_them(load):
    text = "Ana met the boys. She told them about her farm."
    assert load("mention-pair", pair_threshold=1).resolve(text).entities == ()
    model = load("mention-pair", pair_threshold=0)
    (everything,) = model.resolve(text).entities
    assert len(everything.mentions) == len(model.mentions(text)) == 6


def test_mention_rank_can_choose_no_antecedent(load):
    explanation = why(load("mention-rank"), "The woman bought a lamp.", "a lamp")
    assert explanation.chosen is None
    assert explanation.candidates[0].score < explanation.no_antecedent


def test_a_name_is_found_beyond_the_nearest_mentions(load):
    text = "Tom Okafor left. " + "Some birds ate seeds near trees. " * 30 + "Tom Okafor came back."
    assert why(load("mention-rank"), text, "Tom Okafor").chosen.start == 0

import pytest

from antecede import Document
from antecede.evaluation.syntax import tree_scores


def scores(gold, own):
    return tree_scores([[Document.from_trees([tree])._trees for tree in (gold, own)]])


def test_punctuation_functions_and_particles_are_forgiven():
    gold = "(ROOT (S (NP-SBJ (PRP I)) (VP (VBD gave) (PRT (RP up))) (. .)))"
    own = "(S (NP (PRP I)) (VP (VBD gave) (ADVP (RB up)) (. .)))"
    assert scores(gold, own) == {"tagging accuracy": 0.75, "bracket F1": 1}


def test_each_bracket_of_a_chain_counts_with_its_label():
    gold, own = "(S (VP (VB Eat) (NP (PRP it))))", "(VP (VB Eat) (PP (PRP it)))"
    assert scores(gold, own)["bracket F1"] == pytest.approx(2 * 1 / (3 + 2))

import pytest

from antecede.metrics.resampling import intervals, p_values
from antecede.metrics.scores import Tally, pooled_scores

RIGHT = Tally.of(["abc", "de"], ["abc", "de"])
WRONG = Tally.of(["abc", "de"], ["ad", "be"])


def test_an_interval_holds_the_score_narrows_with_more_documents_and_repeats():
    few, many = [RIGHT, WRONG] * 4, [RIGHT, WRONG] * 40
    (low, high), (inner_low, inner_high) = intervals(few)["conll"], intervals(many)["conll"]
    assert low < inner_low < pooled_scores(few).conll < inner_high < high
    assert intervals(few)["conll"] == (low, high)


def test_equal_responses_do_not_differ():
    assert set(p_values([RIGHT, WRONG], [RIGHT, WRONG]).values()) == {1}


def test_winning_all_four_documents_happens_by_chance_twice_in_sixteen():
    assert p_values([RIGHT] * 4, [WRONG] * 4)["conll"] == pytest.approx(2 / 16, abs=0.015)

from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from antecede.encoding.spans import pick_heads, prune

FIRST_WORD_HEADS = -np.tile(np.arange(4, dtype=np.float32), (6, 1))


def scored(**logits):
    """Spans of six words, named as `s02` for the first three."""
    table = np.full((6, 4), -9, np.float32)
    for (_, first, last), logit in logits.items():
        table[int(first), int(last) - int(first)] = logit
    return table


def test_a_span_gives_way_to_a_better_one_that_crosses_it_but_may_nest():
    kept = prune(scored(s02=3, s23=2, s12=1, s45=-3), FIRST_WORD_HEADS)
    assert kept.tolist() == [[0, 0, 2], [1, 1, 2]]


def test_only_a_likely_span_may_follow_another_with_its_head():
    assert prune(scored(s00=3, s02=-1), FIRST_WORD_HEADS).tolist() == [[0, 0, 0]]
    assert prune(scored(s00=3, s02=1), FIRST_WORD_HEADS).tolist() == [[0, 0, 0], [1, 0, 2]]


def test_certain_spans_stay_whatever_their_score():
    assert prune(scored(s02=3), FIRST_WORD_HEADS, [(2, 2, 5)]).tolist() == [[2, 2, 5]]


@given(st.integers(0, 10_000))
def test_pruned_spans_are_few_ordered_and_never_cross(seed):
    logits, attention = np.random.default_rng(seed).normal(size=(2, 40, 8)).astype(np.float32)
    logits[np.arange(40)[:, None] + np.arange(8) >= 40] = -1e4
    rows = prune(logits, attention).tolist()
    assert 0 < len(rows) <= 24
    assert all(first <= head <= last for head, first, last in rows)
    for (head, a, b), (later, c, d) in combinations(rows, 2):
        assert head < later
        assert not (a < c <= b < d or c < a <= d < b)


def test_given_spans_get_heads_of_their_own_even_past_the_width_limit():
    assert pick_heads([(0, 6), (0, 1), (0, 2)], FIRST_WORD_HEADS) == [2, 0, 1]

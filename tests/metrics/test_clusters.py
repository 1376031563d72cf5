"""The metrics against the papers' plain definitions, on generated entities."""

from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede.metrics import assignment
from antecede.metrics.counts import Counts
from antecede.metrics.scores import METRICS, Tally, pooled_scores


def grouped(owners):
    return [{m for m in owners if owners[m] == owner} for owner in sorted(set(owners.values()))]


entities = st.dictionaries(st.integers(0, 13), st.integers(0, 4)).map(grouped)


def union(side):
    return set().union(*side)


def links(side):
    return {pair for entity in side for pair in combinations(sorted(entity), 2)}


def plain_muc(key, response):
    def pieces(entity):
        return sum(bool(entity & other) for other in response) + len(entity - union(response))

    return sum(len(e) - pieces(e) for e in key), sum(len(e) - 1 for e in key)


def plain_b_cubed(key, response):
    shares = [len(k & r) / len(k) for k in key for m in k for r in response if m in r]
    return sum(shares), len(union(key))


def plain_ceaf(similarity):
    def ceaf(key, response):
        padded = [*response, *[set()] * (len(key) - len(response))]
        best = max(sum(map(similarity, key, order)) for order in permutations(padded))
        return best, sum(map(similarity, key, key))

    return ceaf


def plain_lea(key, response):
    def resolved(entity):
        if len(entity) == 1:
            return entity in response
        return len(links([entity]) & links(response)) / len(links([entity]))

    return sum(len(entity) * resolved(entity) for entity in key), len(union(key))


def plain_overlap(items):
    return lambda key, response: (len(items(key) & items(response)), len(items(key)))


PLAIN_RECALL = {
    "muc": plain_muc,
    "bcub": plain_b_cubed,
    "ceafm": plain_ceaf(lambda k, r: len(k & r)),
    "ceafe": plain_ceaf(lambda k, r: 2 * len(k & r) / (len(k) + len(r))),
    "coreference_links": plain_overlap(links),
    "non_coreference_links": plain_overlap(lambda side: links([union(side)]) - links(side)),
    "lea": plain_lea,
    "mentions": plain_overlap(union),
}


@given(entities, entities)
def test_counts_equal_the_plain_definitions(key, response):
    for name, counts in Tally.of(key, response)._asdict().items():
        plain = PLAIN_RECALL[name]
        assert counts == pytest.approx((*plain(key, response), *plain(response, key))), name


@given(entities, entities)
def test_precision_and_recall_swap_with_key_and_response(key, response):
    for there, back in zip(Tally.of(key, response), Tally.of(response, key), strict=True):
        assert there.score().recall == pytest.approx(back.score().precision)


@given(entities.filter(links))
def test_a_perfect_response_scores_one(key):
    scores = pooled_scores([Tally.of(key, key[::-1])])
    assert [getattr(scores, name).f1 for name in METRICS] == pytest.approx([1] * len(METRICS))


@given(entities, entities, entities, entities)
def test_pooling_equals_scoring_the_documents_as_one(key, response, key2, response2):
    def shifted(side):
        return [{mention + 100 for mention in entity} for entity in side]

    pooled = pooled_scores([Tally.of(key, response), Tally.of(key2, response2)])
    joined = pooled_scores([Tally.of(key + shifted(key2), response + shifted(response2))])
    assert pooled.conll == pytest.approx(joined.conll)


def test_the_worked_example_of_pradhan_et_al():
    scores = pooled_scores([Tally.of(["abc", "defg"], ["ab", "cd", "fghi"])])
    f1s = [getattr(scores, name).f1 for name in ("muc", "bcub", "ceafm", "ceafe", "blanc")]
    assert f1s == pytest.approx([0.4, 0.4545, 0.5333, 0.52, 0.3676], abs=0.0001)


def test_nothing_scores_zero():
    assert Counts().score().f1 == pooled_scores([]).conll == pooled_scores([]).blanc.f1 == 0


pairs = st.tuples(st.integers(0, 7), st.integers(0, 7))


@given(st.dictionaries(pairs, st.sampled_from([1 / 3, 0.5, 2 / 3, 1]), max_size=30))
def test_the_sparse_assignment_is_as_good_as_the_dense_one(weights):
    dense = assignment.best_pairs(weights)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(assignment, "MAX_DENSE_CELLS", 0)
        sparse = assignment.best_pairs(weights)
    assert len(dict(sparse)) == len(set(dict(sparse).values())) == len(sparse)
    assert sum(map(weights.get, sparse)) == pytest.approx(sum(map(weights.get, dense)))

import random

import pytest

from antecede import Document, Entity, KnownEntity, Mention, Result
from antecede.core.calibration import calibrated
from antecede.evaluation.confidence import Verdict, calibration_error, fit_calibration, judge_links

TEXT = "The old cook met Bo. He sat. He ate."


def entity(*spans):
    return Entity(tuple(Mention(a, b, TEXT[a:b], "pronoun", 0.9) for a, b in spans))


def test_a_link_is_right_though_a_span_is_a_little_off():
    gold = Result(Document(TEXT), (entity((0, 12), (21, 23)), entity((17, 19), (29, 31))))
    predicted = Result(
        Document(TEXT),
        (entity((4, 12), (21, 23), (29, 31)),),
        _antecedents={(21, 23): (4, 12), (29, 31): (21, 23)},
    )
    assert [each.right for each in judge_links([gold], [predicted])] == [True, False]


def test_fitting_mends_overconfidence_and_leaves_rare_kinds_alone():
    chance = random.Random(0)
    truths = [chance.uniform(0.4, 0.9) for _ in range(3000)]
    raw = [Verdict("name", p**3 / (p**3 + (1 - p) ** 3), chance.random() < p) for p in truths]
    fitted = fit_calibration([*raw, Verdict("pronoun", 0.9, False)])
    mended = [v._replace(confidence=calibrated(v.confidence, v.kind, fitted)) for v in raw]
    assert fitted["name slope"] == pytest.approx(1 / 3, abs=0.05)
    assert calibration_error(mended) < 0.03 < 0.1 < calibration_error(raw)
    assert calibrated(0.9, "pronoun", fitted) == 0.9


def test_what_the_user_declared_stays_certain(resolver):
    known = [KnownEntity("Ana", aliases=["the boss"])]
    (ana,) = resolver.resolve("Ana rang. We told the boss.", known=known, threshold=1).entities
    assert [mention.confidence for mention in ana.mentions] == [1, 1]

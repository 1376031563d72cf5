"""GAP, WinoBias and pronoun accuracy."""

from dataclasses import replace

import pytest
from scoring_support import GAP, Chain, annotated

from antecede import AntecedeError
from antecede.evaluation.gap import is_linked, score_gap
from antecede.evaluation.pronouns import pronoun_accuracy
from antecede.evaluation.winobias import score_winobias
from antecede.formats import gap, winobias


@pytest.mark.parametrize(
    ("marked", "linked"),
    [
        ("[1 Ann Ross] said [1 she] left", True),
        ("Ann [1 Ross] said [1 she] left", True),
        ("[1 the singer Ann Ross, 40,] said [1 she] left", True),
        ("[1 Ann Ross's] band said [1 she] left", True),
        ("[1 the singer 'Ann Ross'] said [1 she] left", True),
        ("[1 Ann Ross's mother] said [1 she] left", False),
        ("[1 Ann Ross’ mother] said [1 she] left", False),
        ("[1 Ann Ross Lee's mother] said [1 she] left", False),
        ("[1 Ann Ross, as [1 she] was called]", False),
        ("[1 Dr Ann] Ross said [1 she] left", False),
        ("[1 Ann Ross] said [2 she] left", False),
        ("[1 Ann Ross] said she left", False),
    ],
)
def test_when_a_name_is_linked(marked, linked):
    result = annotated(marked, tokenised=False)
    name, pronoun = result.text.index("Ann"), result.text.index("she")
    assert is_linked(result, (pronoun, pronoun + 3), (name, name + 8)) is linked


def test_gap_counts_each_name_by_gender():
    gold = list(gap.read(GAP, "gap.tsv"))
    scores = score_gap(gold, list(Chain("Omar|Ida|Anna|s?he").pipe(g.text for g in gold)))
    assert (scores.recall, scores.precision, scores.f1) == pytest.approx((1, 2 / 3, 0.8))
    assert (scores.masculine_f1, scores.feminine_f1, scores.ratio) == pytest.approx(
        (1, 2 / 3, 2 / 3)
    )
    assert score_gap(gold, list(Chain("Omar|he").pipe(g.text for g in gold))).ratio is None
    with pytest.raises(AntecedeError, match="another text"):
        score_gap(gold, [annotated("a"), annotated("b")])


def test_gap_scores_one_against_itself(data):
    path = data / "gap" / "gap-validation.tsv"
    gold = list(gap.read(path.read_text(encoding="utf-8"), path.name))
    assert score_gap(gold, gold).f1 == pytest.approx(1, abs=0.005)


@pytest.mark.parametrize(
    ("pattern", "pro", "anti"), [("cook|s?he", 1, 1), ("cook|he", 1, 0), ("cook|clerk|s?he", 0, 0)]
)
def test_winobias(pattern, pro, anti):
    gold = [
        *winobias.read("1 [The cook] paid the clerk as [he] left.", "pro_stereotyped.txt.dev"),
        *winobias.read("1 [The cook] paid the clerk as [she] left.", "anti_stereotyped.txt.dev"),
    ]
    scores = score_winobias(gold, list(Chain(pattern).pipe(g.text for g in gold)))
    assert (scores.pro, scores.anti, scores.stereotype_gap) == (pro, anti, pro - anti)


@pytest.mark.parametrize(
    ("response", "accuracy"),
    [
        ("[1 old *Omar there] said [1 he] and I lost [1 his] hat", 1),
        ("[1 old Omar *there] said [1 he] and I lost [1 his] hat", 0.5),
        ("old [1 Omar] there said [1 he] and I lost his hat", 0.5),
        ("old Omar there said he and I lost his hat", 0),
    ],
)
def test_pronoun_accuracy(response, accuracy):
    gold = annotated("[1 old Omar] there said [1 he] and [1 I] lost [1 his] hat")
    assert pronoun_accuracy([gold], [annotated(response)]) == accuracy


def test_the_chosen_antecedent_decides_and_first_mentions_do_not_count():
    gold, merged = annotated("[1 he] [2 Al] [1 him]"), annotated("[1 he] [1 Al] [1 him]")
    assert pronoun_accuracy([gold], [replace(merged, _antecedents={(6, 9): (0, 2)})]) == 1
    assert pronoun_accuracy([gold], [replace(merged, _antecedents={(6, 9): (3, 5)})]) == 0
    assert pronoun_accuracy([annotated("[1 he] [1 Al]")], [annotated("he Al")]) is None

from dataclasses import replace

import pytest
from scoring_support import annotated

import antecede
from antecede import AntecedeError, AntecedeWarning, Document, Entity, Mention, Result

pytestmark = pytest.mark.filterwarnings("ignore:The .* has no entities")

KEY = "[1 Omar] 's well - known sister thanked [1 him] for [2 the bike] ."


def test_the_dict_has_the_promised_keys():
    record = antecede.score(annotated(KEY), [annotated(KEY)]).to_dict()
    assert " ".join(record) == "muc bcub ceafm ceafe blanc lea mentions conll signature"
    assert record["muc"] == {"recall": 1, "precision": 1, "f1": 1}


def test_singletons_are_dropped_on_both_sides():
    key, response = annotated("[1 a] [1 b] [2 c] d"), annotated("[1 a] [1 b] c [2 d]")
    assert antecede.score(key, response).conll < 1
    assert antecede.score(key, response, singletons="drop").conll == 1


@pytest.mark.parametrize("empty", [annotated("a b"), []])
def test_an_empty_side_scores_zero_with_a_warning(empty):
    full = annotated("[1 a] [1 b]")
    with pytest.warns(AntecedeWarning, match="The response has no entities"):
        assert antecede.score(full, empty).conll == 0
    with pytest.warns(AntecedeWarning, match="The key has no entities"):
        assert antecede.score(empty, full).conll == 0


@pytest.mark.parametrize("match", ["exact", "head", "partial"])
def test_raw_text_is_scored_against_tokens_with_the_same_characters(match):
    key = annotated(KEY.replace("bike", "*bike"))
    raw = "\n[1 Omar]'s well-known sister\r\nthanked  [1 him] for [2 the\t*bike]."
    response = annotated(raw, tokenised=False)
    assert antecede.score(key, response, match=match).conll == 1
    assert antecede.score(response, key, match=match).conll == 1


def test_part_of_a_token_is_not_the_token():
    response = annotated("[1 Oma]r  [1 he]", tokenised=False)
    assert antecede.score(annotated("[1 Omar] [1 he]"), response).mentions.recall == 0.5


def test_other_spellings_only_warn():
    with pytest.warns(AntecedeWarning, match=r"token 2 is '-LRB-' in the key and '\('"):
        scores = antecede.score(annotated("[1 a] -LRB- [1 b c]"), annotated("[1 a] ( [1 b c]"))
    assert scores.conll == 1


def test_another_number_of_tokens_is_an_error():
    with pytest.raises(AntecedeError, match=r"Document d: the key has 3 tokens .* 2; token 2 is"):
        antecede.score(annotated("a b c", id="d"), annotated("a c", id="d"))


def test_another_text_is_an_error():
    with pytest.raises(AntecedeError, match=r"'Omar left \.' .* where the response has its end"):
        antecede.score(annotated("Omar left ."), annotated("Omar left", tokenised=False))


def test_documents_are_paired_by_id():
    key = [annotated("[1 a] [1 b]", id="1"), annotated("[1 c] d [1 e]", id="2")]
    assert antecede.score(key, key[::-1]).conll == 1
    with pytest.raises(AntecedeError, match="the response lacks '2', and the key lacks '3'"):
        antecede.score(key, [key[0], annotated("c d e", id=3)])
    with pytest.raises(AntecedeError, match="the key lacks copy 2 of '1'"):
        antecede.score(key, [*key, key[0]])
    with pytest.raises(AntecedeError, match="The key has 2 documents and the response has 1"):
        antecede.score(key, annotated("a b"))


def test_raw_texts_named_after_files_are_paired_by_their_characters():
    key = [annotated("[1 a] [1 b] .", id="x"), annotated("[1 c] [1 d] .", id="y")]
    texts = {"y.txt": "[1 c] [1 d].", "x.txt": "[1 a] [1 b]."}
    response = [annotated(text, id=id, tokenised=False) for id, text in texts.items()]
    assert antecede.score(key, response).conll == 1


def test_a_repeated_mention_counts_once_if_right_and_each_time_if_wrong():
    key = annotated("[1 a] [1 b] c")
    with pytest.warns(AntecedeWarning, match="response has 1 repeated mention.*'b'"):
        assert antecede.score(key, annotated("[1 a] [2 [1 b]] c")).conll == 1
    with pytest.warns(AntecedeWarning):
        scores = antecede.score(key, annotated("[1 a] [1 b] [2 [3 c]]"))
    assert scores.mentions.precision == 0.5


def test_zero_mentions_in_one_gap_are_told_apart():
    zeros = tuple(Mention(1, 1, "", _empty=((1, rank),)) for rank in (1, 2))
    key = Result(Document.from_tokens([["a", "b"]]), (Entity(zeros),))
    assert antecede.score(key, key).conll == 1
    with pytest.warns(AntecedeWarning, match="spell"):
        respelled = replace(key, document=Document.from_tokens([["a", "c"]]))
        assert antecede.score(key, respelled).conll == 1


@pytest.mark.parametrize(
    ("response", "matched_by"),
    [
        ("[1 the old *man] there", {"exact", "head", "partial"}),
        ("the [1 old *man] there", {"head", "partial"}),
        ("[1 the old *man there]", {"head"}),
        ("[1 the *old man] there", {"exact", "partial"}),
        ("[1 the *old] man there", set()),
    ],
)
def test_the_three_matchings(response, matched_by):
    key = annotated("[1 the old *man] there")
    assert matched_by == {
        match
        for match in ("exact", "head", "partial")
        if antecede.score(key, annotated(response), match=match).mentions.f1
    }


def test_of_equal_rivals_the_earlier_is_matched():
    key = annotated("[1 a *b c] [1 d]")
    early, late, last = Mention(0, 3, "a b"), Mention(2, 5, "b c"), Mention(6, 7, "d")
    for linked, other, f1 in ((early, late, 1), (late, early, 0)):
        response = Result(key.document, (Entity((linked, last)), Entity((other,))))
        assert antecede.score(key, response, match="partial").muc.f1 == f1


def test_matching_without_heads_is_an_error():
    with pytest.raises(AntecedeError, match="the response has none for 'the man'"):
        antecede.score(annotated("[1 the *man]"), annotated("[1 the man]"), match="head")


def test_the_signature_follows_the_key_and_the_settings_only():
    key, other = annotated("[1 a] [1 b] c"), annotated("[1 a] b [1 c]")
    signature = antecede.score(key, key).signature
    assert signature.startswith("match:exact|singletons:keep|documents:1|key:")
    assert signature == antecede.score(key, other).signature
    assert signature != antecede.score(other, key).signature


@pytest.mark.parametrize(
    "arguments", [{"match": "fuzzy"}, {"singletons": "no"}, {"key": None}, {"response": ["a"]}]
)
def test_wrong_arguments_are_refused(arguments):
    with pytest.raises(AntecedeError):
        antecede.score(**{"key": annotated("a"), "response": annotated("a"), **arguments})


def test_plain_text_is_no_response(tmp_path):
    path = tmp_path / "story.txt"
    path.write_text("a b")
    with pytest.raises(AntecedeError, match="holds no coreference"):
        antecede.score(annotated("[1 a] [1 b]"), path)


def test_a_first_part_pairs_with_its_name_in_e2e_coref():
    mentions = (antecede.Mention(0, 2, "Bo"), antecede.Mention(3, 5, "he"))
    key, response = (
        antecede.Result(antecede.Document("Bo he", id=name), (antecede.Entity(mentions),))
        for name in ("story", "story_0")
    )
    assert antecede.score(key, response).conll == 1

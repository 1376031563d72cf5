import pickle
from dataclasses import replace

import pytest
from rewriting_support import build

import antecede
from antecede import AntecedeError, Document, Edit, Entity, Mention, Result
from antecede.english import rewriting

STORY = "[Omar]0 fixed [[his]0 bike]1. [He]0's sold [it]1 now."


def test_edits_have_old_and_new_offsets():
    assert build(STORY).edits() == (
        Edit(11, 14, 11, 17, "his", "Omar's"),
        Edit(21, 25, 24, 32, "He's", "Omar has"),
        Edit(31, 33, 38, 49, "it", "Omar's bike"),
    )


def test_threshold_leaves_weak_links_also_inside_names():
    result = build("[Bo]0 fixed [[his]0@0.4 bike]1. [He]0@0.9 sold [it]1@0.5 now.")
    assert result.rewrite(threshold=0.5) == "Bo fixed his bike. Bo sold his bike now."


def test_threshold_follows_a_chain_of_pronouns():
    result = build("[Bo]0 came. [He]0@0.4 sat. [He]0@0.9 sang.")
    chained = replace(result, _antecedents={(17, 19): (9, 11)})
    assert chained.edits(threshold=0.5) == ()


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (
            "[Ida]0: [I]0'm here and [I]0 like [my]0 job.",
            "Ida: Ida is here and Ida likes Ida's job.",
        ),
        ("[Bo]0, are [you]0 in? I saw [you]0 go.", "Bo, is Bo in? I saw Bo go."),
        ("[Bo]0, if [you]0 go, it is [yours]0.", "Bo, if Bo goes, it is Bo's."),
        ("[Bo]0, [you]0 and I are late.", "Bo, Bo and I are late."),
        ("[Ida]0: Bo and [I]0 are late.", "Ida: Bo and Ida are late."),
        ("[The cook]0 said that [I]0 was in.", "The cook said that the cook was in."),
        ("[Ann and Bo]0: [We]0 have won.", "Ann and Bo: Ann and Bo have won."),
        ("[Ida]0: [I]0 hurt [myself]0.", "Ida: I hurt myself."),
        ("[Bo]0, [you]0 thief!", "Bo, you thief!"),
        ("Thank [you]0, [Bo]0.", "Thank you, Bo."),
    ],
)
def test_first_and_second_person(marked, expected):
    result = build(marked)
    assert result.edits() == ()
    assert result.rewrite(first_and_second_person=True) == expected


def test_a_speaker_given_as_data_names_the_entity():
    document = Document.from_tokens([["I", "sing", "."], ["You", "do", "?"]], ["Ida", "Karl"])
    result = Result(document, (Entity((Mention(0, 1, "I"), Mention(9, 12, "You"))),))
    assert result.rewrite(first_and_second_person=True) == "Ida sings . Ida does ?"


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[Acme]0 grew. [The firm]0 hired.", "Acme grew. Acme hired."),
        ("[Acme]0 grew. I own [the firm's]0 van.", "Acme grew. I own Acme's van."),
        ("[Acme]0 grew. I own [the firm]0's van.", "Acme grew. I own Acme's van."),
        ("[Ann]0 and [Bo]1 came. [[His]1 aunt]0 sang.", "Ann and Bo came. Ann sang."),
        ("[Ann]0, [the chief]0, sang.", None),
        ("[Ann]0 is [the chief]0.", None),
        ("I read [Content]0. [The content]0 is long.", None),
        ("[Ann]0 came. [The woman who sang]0 left.", None),
        ("[A firm]0 grew. [The business]0 hired.", None),
    ],
)
def test_descriptions(marked, expected):
    result = build(marked)
    assert result.rewrite(descriptions=True) == (expected or result.text)


def test_skip_named_names_an_entity_once_in_a_sentence():
    result = build("[Bo]0 lost [his]0 hat. [He]0 found [his]0 cap. [The boy]0 hid [his]0 cap.")
    assert result.rewrite(skip_named=True) == (
        "Bo lost his hat. Bo found his cap. The boy hid Bo's cap."
    )


@pytest.mark.parametrize("key", [0, "Bo Li", "The boy"])
def test_own_names(key):
    result = build("[Bo Li]0 came. [The boy]0 sat. [He]0 sang.", names={0: "Bo Li"})
    rewritten = result.rewrite(names={key: "the patient", "Nobody Here": "X"})
    assert rewritten == "Bo Li came. The boy sat. The patient sang."


def test_own_names_name_the_nameless_and_reach_into_other_names():
    result = build("[She]0 fed [[her]0 cat]1. [It]1 ate.")
    assert result.rewrite(names={0: "Ann"}) == "Ann fed Ann's cat. Ann's cat ate."


def test_a_chunk_uses_the_whole_documents_entities():
    result = build(STORY)
    assert result.rewrite(span=(21, 99)) == "Omar has sold Omar's bike now."
    assert result.edits(span=(21, 30)) == (Edit(21, 25, 0, 8, "He's", "Omar has"),)


def test_an_edit_cut_by_a_chunks_edge_is_left_out():
    result = build(STORY)
    assert result.rewrite(span=(12, 23)) == "is bike. He"
    assert result.rewrite(span=(22, 23)) == "e"


def test_chunks_share_one_pass_over_the_document(monkeypatch):
    passes, plan = [], rewriting.plan
    monkeypatch.setattr(rewriting, "plan", lambda *given: passes.append(1) or plan(*given))
    result = build(STORY)
    for start in range(30):
        result.rewrite(span=(start, start + 5), names={"Omar": "O"})
    assert len(passes) == 1
    assert pickle.loads(pickle.dumps(result)) == build(STORY)


@pytest.mark.parametrize("suffix", ["jsonl", "conll", "conllu"])
def test_a_result_read_from_a_file(tmp_path, suffix):
    path = tmp_path / f"story.{suffix}"
    antecede.write([build("[Omar]0 fixed [[his]0 bike]1 . [He]0 sold [it]1 .")], path)
    (result,) = antecede.read(path)
    assert result.rewrite().strip() == "Omar fixed Omar's bike . Omar sold Omar's bike ."


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"threshold": 2}, "from 0 to 1"),
        ({"threshold": "high"}, "from 0 to 1"),
        ({"names": ["Omar"]}, "must be a mapping"),
        ({"names": {5: "X"}}, "has 2 entities"),
        ({"names": {1.5: "X"}}, "has the key 1.5"),
        ({"names": {"Omar": " "}}, "non-empty string"),
        ({"span": 5}, "pair of whole numbers"),
        ({"span": (5, 2)}, "start <= end"),
        ({"span": (500, 600)}, "starts past the text"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(AntecedeError, match=message):
        build(STORY).rewrite(**options)

import json
import pickle
import shutil
from dataclasses import replace

import pytest

import antecede
from antecede import AntecedeError, AntecedeWarning, Link
from antecede.evaluation.relations import score_relations
from antecede.files import serialise
from antecede.formats.jsonl import from_record, to_record
from antecede.models.catalogue import model_folder
from antecede.models.manifest import EncoderSpec
from antecede.resolvers.relations.head import Head

STORY = (
    "It was raining. Before she left, Maud rang her brother. They rented a cottage. "
    "The roof leaked, so they called Ana, the owner. Ana is a builder."
)


def worded(result, *relations):
    return [
        (link.relation, *(result.text[slice(*span)] for span in (link.mention, *link.antecedents)))
        for link in result.links
        if not relations or link.relation in relations
    ]


def texts(result):
    return [[mention.text for mention in entity.mentions] for entity in result.entities]


@pytest.fixture(scope="module")
def story(resolver):
    return resolver.resolve(STORY, relations=True)


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("Omar sold his bicycle.", ("anaphora", "his", "Omar")),
        ("Before she left, Maud wrote.", ("cataphora", "she", "Maud")),
        ("Omar Haddad came. Haddad spoke.", ("coreference", "Haddad", "Omar Haddad")),
        ("Ana met Bo. They talked.", ("split", "They", "Ana", "Bo")),
        ("We rented a cottage. The roof leaked.", ("bridging", "The roof", "a cottage")),
    ],
)
def test_each_relation(resolver, text, link):
    assert worded(resolver.resolve(text, relations=True)) == [link]


@pytest.mark.parametrize("scheme", ["ontonotes", "gum", "litbank"])
def test_every_scheme_reports_every_relation(resolver, scheme):
    texts = ["Ana, the mayor, spoke.", "Ana is the mayor.", "I have a car. The engine is loud."]
    found = [worded(result) for result in resolver.pipe(texts, scheme=scheme, relations=True)]
    assert [[link[:2] for link in links] for links in found] == [
        [("apposition", "the mayor")],
        [("predication", "the mayor")],
        [("bridging", "The engine")],
    ]


def test_non_referring_it_is_in_no_entity(resolver):
    text = "It is hard to sell a piano. It is heavy."
    result = resolver.resolve(text, scheme="gum", singletons="keep", relations=True)
    assert result.non_referring == ((0, 2),)
    assert all(m.start > 0 for entity in result.entities for m in entity.mentions)
    assert result.explain((0, 2)).reason == "it refers to nothing"


def test_a_split_anaphor_is_neither_of_its_members(resolver):
    result = resolver.resolve("Ana met Bo. They talked.", singletons="keep", relations=True)
    assert texts(result) == [["Ana"], ["Bo"], ["They"]]
    assert result.explain((12, 16)).chosen is None
    assert result.rewrite() == "Ana met Bo. Ana and Bo talked."


@pytest.mark.parametrize("singletons", ["keep", "drop"])
def test_other_entities_stay_as_they_were(resolver, singletons):
    text = "Omar Haddad, a baker, bought a van. The engine failed, so he sold it to the Lees."
    plain = resolver.resolve(text, singletons=singletons)
    assert (plain.links, plain.non_referring) == ((), ())
    assert not {"links", "non_referring"} & set(to_record(plain))
    assert resolver.resolve(text, singletons=singletons, relations=True).entities == plain.entities


def test_a_threshold_only_takes_links_away(resolver, story):
    bar = sorted(link.confidence for link in story.links)[len(story.links) // 2]
    kept = resolver.resolve(STORY, relations=True, threshold=bar).links
    assert kept and min(link.confidence for link in kept) >= bar
    assert {link.mention for link in kept} < {link.mention for link in story.links}


def test_given_mentions_are_the_only_ends(resolver):
    text = "We rented a cottage. The roof leaked."
    result = resolver.resolve(text, mentions=[(12, 19), (21, 29)], relations=True)
    assert worded(result) == [("bridging", "The roof", "cottage")]
    assert resolver.resolve(text, mentions=[], relations=True).links == ()


@pytest.mark.parametrize("text", ["", " \n", "They", "🙂 🙂", "..."])
def test_the_keys_are_written_even_if_empty(resolver, text):
    record = to_record(resolver.resolve(text, relations=True))
    assert (record["links"], record["non_referring"]) == ([], [])


def test_a_text_of_many_windows(resolver):
    text = " ".join(["Omar has a dog and a cat and a hen."] * 100) + " It is raining."
    result = resolver.resolve(text, relations=True)
    assert result.non_referring == ((len(text) - 14, len(text) - 12),)
    assert max(link.mention for link in result.links)[0] > len(text) - 60


def test_json_and_pickle_give_everything_back(story):
    record = json.loads(json.dumps(to_record(story)))
    assert set(record["links"][0]) == {"mention", "antecedents", "relation", "confidence"}
    again = from_record(record)
    assert to_record(again) == record
    assert (worded(again), again.non_referring) == (worded(story), ((0, 2),))
    assert pickle.loads(pickle.dumps(story)) == story


def test_conllu_holds_bridging_and_splits_to_dropped_singletons(story, tmp_path):
    with pytest.warns(AntecedeWarning, match="which words refer to nothing"):
        (tmp_path / "a.conllu").write_text("".join(serialise(story, "conllu")))
    (again,) = antecede.read(tmp_path / "a.conllu")
    assert [link[:2] for link in worded(again)] == [("split", "They"), ("bridging", "The roof")]


def test_scores_accept_any_mention_of_the_right_entity(resolver):
    result = resolver.resolve("Omar left. He wept. The door shut.", singletons="keep")
    omar, he, door = (0, 4), (11, 13), (20, 28)
    gold = replace(result, _links=(Link(door, (he,), "bridging"),))
    links = Link(door, (omar,), "bridging"), Link(he, (door,), "bridging")
    assert score_relations([gold], [replace(result, _links=links)])["bridging"] == (1, 1, 1, 2)


def test_a_users_model_has_relations_too(story, tmp_path):
    own = antecede.load(shutil.copytree(model_folder("word-level"), tmp_path / "own"))
    assert own.resolve(STORY, relations=True).links == story.links


def test_refusals():
    Head(None, "cpu", "deep", EncoderSpec(layers=(3, 6, 9)))
    with pytest.raises(AntecedeError, match=r"need layers \(3, 6\).*shallow reads"):
        Head(None, "cpu", "shallow", EncoderSpec(layers=(3,)))
    with pytest.raises(AntecedeError, match="is a word-level model"):
        Head("word-level", "cpu", "own", EncoderSpec())

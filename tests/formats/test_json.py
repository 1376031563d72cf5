import json
from dataclasses import replace

import pytest

import antecede
from antecede import AntecedeError, AntecedeWarning, Document, Entity, Mention, Result
from antecede.core.result import Link
from antecede.files import serialise
from antecede.formats.files import documents
from antecede.formats.jsonl import to_record


def test_a_resolvers_working_is_not_printed():
    document = Document("Al left", id=7, tokens=((0, 2), (3, 7)), sentences=((0, 2),))
    mention = Mention(0, 2, "Al", "name", 0.987654, _head=(0, 2))
    links = (Link((0, 2), ((3, 7),), "bridging"),)
    assert to_record(Result(document, (Entity((mention,), "Al", "person"),), _links=links)) == {
        "id": 7,
        "text": "Al left",
        "entities": [
            {
                "name": "Al",
                "type": "person",
                "mentions": [
                    {"start": 0, "end": 2, "text": "Al", "kind": "name", "confidence": 0.9877}
                ],
            }
        ],
    }


def test_odd_characters_keep_a_record_on_one_line_of_utf8(read_as):
    result = Result(Document("a\u2028b\x85\ud83d é\0"))
    (line,) = serialise(result, "jsonl")
    assert len(line.splitlines()) == 1
    assert read_as("a.jsonl", line) == [result]


@pytest.mark.parametrize("format", ["json", "jsonl"])
def test_gold_detail_survives(samples, read_as, format):
    (story,) = antecede.read(samples / "story.conllu")
    with pytest.warns(AntecedeWarning, match="tags, lemmas, comments, empty nodes"):
        (again,) = read_as("a.out", "".join(serialise(story, format)))
    assert again == story
    assert to_record(again) == to_record(story)


def test_other_keys_go_to_meta(tmp_path):
    own = {"entities": [{"label": "ORG"}], "sentences": ["Hi."], "links": 3, "meta": {"a": 1}}
    path = tmp_path / "a.jsonl"
    path.write_text(json.dumps({"text": "Hi.", "score": float("nan"), **own}))
    (document,) = documents(path)
    del own["meta"]
    assert document.meta == {"a": 1, "score": None, **own}


def test_a_rewrite_goes_with_its_entities(samples, read_as):
    record = json.loads((samples / "records.jsonl").read_text("utf-8").splitlines()[0])
    (result,) = read_as("a.json", json.dumps(record | {"rewritten": "..."}, indent=2))
    assert to_record(result) == record | {"rewritten": "..."}
    assert "rewritten" not in to_record(replace(result, entities=()))


def test_clusters_agree_with_conll(samples):
    (result,) = antecede.read(samples / "clusters.jsonlines")
    gold = antecede.read(samples / "news.conll")[0]
    assert (replace(result.document, meta={}), result.entities) == (gold.document, gold.entities)
    written = "".join(serialise(result, "clusters"))
    assert written == (samples / "clusters.jsonlines").read_text("utf-8")


def test_predicted_clusters_win(read_as, texts):
    record = {"sentences": [["a", "b"]], "clusters": [[[0, 0]]], "predicted_clusters": [[[1, 1]]]}
    with pytest.warns(AntecedeWarning, match="predicted"):
        assert texts(read_as("a.jsonl", json.dumps(record))[0]) == [["b"]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "a"', "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ('"a"', "not a record"),
        ('{"body": "a"}', 'needs "text" or "sentences"'),
        ('{"text": 3}', "must be a string"),
        ('{"sentences": [["a"]], "speakers": []}', "0 speakers for 1"),
        ('{"sentences": [["a"]], "clusters": [[[0, 1]]]}', "not a span"),
        ('{"text": "a", "clusters": []}', "neither known form"),
        ('{"text": "a", "entities": [{"mentions": [{"start": 0, "end": 1, "text": "b"}]}]}', "0-1"),
    ],
    ids=lambda value: value[:20],
)
@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_faults(read_as, name, line, message):
    with pytest.raises(AntecedeError, match=f"{name}, line 3: .*{message}"):
        read_as(name, f'{{"text": "a"}}\n\n{line}')


def test_a_fault_in_a_list_has_its_line(read_as):
    with pytest.raises(AntecedeError, match="line 3"):
        read_as("a.json", '[\n{"text": "a"} ,\n{"text": 1}\n]')

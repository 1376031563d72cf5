"""The explorer's work on the server: corrections, comparisons and files."""

import gzip
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

import antecede
from antecede import AntecedeError, Document, Entity, Result
from antecede.formats.entities import mention_at
from antecede.formats.jsonl.reader import from_record
from antecede.server.explorer.comparison import disagreements
from antecede.server.explorer.corrections import corrected
from antecede.server.explorer.inquiry import Correction
from antecede.server.explorer.passages import passages
from antecede.server.explorer.uploads import records_in_file

SAMPLES = Path(__file__).parent.parent / "formats/samples"
TEXT = "Tom met Bob . He lost his hat and blamed himself ."
AT = {word: (TEXT.index(word), TEXT.index(word) + len(word)) for word in TEXT.split()}


def chains(*written):
    """A result from chains such as "Tom He his", each word linked to the one before."""
    groups = [chain.split() for chain in written]
    return Result(
        Document(TEXT),
        tuple(Entity(tuple(mention_at(TEXT, AT[w]) for w in group), group[0]) for group in groups),
        _antecedents={AT[b]: AT[a] for g in groups for a, b in pairwise(g)},
    )


def after(*steps, start="Tom He his himself"):
    corrections = [
        Correction(mention=AT[word], antecedent=to and AT[to], followers=followers)
        for word, to, followers in steps
    ]
    return corrected(chains(start), corrections, singletons=False)


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([("He", "Bob", True)], ["Bob He his himself"]),
        ([("He", "Bob", False)], ["Tom his himself", "Bob He"]),
        ([("his", None, True)], ["Tom He", "his himself"]),
        ([("Tom", None, False)], ["He his himself"]),
        ([("Tom", "Bob", True)], ["Tom Bob He his himself"]),
        ([("hat", None, True)], ["Tom He his himself"]),
        ([("himself", "Tom", True), ("He", "Bob", True)], ["Tom himself", "Bob He his"]),
        ([("He", "himself", True), ("his", "Bob", True)], ["Bob He his himself"]),
    ],
)
def test_a_correction_moves_the_mention_and_if_asked_its_followers(steps, expected):
    entities = after(*steps).entities
    assert [" ".join(m.text for m in entity.mentions) for entity in entities] == expected


def test_an_entity_loses_the_name_that_leaves_it():
    assert after(("Tom", None, False)).entities[0].name is None
    assert after(("He", "Bob", True)).rewrite().startswith("Tom met Bob . Bob lost Bob's hat")


def test_a_correction_outside_the_text_is_refused():
    with pytest.raises(AntecedeError, match="outside the text"):
        corrected(chains("Tom He"), [Correction(mention=(0, 999))], singletons=False)


def test_a_disagreement_is_marked_once_where_it_starts():
    def marked(one, other, pronouns_only=False):
        return [TEXT[slice(*spans[0])] for spans in disagreements(one, other, pronouns_only)]

    ours = chains("Tom He his himself")
    assert marked(ours, chains("Bob He his himself")) == ["He"]
    assert marked(ours, chains("Tom He his")) == ["himself"]
    to_the_name = replace(ours, _antecedents=dict.fromkeys(ours._antecedents, AT["Tom"]))
    assert marked(ours, to_the_name) == []
    with_names = chains("Tom He his himself", "Bob hat")
    assert (marked(ours, with_names), marked(ours, with_names, True)) == (["hat"], [])


def test_the_passages_have_gold_answers():
    for record in passages():
        gold = from_record(record)
        assert "[" not in gold.text and "]" not in gold.text
        assert gold.entities and all(len(entity.mentions) > 1 for entity in gold.entities)


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_a_file_opens_as_the_library_reads_it(path):
    opened = map(from_record, records_in_file(path.name, path.read_bytes(), 100_000))
    assert [(r.text, r.entities) for r in opened] == [
        (r.text, r.entities) for r in antecede.read(path)
    ]


def test_prose_opens_under_any_name_and_encoding():
    for name, data in [
        ("a folder/notes", "Zoë paid £5.".encode("cp1252")),
        ("notes.txt.gz", gzip.compress("Zoë paid £5.".encode("utf-16"), mtime=0)),
    ]:
        (record,) = records_in_file(name, data, 100)
        assert (record["id"], record["text"]) == (name, "Zoë paid £5.")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", b"%PDF-1.4", "^a.pdf: This is a PDF"),
        ("a.jsonl", b'{"text": "a"}\n{', "^a.jsonl, line 2"),
        ("a.jsonl", b"", "holds no text"),
        ("a.txt.gz", gzip.compress(b"a " * 100, mtime=0), "over 100 bytes"),
    ],
)
def test_a_bad_file_is_refused_under_its_own_name(name, data, cause):
    with pytest.raises(AntecedeError, match=cause):
        records_in_file(name, data, 100)

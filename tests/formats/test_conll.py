from dataclasses import replace

import pytest

import antecede
from antecede import AntecedeError, AntecedeWarning, Entity, Mention, Result
from antecede.files import serialise


def test_parts_speakers_and_genre(samples, texts):
    first, second = antecede.read(samples / "news.conll")
    assert (first.id, second.id) == ("nw/demo/00/demo_0001_0", "nw/demo/00/demo_0001_1")
    assert first.text == "Zoë fixed her bicycle . That one"
    assert (first.document.genre, first.document.speakers) == ("nw", ("Ida", "Karl"))
    assert texts(first) == [["Zoë", "her"], ["her bicycle", "That one"]]


@pytest.mark.parametrize("before", ["", "{n} ", "doc ", "doc {n} ", "doc 0 {n} "])
def test_short_layouts(read_as, texts, before):
    rows = ["Omar (1)", "saw -", "his (2(1)", "cat 2)"]
    (result,) = read_as("a.key", "\n".join(before.format(n=n) + r for n, r in enumerate(rows)))
    assert (result.id, result.text) == (None, "Omar saw his cat")
    assert texts(result) == [["Omar", "his"], ["his cat"]]


def test_a_hash_can_be_a_word_and_a_mention_can_repeat(read_as, texts):
    (result,) = read_as("a.conll", "# a note\n#1 (1)|(1)\nfan -\n")
    assert texts(result) == [["#1", "#1"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a -\nb (1\nc -", r"line 2: The bracket '\(1' is never closed"),
        ("a -\nb 1)", "line 2: .* not open"),
        ("a -\nb\nc -", "line 2: Wrong column count"),
        ("a -\nb (x)", "line 2: The last column"),
        ("#begin document (a);\na -\n#end document\nb -", "line 4: .* outside any document"),
    ],
)
def test_faults(read_as, content, message):
    with pytest.raises(AntecedeError, match=f"a.conll, {message}"):
        read_as("a.conll", content)


def test_a_missing_end_is_suspect(read_as):
    with pytest.warns(AntecedeWarning, match="whole"):
        read_as("a.conll", "#begin document (a);\na -\n")


@pytest.mark.parametrize("gap", ["\t", "   "])
def test_new_entities_change_the_last_column_alone(samples, read_as, gap):
    old = (samples / "news.conll").read_text("utf-8").replace("\t", gap)
    first, second = read_as("a.conll", old)
    assert "".join(serialise([first, second], "conll")) == old
    first = Result(first.document, (Entity((Mention(4, 9, "fixed", "nominal", 0.5),)),))
    new = "".join(serialise([first, second], "conll")).splitlines()
    assert [line.rsplit(gap, 1)[0] for line in new] == [
        line.rsplit(gap, 1)[0] for line in old.splitlines()
    ]
    assert [line.split()[-1] for line in new[1:6]] == ["-", "(0)", "-", "-", "-"]


def test_litbank_leaves_the_last_column_empty(read_as, texts):
    rows = [f"d\t0\t{n}\t{word}" + "\t_" * 8 + "\t" for n, word in enumerate(["a", "b", "c"])]
    (result,) = read_as("a.conll", f"{rows[0]}(4)\n{rows[1]}\n{rows[2]}\n")
    moved = replace(result, entities=(Entity((Mention(2, 3, "b"),)),))
    written = "".join(serialise(moved, "conll"))
    assert written.splitlines()[1:4] == [rows[0], rows[1] + "(0)", rows[2]]
    assert texts(read_as("b.conll", written)[0]) == [["b"]]


def test_crossing_mentions_of_one_entity_are_not_miswritten(read_as, texts):
    document = antecede.Document.from_tokens([list("abcd")])
    result = Result(document, (Entity((Mention(0, 5, "a b c"), Mention(2, 7, "b c d"))),))
    with pytest.warns(AntecedeWarning, match="cross"):
        written = "".join(serialise(result, "conll"))
    assert texts(read_as("a.conll", written)[0]) == [["a b c"]]

import re
from dataclasses import replace

import pytest

import antecede
from antecede import AntecedeError, AntecedeWarning, Document, Entity, Mention, Result
from antecede.files import serialise
from antecede.formats.conllu import raw_text


@pytest.fixture
def story(samples):
    return antecede.read(samples / "story.conllu")[0]


def rows(*miscs):
    return "".join(f"{n}\tw\t_\t_\t_\t_\t0\t_\t_\t{misc}\n" for n, misc in enumerate(miscs, 1))


def test_document(story):
    document = story.document
    assert (document.id, document.genre) == ("story", "fiction")
    assert document.speakers == ("Ida", None, None)
    assert document.words[:3] == ("Zoë", "did", "n't")
    assert document._syntax.governors[7:10] == [8, 9, -1]
    assert (document._syntax.tags[0], document._syntax.relations[0]) == ("NNP", "nsubj")


def test_heads_parts_empty_nodes_and_links(story):
    def text(span):
        return story.text[slice(*span)]

    zoe, bicycle, wheel, _, _ = story.entities
    assert (zoe.type, text(bicycle.mentions[0]._head)) == ("person", "bicycle")
    assert list(map(text, wheel.mentions[0]._parts)) == ["A wheel", "that creaked"]
    zeros = zoe.mentions[-1], bicycle.mentions[-1]
    assert [(zero.text, zero._empty) for zero in zeros] == [("", ((13, 1),)), ("", ((13, 2),))]
    assert [(link.relation, *map(text, link.antecedents)) for link in story._links] == [
        ("bridging", "her bicycle"),
        ("split", "", "Omar"),
    ]


def test_the_tree_gives_undeclared_heads(samples, read_as):
    content = (samples / "story.conllu").read_text("utf-8").replace("-head-", "-minspan-")
    (story,) = read_as("a.conllu", content.replace("object-2", "object-1"))
    assert story.text[slice(*story.entities[1].mentions[0]._head)] == "bicycle"


def test_raw_text(story, texts):
    raw = raw_text(story)
    assert raw.text == (
        "Zoë didn't fix her bicycle.\n\nA wheel broke that creaked. Called Omar and they left."
    )
    assert texts(raw) == texts(story)
    assert not raw.document.tokens and not raw.document.speakers


def test_an_unchanged_file_is_written_as_it_was(samples, story):
    assert "".join(serialise(story, "conllu")) == (samples / "story.conllu").read_text("utf-8")


def test_an_empty_last_column_is_filled(read_as):
    assert "".join(serialise(read_as("a.conllu", rows("")), "conllu")) == rows("_") + "\n"


def test_new_entities_change_the_coreference_alone(samples, story, udapi_entities):
    def bare(text):
        text = re.sub(r"(Entity|Bridge|SplitAnte)=[^|\n]*\|?", "", text)
        return text.replace("\t\n", "\t_\n")

    mentions = Mention(0, 3, "Zoë", "name", 0.9), Mention(16, 19, "her", "pronoun", 0.9)
    written = "".join(serialise(Result(story.document, (Entity(mentions),)), "conllu"))
    assert bare(written) == bare((samples / "story.conllu").read_text("utf-8"))
    assert udapi_entities(written) == [["Zoë", "her"]]


def test_documents_that_share_ids_stay_apart(story, read_as, udapi_entities):
    written = "".join(serialise([story, story], "conllu"))
    assert len(udapi_entities(written)) == 2 * len(story.entities)
    assert written.count("infstat:new") == 2
    for again in read_as("a.conllu", written):
        assert (again.entities, again._links) == (story.entities, story._links)


def test_a_raw_text_is_tokenised_and_cut_at_mentions(read_as, texts, udapi_entities):
    text = "Omar's antiOmar friend left.\n\nHe stayed."
    mentions = Mention(0, 4, "Omar"), Mention(11, 15, "Omar"), Mention(30, 32, "He")
    written = "".join(serialise(Result(Document(text), (Entity(mentions),)), "conllu"))
    assert udapi_entities(written) == [["He", "Omar", "Omar"]]
    assert raw_text(read_as("a.conllu", written)[0]).text == text


def test_a_files_sentences_outrank_a_mention(story, udapi_entities):
    mention = Mention(20, 31, story.text[20:31])
    with pytest.warns(AntecedeWarning, match="past their sentence"):
        written = "".join(
            serialise(replace(story, entities=(Entity((mention,)),), _links=()), "conllu")
        )
    assert udapi_entities(written) == [["bicycle ."]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (rows("_", "Entity=(e1"), "line 2: .* never closed"),
        (rows("_", "Entity=e1)"), "line 2: .* not open"),
        (rows("Entity=e1"), "line 1: .* stray"),
        (rows("Entity=(e1-x-2)"), "line 1: The head"),
        (rows("Entity=(e1[1/2])"), "line 1: .* lacks its part"),
        (rows("Entity=(e1[2/2])"), "line 1: .* no earlier part"),
        (rows("Bridge=e9<e1|Entity=(e1)"), "line 1: .* has no mention"),
        (rows("_") + "2\tw\t_\n", "line 2: Wrong column count"),
        (rows("_", "_").replace("2\t", "3\t"), "line 2: The row's number"),
        ("#begin document (a);\na -\n#end document", "line 1: This looks like conll"),
    ],
)
def test_faults(read_as, content, message):
    with pytest.raises(AntecedeError, match=f"a.conllu, {message}"):
        read_as("a.conllu", content)

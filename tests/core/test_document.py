import pytest

from antecede import AntecedeError, Document, Entity, KnownEntity, Mention, Result


def test_from_tokens_joins_with_spaces_and_skips_empty_sentences():
    document = Document.from_tokens([["I", "left", "."], [], ["You", "?"]], ["Ida", "Bo", None])
    assert document.text == "I left . You ?"
    assert document.words == ("I", "left", ".", "You", "?")
    assert document.sentences == ((0, 3), (3, 5))
    assert document.speakers == ("Ida", None)


@pytest.mark.parametrize(
    ("sentences", "speakers", "cause"),
    [
        (["I", "left"], None, "list of lists"),
        ("I left", None, "list of lists"),
        ([["I", ""]], None, "non-empty string"),
        ([["I", 3]], None, "non-empty string"),
        ([["I"]], ["Ida", "Karl"], "2 speakers for 1 sentences"),
        ([["I"]], "I", "must be a list"),
    ],
)
def test_from_tokens_names_the_fault(sentences, speakers, cause):
    with pytest.raises(AntecedeError, match=cause):
        Document.from_tokens(sentences, speakers)


def test_tokens_and_sentences_are_checked():
    with pytest.raises(AntecedeError, match="Token 1"):
        Document("ab cd", tokens=((0, 2), (1, 5)), sentences=((0, 2),))
    with pytest.raises(AntecedeError, match="cover the tokens"):
        Document("ab cd", tokens=((0, 2), (3, 5)), sentences=((0, 1),))


def test_a_mention_must_match_the_text():
    with pytest.raises(AntecedeError, match="not at 0-3"):
        Result(Document("Omar left."), (Entity((Mention(0, 3, "Omar"),)),))


@pytest.mark.parametrize(
    "arguments", [{"name": " "}, {"name": "A", "aliases": "B"}, {"name": "A", "pronouns": "x"}]
)
def test_a_known_entity_is_checked(arguments):
    with pytest.raises(AntecedeError):
        KnownEntity(**arguments)

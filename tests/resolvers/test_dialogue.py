"""Who is *I* and who is *you*, with the real model."""

import pytest

from antecede import Document


def named(result, *words):
    """The name of the entity of each of these pronouns, in text order."""
    found = sorted(
        (m.start, e.name) for e in result.entities for m in e.mentions if m.text in words
    )
    return [name for _, name in found]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ida: I sent you the map.\nKarl: I owe you one.", ["Ida", "Karl", "Karl", "Ida"]),
        (
            "[09:01] Dr. Berg: I am here.\n[09:02] Ida: I see.\n"
            "[09:03] Karl: Dr. Berg, can you hear?",
            ["Dr. Berg", "Ida", "Dr. Berg"],
        ),
        ("Dear Ida,\n\nI have sent you the map.\n\nKind regards,\nKarl", ["Karl", "Ida"]),
        ("From: Karl Moe\nTo: Ida Berg\n\nI sent you the map.", ["Karl Moe", "Ida Berg"]),
        ('"I owe you a drink," Karl told Ida.', ["Karl", "Ida"]),
        ("‘I am cold,’ said Ida.\n\n‘Then you need a coat,’ said Karl.", ["Ida", "Ida"]),
        ("Ida said: “I am cold.\n\n“I am hungry too.”", ["Ida", "Ida"]),
    ],
)
def test_speakers_and_hearers(resolver, text, names):
    assert named(resolver.resolve(text), "I", "you") == names


def test_a_label_is_a_mention_and_a_field_is_not(resolver):
    result = resolver.resolve("Subject: Maps\nIda: I have mine.\nNote: late\nKarl: I lost mine.")
    firsts = {entity.mentions[0].text for entity in result.entities}
    assert {"Ida", "Karl"} <= firsts
    assert not {"Subject", "Note"} & firsts


def test_speakers_given_as_data_never_merge(resolver):
    document = Document.from_tokens([["I", "lost", "my", "map"]] * 2, ["Ida", "Karl"])
    entities = [e for e in resolver.resolve(document).entities if e.mentions[0].text == "I"]
    assert [[m.start for m in entity.mentions] for entity in entities] == [[0, 7], [14, 21]]


def test_a_defined_term_stands_for_its_party(resolver):
    text = 'Birch Mills Ltd (the "Buyer") orders the flour. The Buyer shall pay in May.'
    assert named(resolver.resolve(text), "The Buyer") == ["Birch Mills Ltd"]


def test_hers_goes_with_its_owner(resolver):
    result = resolver.resolve("Ida opened her bag, but the keys inside were not hers.")
    assert named(result, "hers") == ["Ida"]

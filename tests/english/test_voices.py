import pytest

from antecede import Document
from antecede.english.letters import find_letters
from antecede.english.quotes import find_quotes
from antecede.english.segment import segment
from antecede.english.turns import find_turns


def cut(document, span):
    return span and document.text[slice(*document._char_span(*span))]


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ("Ida: I left.\nKarl: You did?", ["Ida", "Karl"]),
        ("[00:01:12] Dr. Ida Berg: Hello.\n[00:01:15] KARL: Hi.", ["Dr. Ida Berg", "KARL"]),
        ("Ida (10:02): Hello.\r\nKarl [10:03 AM]: Hi.", ["Ida", "Karl"]),
        ("**Ida:** Hello.\n\n**Speaker 2:** Hi.", ["Ida", "Speaker 2"]),
        ("ida: hello\nkarl: hi", ["ida", "karl"]),
        ("Subject: Rent\nIda: I paid.\nNote: she had not.\nKarl: No.", ["Ida", "Karl"]),
        ("Note: I have left.", []),
        ("Dear Ida:\n\nI have left.", []),
        ("She turned to him and\nsaid: I am going.", []),
    ],
)
def test_speaker_labels(text, speakers):
    document = segment(Document(text))
    assert [cut(document, turn.label) for turn in find_turns(document)] == speakers


@pytest.mark.parametrize(
    ("text", "quotes"),
    [
        ('"Go," he said, "now."', ['"Go,"', '"now."']),
        ("“She said ‘no’ to me.”", ["“She said ‘no’ to me.”"]),
        ("'I've the boys' bags,' he said.", ["'I've the boys' bags,'"]),
        ('"One.\n\n"Two," he said.', ['"One.\n\n"Two,"']),
        ('A 5" nail and the boys\' 6" screw.', []),
        ('He said "stop.\n\nNobody did. "Why?"', ['"Why?"']),
    ],
)
def test_quotes(text, quotes):
    document = segment(Document(text))
    assert [cut(document, span) for span in find_quotes(document)] == quotes


@pytest.mark.parametrize(
    ("text", "parties"),
    [
        (
            "Dear Ms. Berg,\n\nIt came.\n\nYours sincerely,\nKarl Moe\nClerk",
            [("Karl Moe", "Ms. Berg")],
        ),
        ("Hi Ida, it came.\nThanks, Karl", [("Karl", "Ida")]),
        ("Ida,\nIt came.\n\nKarl", [("Karl", "Ida")]),
        ("Hi all,\nIt came.\nBest,\nKarl", [("Karl", None)]),
        (
            "Hi Ida,\nIt came.\nBest,\nBo\n\nHi Bo,\nDid it?\nBest,\nIda",
            [("Bo", "Ida"), ("Ida", "Bo")],
        ),
        ("From: Bo Li <bo@example.org>\nTo: Ida\n\nHi Ida,\nIt came.", [("Bo Li", "Ida")]),
        ("It came.\nKarl left.", []),
    ],
)
def test_letters(text, parties):
    document = segment(Document(text))
    found = find_letters(document)
    first = [(one.writers or [None], one.readers or [None]) for one in found]
    assert [(cut(document, w[0]), cut(document, r[0])) for w, r in first] == parties

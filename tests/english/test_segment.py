import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede import Document
from antecede.english.segment import segment
from antecede.english.tokens import _english, find_tokens

PROSE = [
    "The ferry left Galway at six, and Mr. O'Neill watched it from the pier with Dr. Amal Haddad.",
    '"Will it be back by Friday?" Amal asked.',
    "Nobody in the U.S. office knew, e.g. not even J. R. Smith of Acme Inc. or Captain Berg.",
    "It was on page no. 5 of the timetable for the U.S.",
    "They waited.",
]


def sentences(text):
    document = segment(Document(text))
    spans = (document._char_span(*sentence) for sentence in document.sentences)
    return [" ".join(text[start:end].split()) for start, end in spans]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("width", [30, 41, 55, 64, 72, 80, 1000])
def test_hard_wrapping_changes_no_sentence(width, newline):
    assert sentences(newline.join(textwrap.wrap(" ".join(PROSE), width))) == PROSE


@pytest.mark.parametrize(
    "lines",
    [
        ["hey did you see tom", "yeah he left early", "where did he go?", "no idea"],
        ["Just got in", "Maria says she is running late", "Ok tell her we start at ten"],
        ["ana: is the build green", "bo: it failed again", "ana: ok"],
        ["# Plan", "Things to do:", "- call Ana", "- send her the file", "1. Buy milk", "2) rest"],
        ["Hi Tomas,", "The budget is approved.", "Thanks,", "Olga"],
        ["Ferry sinks off Galway", "A ferry sank on Monday, and its crew swam to the shore."],
        ["| Ana | chair |", "| Bo | clerk |"],
    ],
)
def test_each_line_of_chat_and_markdown_is_a_sentence(lines):
    assert sentences("\n".join(lines)) == lines


def test_a_wrapped_list_item_is_one_sentence():
    text = "- call the people who\n  built it\n- wait"
    assert sentences(text) == ["- call the people who built it", "- wait"]


def test_citations_and_lower_case():
    assert sentences("He won.[1][2] She lost.") == ["He won.[1][2]", "She lost."]
    assert sentences("he won. she lost") == ["he won.", "she lost"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("She's Bo’s—isn't she?", "She 's Bo ’s — is n't she ?"),
        ("\x1b[32mOmar\x1b[0m left", "Omar left"),
        ("Jose\u0301.", "Jose\u0301 ."),
        ("\ufeffhim--her", "him -- her"),
        ("[Ana](url) **Bo**", "[ Ana ] ( url ) * * Bo * *"),
    ],
)
def test_words(text, words):
    assert segment(Document(text)).words == tuple(words.split())


@given(st.text(st.sampled_from("aB.?\"' \n\r\t-:1(é\u0301🎉\ud800>#")) | st.text())
def test_no_visible_character_is_skipped(text):
    kept = "".join(segment(Document(text)).words)
    invisible = dict.fromkeys([*range(32), 0x200B, 0x2060, 0xFEFF])
    assert kept == "".join(text.translate(invisible).split())


@given(st.from_regex(r"[A-Za-z]{1,12}", fullmatch=True) | st.sampled_from(["cannot", "Gonna"]))
def test_plain_words_are_cut_as_spacy_cuts_them(word):
    assert [word[a:b] for a, b in find_tokens(word)] == [t.text for t in _english().tokenizer(word)]

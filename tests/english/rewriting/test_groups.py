from dataclasses import replace

import pytest
from rewriting_support import build

from antecede import Link


def split(marked, anaphor, *members, confidence=None):
    """The result with a link from the first `anaphor` in the text to the first of each member."""
    result = build(marked)
    span, *ends = ((at := result.text.index(w), at + len(w)) for w in (anaphor, *members))
    return replace(result, _links=(Link(span, tuple(ends), "split", confidence),))


@pytest.mark.parametrize(
    ("marked", "words", "expected"),
    [
        ("Ana met Bo. They talked.", ("They", "Ana", "Bo"), "Ana met Bo. Ana and Bo talked."),
        (
            "Ana met Bo. [Their]0 dog barked, so [they]0're leaving.",
            ("Their", "Ana", "Bo"),
            "Ana met Bo. Ana and Bo's dog barked, so Ana and Bo are leaving.",
        ),
        (
            "A cat met a dog and Cy. They sleep.",
            ("They", "A cat", "a dog", "Cy"),
            "A cat met a dog and Cy. The cat, the dog and Cy sleep.",
        ),
        (
            "[Tom]0 rang [his]0 aunt. They spoke.",
            ("They", "Tom", "his aunt"),
            "Tom rang Tom's aunt. Tom and Tom's aunt spoke.",
        ),
        (
            "Ana met Bo. [The two]0 left when [they]0 could.",
            ("The two", "Ana", "Bo"),
            "Ana met Bo. The two left when Ana and Bo could.",
        ),
        ("He met Bo. They talked.", ("They", "He", "Bo"), "He met Bo. They talked."),
    ],
)
def test_a_split_pronoun_becomes_its_members(marked, words, expected):
    result = split(marked, *words)
    rewritten = result.rewrite()
    assert rewritten == expected
    for edit in reversed(result.edits()):
        rewritten = rewritten[: edit.new_start] + edit.old + rewritten[edit.new_end :]
    assert rewritten == result.text


def test_the_options_reach_a_group():
    result = split("Ana met Bo. They talked.", "They", "Ana", "Bo", confidence=0.6)
    assert result.rewrite(threshold=0.7) == result.text
    assert result.rewrite(names={"Bo": "Bo Li"}, span=(12, 24)) == "Ana and Bo Li talked."
    assert result.rewrite(names={"They": "the twins"}, span=(12, 24)) == "The twins talked."


def test_a_group_cannot_hold_itself():
    result = split("Ana met Bo. They talked.", "They", "Bo", "They")
    assert result.rewrite() == result.text


def test_non_referring_it_stays():
    result = build("[The plan]0 failed. [It]0 rained.")
    assert result.rewrite() != result.text
    assert replace(result, _non_referring=((17, 19),)).rewrite() == result.text

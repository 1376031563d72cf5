"""Rough Penn tags from word lists and endings, for results that came without any."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from antecede.english.rewriting import lexicon
from antecede.english.words import DETERMINERS, wordset

_LISTED = {
    word: tag
    for tag, words in (
        ("VBD", lexicon.PAST_ONLY | lexicon.PAST_AND_PARTICIPLE),
        ("VBN", lexicon.PARTICIPLE_ONLY),
        ("VBP", wordset("am are have do 'm 're 've")),
        ("VBZ", wordset("is has does")),
        ("VB", wordset("be")),
        ("MD", lexicon.MODALS),
        ("RB", lexicon.ADVERBS),
        ("IN", lexicon.PREPOSITIONS | lexicon.SUBORDINATORS),
        ("CC", lexicon.CONJUNCTIONS),
        ("WP", lexicon.QUESTION_WORDS),
        ("CD", lexicon.NUMBERS),
        ("DT", DETERMINERS | lexicon.QUANTIFIERS),
        ("PRP", lexicon.PERSONAL),
        ("PRP$", lexicon.POSSESSIVE_DETERMINERS - {"her"}),
        ("NNS", lexicon.UNMARKED_PLURALS),
        ("POS", wordset("'s")),
    )
    for word in words
} | dict.fromkeys(lexicon.NAMELESS - lexicon.QUESTION_WORDS - lexicon.ADVERBS, "NN")
_NOT_ADVERBS = wordset(
    "ally apply assembly belly comply elderly family fly imply lovely multiply rally rely reply "
    "supply"
)
_NOT_PARTICIPLES = wordset(
    "bed shed wed hundred thing something anything nothing everything king ring sing bring spring "
    "string swing morning evening"
)


def guess_tags(words: Sequence[str], openings: Collection[int]) -> list[str]:
    """`openings` are the words that have a capital only because of where they stand."""
    lower_case = {word for word in words if word.islower()}
    tags: list[str] = []
    for index, word in enumerate(words):
        lower = word.lower()
        is_common = index in openings and (lower in _LISTED or lower in lower_case)
        if word[:1].isupper() and word != "I" and not is_common:
            tags.append("DT" if lower == "the" else "NNP")
        else:
            tags.append(_common_tag(lower, tags[-1] if tags else ""))
    return tags


def looks_plural(word: str) -> bool:
    word = word.lower()
    return word in lexicon.UNMARKED_PLURALS or (
        word.endswith("s") and not word.endswith(("ss", "us", "is", "'s", "news"))
    )


def _common_tag(word: str, before: str) -> str:
    if word in _LISTED:
        return _LISTED[word]
    if not any(map(str.isalnum, word)):
        return "."
    if word[0].isdigit():
        return "CD"
    if before not in ("DT", "PRP$", "POS") and word not in _NOT_PARTICIPLES:
        if word.endswith("ly") and word not in _NOT_ADVERBS:
            return "RB"
        if word.endswith("ed") and (word.endswith("greed") or not word.endswith("eed")):
            return "VBD"
        if word.endswith("ing"):
            return "VBG"
    return "NNS" if looks_plural(word) else "NN"

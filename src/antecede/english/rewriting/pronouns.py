"""What a pronoun does in its sentence, and where no name can stand for it."""

from __future__ import annotations

from antecede.english.rewriting import lexicon
from antecede.english.rewriting.passage import Passage
from antecede.english.rewriting.verbs import CONTRACTIONS, inverted_auxiliary
from antecede.english.words import pronoun_of, wordset

_NEVER_POSSESSED = (
    (lexicon.OPENERS - wordset("every many several most"))
    | (lexicon.PREPOSITIONS - wordset("near outside inside"))
    | (lexicon.AUXILIARIES - wordset("will might can"))
    | lexicon.CONJUNCTIONS
    | lexicon.SUBORDINATORS
    | lexicon.QUESTION_WORDS
    | lexicon.PERSONAL
    | lexicon.NAMELESS
)
_ENDS_PHRASE = wordset(". , ; : ! ? ) ] — – -- ... …") | {""}
_CAUSATIVES = wordset("let lets letting make makes help helps helped")
_PARTICLES = wordset("back down home")
_STYLES = wordset("majesty majesties highness excellency holiness honour honor lordship royal")
_GROUPS = wordset("guys two three people folks lot")
_REFLEXIVES = {"i": ("myself",), "we": ("ourselves",), "you": ("yourself", "yourselves")}
_REACH = 30


def is_possessive(passage: Passage, index: int) -> bool:
    word = passage.word(index)
    if word != "her":
        return word in lexicon.POSSESSIVES
    after = passage.word(index, 1)
    if after == "own" or (after.isalpha() and passage.word(index, 2) == "-"):
        return True
    if after in _ENDS_PHRASE or after in _NEVER_POSSESSED:
        return False
    if passage.is_tagged:
        return passage.tag(index) == "PRP$"
    before = passage.word(index, -1)
    if after in _PARTICLES:
        return before in lexicon.PREPOSITIONS
    if after in ('"', "'"):
        return passage.tokens[index][1] < passage.tokens[index + 1][0]
    if passage.tag(index, 1) in ("RB", "VBD", "VBG"):
        return passage.tag(index, 2).startswith("NN") or (
            after.endswith("ly") and passage.tag(index, 2) + passage.tag(index, 3)[:2] == "VBDNN"
        )
    return before not in _CAUSATIVES or passage.word(index, 2) not in lexicon.OPENERS | _ENDS_PHRASE


def is_subject(passage: Passage, index: int) -> bool:
    """Whether the pronoun is a whole subject, so that a verb agrees with it alone."""
    word, after = passage.word(index), passage.word(index, 1)
    if word not in lexicon.SUBJECTS | {"it", "you"}:
        return False
    if word in lexicon.SUBJECTS and after in ("and", "or"):
        return False
    if passage.word(index, -1) == "and" and after not in ("am", "'m", "was"):
        follows_subject = passage.word(index, -2) in lexicon.SUBJECTS | {"you"} or (
            passage.tag(index, -2) == "NNP" and not passage.word(index, -3).isalpha()
        )
        if follows_subject or passage.relation(index) == "conj":
            return False
    if word in lexicon.SUBJECTS or after in CONTRACTIONS:
        return True
    if inverted_auxiliary(passage, index) is not None:
        return True
    if passage.relation(index) != "_":
        return passage.relation(index).startswith("nsubj")
    before = passage.word(index, -1)
    if before in lexicon.PREPOSITIONS:
        return False
    leads = lexicon.CONJUNCTIONS | lexicon.SUBORDINATORS | lexicon.QUESTION_WORDS
    return after in lexicon.AUXILIARIES or not before.isalpha() or before in leads


def is_partitive(passage: Passage, index: int) -> bool:
    """*Some of them*, *two of us*."""
    part = passage.word(index, -2)
    return passage.word(index, -1) == "of" and (
        part in lexicon.QUANTIFIERS | lexicon.NUMBERS | {"none", "few", "half", "rest", "which"}
        or part.isdigit()
    )


def has_trailing_quantifier(passage: Passage, index: int) -> bool:
    """*Ate it all*, *saw them both*, where a name needs *all of* before it."""
    return (
        passage.word(index) in ("it", "them", "us", "you")
        and passage.word(index, 1) in ("all", "both")
        and passage.word(index, 2) not in ("of", "over", "day", "night", "-")
        and not passage.tag(index, 2).startswith(("DT", "NN", "PRP", "CD"))
    )


def must_stay(passage: Passage, index: int) -> bool:
    """Whether the pronoun refers to nothing, or is in a phrase that admits only a pronoun."""
    word, before, after = (passage.word(index, step) for step in (0, -1, 1))
    return (
        (word == "it" and passage.relation(index).startswith("expl"))
        or (word == "its" and after in _NEVER_POSSESSED)  # A misspelt "it's".
        or _is_part_of_word(passage, index)
        or _is_alternative(passage, index)
        or _is_question_tag(passage, index)
        or _binds_reflexive(passage, index)
        or (after in _STYLES and passage.words[index + 1][0].isupper())
        or (after == "own" and before == "on" and not passage.tag(index, 2).startswith(("N", "J")))
        or (word in ("he", "she", "they") and after in ("who", "whom"))
        or (word in ("you", "we", "us") and after in _GROUPS)
        or (word == "you" and passage.tag(index, 1) == "NN" and _is_aside(passage, index))
        or (word == "you" and before == "thank" and passage.word(index, -2) not in ("i", "to"))
        or (_is_aside(passage, index) and (word, after) in (("you", "know"), ("i", "mean")))
        or (before == "of" and passage.word(index, -3) == "the" and _counts(passage, index - 2))
    )


def _counts(passage: Passage, index: int) -> bool:
    """*The two of them*."""
    return passage.word(index) in lexicon.NUMBERS | {"pair", "both"}


def _is_aside(passage: Passage, index: int) -> bool:
    return passage.word(index, 2) in _ENDS_PHRASE and not passage.word(index, -1).isalpha()


def _is_part_of_word(passage: Passage, index: int) -> bool:
    """*He-goat*, *s/he*."""
    start, end = passage.tokens[index]
    before, after = passage.text[max(start - 2, 0) : start], passage.text[end : end + 2]
    return any(
        len(side) == 2 and side[0] in "-/_" and side[1].isalpha() for side in (before[::-1], after)
    )


def _is_alternative(passage: Passage, index: int) -> bool:
    """*He or she*, *his or her*."""
    return any(
        passage.word(index, step) in ("or", "/")
        and {pronoun_of(passage.word(index, at)).name for at in (0, 2 * step)} == {"HE", "SHE"}
        for step in (-1, 1)
    )


def _is_question_tag(passage: Passage, index: int) -> bool:
    """*..., isn't it?*"""
    step = -2 if passage.word(index, -1) in lexicon.NEGATIONS else -1
    after = passage.word(index, 2 if passage.word(index, 1) == "not" else 1)
    return (
        passage.word(index, step) in lexicon.AUXILIARIES
        and after in _ENDS_PHRASE
        and (passage.word(index, step - 1) in (",", "—") or (step == -2 and after in ("?", ",")))
    )


def _binds_reflexive(passage: Passage, index: int) -> bool:
    """*I hurt myself*: the reflexive stays, and would not agree with a name."""
    reflexives = _REFLEXIVES.get(passage.word(index))
    for step in range(1, _REACH if reflexives else 0):
        word = passage.word(index, step)
        if word in (reflexives or ()):
            return True
        if word in ("", passage.word(index)):
            break
    return False

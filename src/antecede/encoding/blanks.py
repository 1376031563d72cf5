"""From a pronoun and its options to what the masked language model reads and is asked for."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from antecede.core.document import Span
from antecede.encoding.encoder import SUBWORDS_A_WORD
from antecede.encoding.text import Ints
from antecede.encoding.windows import Subwords
from antecede.english.rewriting import lexicon
from antecede.english.rewriting.guessing import guess_tags
from antecede.english.words import DETERMINERS, plain, wordset
from antecede.models.checkpoints import read_tokenizer

_START, _END, _MASK = 0, 2, 50264
_PIECE = re.compile(r"\s*\w+|'s\b|\s*\S")
_OPENING = re.compile(r"""(?:^|[.!?]["')]*\s|[:,]\s")[\s"'(]*$""")
_MARKS = ("'s", "'")
_DETERMINERS = DETERMINERS | lexicon.POSSESSIVE_DETERMINERS
_ARTICLES = _DETERMINERS - wordset("this that these those her")
_EMPTY = _DETERMINERS | wordset("'s and or of in on at to for with")
_NEVER_OWNED = wordset(". CC DT IN MD POS PRP PRP$ RB VB VBD VBP VBZ WP")
_CHARACTERS_A_SUBWORD = 12
_LONGEST_OPTION = 200


@dataclass(frozen=True)
class Frame:
    """The text with one mask, which is subword number `mask`."""

    ids: Ints
    mask: int


@dataclass(frozen=True)
class Blank:
    """There is a frame for each determiner. `keys` has the subwords that stand for each option."""

    frames: list[Frame]
    keys: list[Ints]


def open_subwords(path: Path) -> Subwords:
    tokenizer = read_tokenizer(path)
    tokenizer.encode_special_tokens = True  # A "<mask>" in a user's text is only text.
    return lambda word: tokenizer.encode(word, add_special_tokens=False).ids[:SUBWORDS_A_WORD]


def make_blank(
    text: str, pronoun: Span, options: Sequence[str], subwords: Subwords, size: int
) -> Blank:
    """Words that all options start or end with go into the text, around the mask."""
    start, end = pronoun
    reach = size * _CHARACTERS_A_SUBWORD
    before, after = _plain(text[max(0, start - reach) : start]), _plain(text[end : end + reach])
    phrases = [_pieces(option, f"{before} {after}") for option in options]
    ending = _take_shared(phrases, -1)
    if _is_possessive(text[start:end].lower(), after):
        plural = all((phrase + ending)[-1].endswith("s") for phrase in phrases)
        ending.append("'" if plural and text[start:end].lower().startswith("their") else "'s")
    beginning = _take_shared(phrases, 0)
    is_opening = bool(_OPENING.search(before[-20:]))
    leads = [_lead([*beginning, *_take_determiner(phrase)], before) for phrase in phrases]
    frames = [
        _frame(
            before + (_capital(lead) if is_opening else lead),
            "".join(ending) + after,
            subwords,
            size,
        )
        for lead in sorted(set(leads))
    ]
    keys = [_keys(phrase, is_opening and "" in leads, subwords) for phrase in phrases]
    shared = set.intersection(*keys)
    return Blank(frames, [np.array(sorted(each - shared or each), np.int64) for each in keys])


def _plain(text: str) -> str:
    return re.sub(r"\S+", lambda word: plain(word[0]), text)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _pieces(option: str, context: str) -> list[str]:
    """Words and marks with the space before each, in the capitals that the text gives them."""
    option = " ".join(_plain(option.strip()[:_LONGEST_OPTION]).split())
    spellings = re.findall(rf"(?<!\w){re.escape(option)}(?!\w)", context, re.IGNORECASE)
    if spellings and option not in spellings:
        option = spellings[-1]
    pieces: list[str] = _PIECE.findall(f" {option}")
    if len(pieces) > 1 and pieces[0].strip().lower() in _DETERMINERS:
        pieces[0] = pieces[0].lower()
    return pieces[:-1] if len(pieces) > 1 and pieces[-1] in _MARKS else pieces


def _take_shared(phrases: list[list[str]], side: int) -> list[str]:
    """Removes the pieces that all phrases have at one side, but leaves each a word."""
    taken: list[str] = []
    while len({phrase[side] for phrase in phrases}) == 1 and min(map(len, phrases)) > 1:
        taken.append(phrases[0][side])
        for phrase in phrases:
            del phrase[side]
    return taken[::-1] if side else taken


def _take_determiner(phrase: list[str]) -> list[str]:
    """Removes "the", "my" or "Ana's" from the front."""
    marks = [place + 1 for place, piece in enumerate(phrase[:-1]) if piece == "'s"]
    count = marks[-1] if marks else int(len(phrase) > 1 and phrase[0].strip() in _DETERMINERS)
    taken, phrase[:] = phrase[:count], phrase[count:]
    return taken


def _lead(pieces: list[str], before: str) -> str:
    """In "the _", the text has its determiner already."""
    if pieces and {pieces[0].strip(), "".join(before.split()[-1:]).lower()} <= _ARTICLES:
        pieces = pieces[1:]
    return "".join(pieces).lstrip()


def _is_possessive(pronoun: str, after: str) -> bool:
    if pronoun != "her":
        return pronoun in lexicon.POSSESSIVES
    following = [piece.strip() for piece in _PIECE.findall(after[:80])[:1]]
    return bool(following) and guess_tags(following, ())[0] not in _NEVER_OWNED


def _frame(before: str, after: str, subwords: Subwords, size: int) -> Frame:
    """A long text keeps three quarters of the window for what comes before the pronoun."""
    left = [subword for word in before.split() for subword in subwords(f" {word}")]
    words = re.findall(r"\s?\S+", re.sub(r"\s+", " ", after))
    right = [subword for word in words for subword in subwords(word)]
    room = size - 3
    right = right[: max(room // 4, room - len(left))]
    left = left[max(0, len(left) + len(right) - room) :]
    return Frame(np.array([_START, *left, _MASK, *right, _END], np.int64), 1 + len(left))


def _keys(phrase: list[str], is_opening: bool, subwords: Subwords) -> set[int]:
    words = [piece.strip() for piece in phrase]
    words = [w for w in words if w not in _EMPTY and any(map(str.isalnum, w))] or words
    if is_opening:
        words.append(_capital(words[0]))
    return {subword for word in words for subword in subwords(f" {word}")}

"""A mention's person, number, gender and animacy, for the classic methods.

Trained models depend on the numbers of these values.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from importlib.resources import files

from antecede.core.document import Span
from antecede.english.agreement import FEMININE, MASCULINE
from antecede.english.phrases import bare
from antecede.english.words import FEMININE_TITLES, MASCULINE_TITLES, Pronoun, pronoun_of, wordset


class Person(IntEnum):
    UNKNOWN = 0
    FIRST = 1
    SECOND = 2
    THIRD = 3


class Number(IntEnum):
    UNKNOWN = 0
    SINGULAR = 1
    PLURAL = 2


class Gender(IntEnum):
    UNKNOWN = 0
    MASCULINE = 1
    FEMININE = 2
    NEUTER = 3


class Animacy(IntEnum):
    UNKNOWN = 0
    ANIMATE = 1
    INANIMATE = 2


@dataclass(frozen=True, slots=True)
class Concord:
    """`hint` is the gender that a first name suggests. It is evidence, and rules nothing out."""

    person: Person = Person.THIRD
    number: Number = Number.UNKNOWN
    gender: Gender = Gender.UNKNOWN
    animacy: Animacy = Animacy.UNKNOWN
    hint: Gender = Gender.UNKNOWN

    def clash(self, other: Concord) -> str | None:
        """Why the two cannot agree. An unknown value agrees with any."""
        for name in ("person", "number", "animacy", "gender"):
            mine, theirs = getattr(self, name), getattr(other, name)
            if mine and theirs and mine != theirs:
                unit = " person" if name == "person" else ""
                return f"it is {theirs.name.lower()}{unit}, not {mine.name.lower()}"
        return None

    def doubts(self, other: Concord) -> bool:
        """Whether a first name speaks against their agreeing."""
        mine, theirs = self.gender or self.hint, other.gender or other.hint
        return bool((self.hint or other.hint) and mine and theirs and mine != theirs)


_PRONOUNS = {
    Pronoun.ME: Concord(Person.FIRST, Number.SINGULAR, animacy=Animacy.ANIMATE),
    Pronoun.WE: Concord(Person.FIRST, Number.PLURAL, animacy=Animacy.ANIMATE),
    Pronoun.YOU: Concord(Person.SECOND, animacy=Animacy.ANIMATE),
    Pronoun.HE: Concord(Person.THIRD, Number.SINGULAR, Gender.MASCULINE, Animacy.ANIMATE),
    Pronoun.SHE: Concord(Person.THIRD, Number.SINGULAR, Gender.FEMININE, Animacy.ANIMATE),
    Pronoun.IT: Concord(Person.THIRD, Number.SINGULAR, Gender.NEUTER, Animacy.INANIMATE),
    Pronoun.THEY: Concord(Person.THIRD, Number.PLURAL),
}
# These take *they* as readily as a singular pronoun.
_EITHER_NUMBER = wordset(
    "someone somebody anyone anybody everyone everybody nobody person team family couple crew "
    "committee government staff band group crowd police audience"
)
# These take *it* as readily as *he* or *she*. In a story, the recogniser takes animals for people.
_EITHER_ANIMACY = wordset(
    "baby infant animal creature pet dog puppy cat kitten horse pony donkey cow bull sheep lamb "
    "goat pig hen chicken duck goose bird crow owl eagle parrot mouse rat rabbit hare squirrel fox "
    "wolf bear lion tiger elephant monkey deer frog snake turtle tortoise fish whale spider bee ant"
)


def concord(
    words: Sequence[str], tags: Sequence[str], span: Span, head: int, type: str | None
) -> Concord:
    """`type` is the entity type, as GUM names them."""
    if tags[head].startswith("PRP") and (pronoun := pronoun_of(words[head])) in _PRONOUNS:
        return _PRONOUNS[pronoun]
    noun, tag = words[head].lower(), tags[head]
    number = _number(noun, tag, type)
    gender = hint = Gender.UNKNOWN
    if tag == "NN":
        gender = _gender(noun, MASCULINE, FEMININE)
    elif tag == "NNP" and type in ("person", "animal", None):
        first = head
        while first > span[0] and (words[first - 1][0].isupper() or words[first - 1] == "."):
            first -= 1
        name = [bare(word) for word in words[first : head + 1]]
        titles = (_gender(word, MASCULINE_TITLES, FEMININE_TITLES) for word in name[:-1])
        gender = next(filter(None, titles), Gender.UNKNOWN)
        if first == head:  # *Mother* or *the King*, but not the surname King.
            gender = _gender(name[0], MASCULINE, FEMININE)
        hints = (_gender(word, *_first_names()) for word in name[:-1] or name)
        hint = Gender.UNKNOWN if gender else next(filter(None, hints), Gender.UNKNOWN)
    if type in ("animal", None) or noun in _EITHER_ANIMACY:
        animacy = Animacy.ANIMATE if gender else Animacy.UNKNOWN
    else:
        animacy = Animacy.ANIMATE if gender or type == "person" else Animacy.INANIMATE
    if animacy == Animacy.INANIMATE and number == Number.SINGULAR:
        gender = Gender.NEUTER
    return Concord(Person.THIRD, number, gender, animacy, hint)


def _number(noun: str, tag: str, type: str | None) -> Number:
    if noun in _EITHER_NUMBER or (tag.startswith("NNP") and type == "organization"):
        return Number.UNKNOWN
    if tag == "NNPS" and type != "person":  # The United States is one country.
        return Number.UNKNOWN
    if tag in ("NNS", "NNPS") or noun in ("and", "&", "these", "those", "both", "many", "several"):
        return Number.PLURAL
    if tag in ("NN", "NNP") or noun in ("this", "that", "one") or type == "time":
        return Number.SINGULAR
    return Number.UNKNOWN


def _gender(word: str, masculine: frozenset[str], feminine: frozenset[str]) -> Gender:
    if word in masculine:
        return Gender.MASCULINE
    return Gender.FEMININE if word in feminine else Gender.UNKNOWN


@cache
def _first_names() -> tuple[frozenset[str], frozenset[str]]:
    masculine, feminine = (
        wordset(files("antecede.english").joinpath(f"data/{kind}_names.txt").read_text("utf-8"))
        for kind in ("masculine", "feminine")
    )
    return masculine, feminine

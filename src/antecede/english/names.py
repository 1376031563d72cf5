"""Which proper names can belong to one entity."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from antecede.english.words import (
    FEMININE_TITLES,
    MASCULINE_TITLES,
    NAME_PARTICLES,
    TITLES,
    wordset,
)

_FILLERS = wordset("the of for and on in 's") | NAME_PARTICLES
_FIRM_SUFFIXES = wordset("inc ltd llc llp plc co corp")
# Titles that tell apart the people who share a surname.
_RIVALS = wordset("mr mrs miss lady")
_BEFORE_SURNAMES = (TITLES - MASCULINE_TITLES - FEMININE_TITLES - {"st"}) | {"mr", "mrs", "ms"}
# A word that so many names share picks out none of them.
_MOST_SHARERS = 200
# A first name is not put in doubt by a fuller name that is this many times rarer.
_RARE = 15


class Name(NamedTuple):
    """A name's words in lower case, and apart from them a person's title."""

    words: tuple[str, ...]
    title: str = ""

    @classmethod
    def parse(cls, tokens: Sequence[str], person: bool) -> Name:
        words = [word.lower().replace(".", "") for word in tokens if word[0].isalnum()]
        title = ""
        while person and len(words) > 1 and words[0] in TITLES:
            title = words.pop(0)
        kept = [word for word in words if word not in _FILLERS and word not in _FIRM_SUFFIXES]
        return cls(tuple(kept or words or tokens), title)

    @property
    def gender(self) -> str | None:
        if self.title in MASCULINE_TITLES:
            return "he"
        return "she" if self.title in FEMININE_TITLES else None

    @property
    def initials(self) -> str:
        return "".join(word[0] for word in self.words)

    def clashes(self, other: Name) -> bool:
        """Whether the two share a surname, but not its title or first name."""
        if self.words[-1] != other.words[-1]:
            return False
        if self._has_rival_title(other):
            return True
        both_full = len(self.words) > 1 and len(other.words) > 1
        return both_full and not any(
            _alike(a, b) for a in self.words[:-1] for b in other.words[:-1]
        )

    def _has_rival_title(self, other: Name) -> bool:
        if self.gender and other.gender and self.gender != other.gender:
            return True
        return self.title != other.title and {self.title, other.title} <= _RIVALS

    def shortens(self, other: Name) -> bool:
        """Whether this could be `other` with parts left out or cut short."""
        if self._has_rival_title(other):
            return False
        if self.title in _BEFORE_SURNAMES and not _alike(self.words[-1], other.words[-1]):
            return False
        rest = iter(other.words)
        return all(any(_alike(word, theirs) for theirs in rest) for word in self.words)


def _alike(word: str, other: str) -> bool:
    return word.startswith(other) or other.startswith(word)


class NameIndex:
    """The names of one document."""

    def __init__(self, names: Iterable[Name]) -> None:
        self._by_word = defaultdict[str, list[Name]](list)
        self._counts = Counter(names)
        for name in self._counts:
            for word in dict.fromkeys(name.words):
                self._by_word[word].append(name)
        self._ambiguous: dict[Name, bool] = {}
        self._fuller: dict[Name, list[Name]] = {}

    def fuller(self, name: Name) -> list[Name]:
        """The other names that `name` could be short for."""
        if name not in self._fuller:
            sharers = self._by_word[name.words[-1]]
            self._fuller[name] = [
                other
                for other in (sharers if len(sharers) <= _MOST_SHARERS else [])
                if other != name and name.shortens(other)
            ]
        return self._fuller[name]

    def agree(self, one: Name, other: Name) -> bool:
        """Whether one shortens the other, or both shorten a third: *Ana*, *Ruiz*, *Ana Ruiz*."""
        if one.shortens(other) or other.shortens(one):
            return True
        if not set(one.words).isdisjoint(other.words) and one.title and other.title:
            return False
        return any(other.shortens(full) for full in self.fuller(one))

    def is_ambiguous(self, name: Name) -> bool:
        """Whether the document has two people whom `name`, less its title, could be short for."""
        name = Name(name.words)
        if name not in self._ambiguous:
            fuller = [
                full
                for full in self.fuller(name)
                if (full.words[-1] == name.words[-1] and len(full.words) > len(name.words))
                or self._counts[full] * _RARE >= self._counts[name]
            ]
            titled = {full.title: full for full in fuller}
            longest = max(fuller, key=lambda n: (len(n.words), bool(n.title)), default=name)
            self._ambiguous[name] = any(not full.shortens(longest) for full in fuller) or any(
                one._has_rival_title(other) for one, other in combinations(titled.values(), 2)
            )
        return self._ambiguous[name]

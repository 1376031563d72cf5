"""Links between names at any distance: the memory that carries entities through a book."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from antecede.english.names import Name, NameIndex
from antecede.resolvers.cast import LIKELY, Cast, Tie

_SAME_NAME, _SHORT_NAME = 0.95, 0.85
# Within this many words, the method's verdict on two like names stands.
_NEAR = 200
_UNNAMED_TYPES = ("time",)


class Namesakes:
    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._uses = defaultdict[Name, list[int]](list)
        for number in sorted(range(len(cast.mentions)), key=lambda n: cast.mentions[n].head):
            if (name := cast.names[number]) and self._stands_alone(number):
                self._uses[name].append(number)
        self.index = NameIndex(
            name for n in cast.likely_in(0, len(cast.text.words)) if (name := cast.names[n])
        )

    def _stands_alone(self, number: int) -> bool:
        """An appositive is part of a longer mention, which has the name too."""
        mention = self._cast.mentions[number]
        return (
            (mention.probability > LIKELY or self._is_whole_name(number))
            and mention.type not in _UNNAMED_TYPES
            and number not in self._cast.dropped
            and (
                mention.probability == 1
                or self._cast.syntax.relations[mention.head] not in ("appos", "flat")
            )
        )

    def _is_whole_name(self, number: int) -> bool:
        """Which word of a long name is its head is often in doubt, though the name is not."""
        mention, tags = self._cast.mentions[number], self._cast.syntax.tags
        around = [
            *tags[max(mention.first - 1, 0) : mention.first],
            *tags[mention.stop : mention.stop + 1],
        ]
        return (
            mention.stop - mention.first > 1
            and self._cast.phrases[number].name == (mention.first, mention.stop)
            and not any(tag.startswith(("NN", "DT", "JJ")) for tag in around)
        )

    def _is_person(self, name: Name) -> bool:
        types = [self._cast.mentions[number].type for number in self._uses[name]]
        return 2 * types.count("person") > len(types)

    def repeats(self) -> Iterator[Tie]:
        """A person's name, or a long one, means the same each time, unless two people bear it."""
        for name, uses in self._uses.items():
            is_person = self._is_person(name)
            if (
                (name.title or not self.index.is_ambiguous(name))
                if is_person
                else len(name.words) > 1
            ):
                for before, number in pairwise(uses):
                    yield Tie(number, before, _SAME_NAME, "the name is repeated")

    def distant(self) -> Iterator[Tie]:
        """Any name that recurs after a long while."""
        mentions = self._cast.mentions
        for uses in self._uses.values():
            for before, number in pairwise(uses):
                if mentions[number].head - mentions[before].head > _NEAR:
                    yield Tie(number, before, _SHORT_NAME, "one name is short for the other")

    def shortenings(self, gendered: bool) -> Iterator[Tie]:
        """Surnames, first names and acronyms, with the one full name that each can stand for.

        `gendered` picks those whose title has a gender that the full name does not show. They wait
        for the pronouns, which tell whether *Mr. Ruiz* can be *Ana Ruiz*.
        """
        mentions = self._cast.mentions
        spelt_out = defaultdict[str, list[Name]](list)
        for name in self._uses:
            if len(name.words) > 1:
                spelt_out[name.initials].append(name)
        for name, uses in self._uses.items():
            is_person = self._is_person(name)
            fuller = []
            if is_person and not self.index.is_ambiguous(name):
                fuller = [
                    n for n in self.index.fuller(name) if n in self._uses and self._is_person(n)
                ]
            elif len(name.words) == 1 and self._cast.text.words[mentions[uses[0]].head].isupper():
                fuller = spelt_out[name.words[0]] if len(spelt_out[name.words[0]]) == 1 else []
            for full in fuller:
                use = self._uses[full][0]
                nested = mentions[use].first <= mentions[uses[-1]].head < mentions[use].stop
                if not nested and gendered == bool(name.gender and not full.gender):
                    yield Tie(uses[-1], use, _SHORT_NAME, "one name is short for the other")

"""The mentions of one document, each with what its words say of it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from antecede.core.document import Span, Syntax
from antecede.encoding.text import Text, Word
from antecede.english.agreement import traits
from antecede.english.names import Name
from antecede.english.phrases import Phrase, analyse, bare
from antecede.english.words import Pronoun
from antecede.resolvers.scored import ScoredMention

LIKELY = 0.5
_PERSONAL_TITLES = ("mr", "mrs", "ms", "miss")


@dataclass(slots=True)
class Profile:
    """What is known of a mention, or of an entity so far. Two that differ in a trait, share a
    rivalry, or are people whose names disagree, are not one entity."""

    traits: dict[str, str]
    names: set[Name] = field(default_factory=set)
    rivalries: set[int] = field(default_factory=set)
    times_named: int = 0


@dataclass(frozen=True, slots=True)
class Tie:
    """A link between two mentions, by their numbers, and why it is made."""

    mention: int
    antecedent: int
    confidence: float
    reason: str


class Cast:
    """Parallel lists, by mention number. A closed cast takes no mentions but the caller's."""

    def __init__(
        self, text: Text, syntax: Syntax, found: list[ScoredMention], closed: bool
    ) -> None:
        self.text, self.syntax, self.closed = text, syntax, closed
        self.mentions: list[ScoredMention] = []
        self.phrases: list[Phrase] = []
        self.names: list[Name | None] = []
        self.profiles: list[Profile] = []
        self.dropped: set[int] = set()
        self._heads = [mention.head for mention in found]
        self._rivalries = count()
        self._added: dict[Span, int] = {}
        for mention in found:
            if not closed:
                self._close_marks(mention)
            self._put(len(self.mentions), mention)
        self._mark_rivals()

    def headed_in(self, first: int, stop: int) -> range:
        """The mentions that the method found with their heads in these tokens."""
        return range(bisect_left(self._heads, first), bisect_left(self._heads, stop))

    def likely_in(self, first: int, stop: int) -> Iterator[int]:
        for number in self.headed_in(first, stop):
            if self.mentions[number].probability > LIKELY and number not in self.dropped:
                yield number

    def insist(self, span: Span, type: str | None = None, exact: bool = True) -> int | None:
        """The mention of these tokens, which are known to be one.

        It takes the place of those that the method found there. Unless `exact`, a longer mention
        with its head there, such as one with an appositive, will do.
        """
        if span in self._added:
            return self._added[span]
        inside = sorted(self.headed_in(*span), key=lambda n: -self.mentions[n].probability)
        for number in inside:
            mention = self.mentions[number]
            same = (mention.first, mention.stop) == span
            covers = mention.first <= span[0] and mention.stop >= span[1]
            if same or (covers and (self.closed or not exact)):
                mention.probability = 1.0
                self.drop(n for n in inside if n != number and self.mentions[n].stop == span[1])
                return number
        if self.closed:
            return None
        number = inside[0] if inside else len(self.mentions)
        self.drop(n for n in inside[1:] if not self.phrases[n].pronoun)
        mention = ScoredMention(span[0], *span, self.text.document._char_span(*span), type=type)
        if inside:
            old = self.mentions[number]
            mention.head, mention.type = old.head, type or old.type
            mention.candidates, mention.scores, mention.parts = (
                old.candidates,
                old.scores,
                old.parts,
            )
        self._put(number, mention)
        self._added[span] = number
        return number

    def drop(self, numbers: Iterable[int]) -> None:
        """These are no mentions after all, unless the caller gave them."""
        if not self.closed:
            self.dropped.update(numbers)

    def keep_apart(self, numbers: Iterable[int]) -> None:
        """No two of these mentions may share an entity."""
        rivalry = next(self._rivalries)
        for number in numbers:
            self.profiles[number].rivalries.add(rivalry)

    def _put(self, number: int, mention: ScoredMention) -> None:
        words = self.text.words
        if bare(words[mention.first]) in _PERSONAL_TITLES and mention.head - mention.first < 3:
            mention.type = "person" if words[mention.head][0].isupper() else mention.type
        person = mention.type == "person"
        phrase = analyse(words, self.syntax, (mention.first, mention.stop), mention.head, person)
        name = phrase.name and Name.parse(words[slice(*phrase.name)], person)
        profile = Profile(traits(words, self.syntax, phrase, mention.head, name, mention.type))
        if name and person:
            profile.names.add(name)
            profile.times_named = 1
        place = slice(number, number + 1)
        self.mentions[place], self.phrases[place] = [mention], [phrase]
        self.names[place], self.profiles[place] = [name], [profile]

    def _close_marks(self, mention: ScoredMention) -> None:
        """A span that opens a quotation mark or bracket takes the one that closes it."""
        words = self.text.words
        while mention.stop < len(words) and words[mention.stop] in ('"', ")"):
            inside = words[mention.first : mention.stop]
            if words[mention.stop] == '"':
                is_open = inside.count('"') % 2 == 1
            else:
                is_open = inside.count("(") > inside.count(")")
            sentences = self.text.table[[mention.head, mention.stop], Word.SENTENCE]
            if not is_open or sentences[0] != sentences[1]:
                break
            mention.stop += 1
            mention.span = self.text.document._char_span(mention.first, mention.stop)

    def _own_subject(self, pronoun: int) -> list[int]:
        """The subject of the verb that this pronoun is the object of."""
        verb, relations = pronoun - 1, self.syntax.relations
        if self.text.words[pronoun] not in ("him", "her", "them") or relations[pronoun] not in (
            "obj",
            "iobj",
        ):
            return []
        return [
            number
            for number in self.likely_in(max(verb - 12, 0), verb)
            if relations[head := self.mentions[number].head] == "nsubj"
            and self.syntax.governors[head] == verb
        ][-1:]

    def _mark_rivals(self) -> None:
        """A list is none of its members, a thing not its owner, and *him* not its own subject."""
        governors, relations = self.syntax.governors, self.syntax.relations
        for number, mention in enumerate(self.mentions):
            if self.phrases[number].pronoun in (Pronoun.HE, Pronoun.SHE, Pronoun.THEY):
                rivals = self._own_subject(mention.head)
            elif self.phrases[number].is_list:
                rivals = [
                    other
                    for other in self.likely_in(mention.first, mention.stop)
                    if self.mentions[other].first in (mention.first, mention.head + 1)
                    and self.mentions[other].stop in (mention.head, mention.stop)
                ]
            else:
                rivals = [
                    other
                    for other in self.likely_in(mention.first, mention.head)
                    if relations[head := self.mentions[other].head] == "nmod:poss"
                    and governors[head] == mention.head
                ]
            if rivals:
                self.keep_apart([number, *rivals])

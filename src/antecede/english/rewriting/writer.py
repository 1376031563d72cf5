"""Writes out an entity's name for one place in the text."""

from __future__ import annotations

from collections.abc import Mapping

from antecede.core.edits import Change, RewriteOptions, apply
from antecede.core.result import Result
from antecede.english.rewriting import lexicon
from antecede.english.rewriting.groups import Groups, listed
from antecede.english.rewriting.names import Wording, literal, word_name
from antecede.english.rewriting.passage import Passage
from antecede.english.rewriting.pronouns import is_possessive, must_stay
from antecede.english.rewriting.spelling import possessive
from antecede.english.words import pronoun_of

# "His mother's friend's dog": names nest no deeper than this.
_DEEPEST = 3
_LONGEST_NAME = 40
_LARGEST_GROUP = 6
_GROUP = Wording("", plural=True, proper=False)


class Writer:
    """`referents` gives the entity of each pronoun whose link is trusted."""

    def __init__(
        self,
        result: Result,
        groups: Groups,
        passage: Passage,
        referents: Mapping[int, int],
        options: RewriteOptions,
    ) -> None:
        self._passage = passage
        self._referents = referents
        self._options = options
        self._entities = result.entities
        own: dict[str | int, str] = dict(options.names)
        self.wordings: list[Wording | None] = []
        self._people = []
        for number, entity in enumerate(result.entities):
            keys = (number, entity.name, *(mention.text for mention in entity.mentions))
            name = next((own[key] for key in keys if key is not None and key in own), None)
            self.wordings.append(literal(name, entity) if name else word_name(passage, entity))
            pronouns = {pronoun_of(mention.text).name for mention in entity.mentions}
            self._people.append(entity.type == "person" or bool(pronouns & {"HE", "SHE", "ME"}))
        # A proper name, or one of the user's, is better than a list of members.
        self._groups = {
            group: members
            for group, members in groups.items()
            if not ((wording := self.wordings[group]) and wording.proper)
            and len(members) <= _LARGEST_GROUP
            and all(self.wordings[member] for member in members)
        }
        for group in self._groups:
            self.wordings[group] = _GROUP

    def write(
        self, entity: int, place: int, owner: bool, outer: tuple[int, ...] = ()
    ) -> str | None:
        """The name for the token at `place`, as a possessive if `owner`. None if there is none."""
        wording = self.wordings[entity]
        if wording is None or entity in outer or len(outer) >= _DEEPEST:
            return None
        if members := self._groups.get(entity):
            outer = (*outer, entity)
            names = [self.write(m, place, owner and m == members[-1], outer) for m in members]
            return listed([name for name in names if name]) if all(names) else None
        name: str | None = wording.lead
        if wording.tokens:
            stop = wording.owner_stop if owner else wording.tokens[1]
            name = self._copy(wording, stop, place, (*outer, entity)) if stop else None
        if name and owner:
            is_person = self._people[entity] and wording.proper and not wording.plural
            return possessive(name, self._passage.apostrophe, is_person)
        return name

    def _copy(self, wording: Wording, stop: int, place: int, outer: tuple[int, ...]) -> str | None:
        """The name's own words, with the pronouns among them replaced."""
        assert wording.tokens
        passage, first = self._passage, wording.tokens[0]
        if stop - first > _LONGEST_NAME:
            return None
        changes = []
        for index in range(first, stop):
            if self._referents.get(index) == outer[-1]:
                # "The town with its church" cannot hold its own name.
                stop = passage.head((first, index)) + 1 if index > first else first
                break
            if (new := self._inner(index, first, place, outer)) is not None:
                changes.append(Change(*passage.tokens[index], new))
        if stop == first:
            return None
        span = passage.document._char_span(first, stop)
        changes = [change for change in changes if change.end <= span[1]]
        name = " ".join(apply(changes, passage.text, span).split())
        if wording.lowers_first and not (changes and changes[0].start == span[0]):
            name = name[:1].lower() + name[1:]
        return wording.lead + name

    def _inner(self, index: int, first: int, place: int, outer: tuple[int, ...]) -> str | None:
        passage = self._passage
        word = passage.word(index)
        if word not in lexicon.PERSONAL or word in lexicon.SUBJECTS or must_stay(passage, index):
            return None
        if passage.words[index][0].isupper() and not passage.opens(index):
            return None
        # "My keys" means other keys when someone else says it.
        shifts = word in lexicon.FIRST_AND_SECOND and passage.voice(index) != passage.voice(place)
        owner = is_possessive(passage, index)
        name = None
        if index in self._referents and (
            shifts or word in lexicon.THIRD or self._options.first_and_second_person
        ):
            name = self.write(self._referents[index], place, owner, outer)
        if name is None and shifts and owner and index == first:
            return "the"
        return name

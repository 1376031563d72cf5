"""The one routine from scored links to entities.

The surest links are made first. Each is judged against the whole of both entities: the candidates
of one entity pool their probability, and an entity that contradicts the mention's is ruled out.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable

from antecede.english.names import NameIndex
from antecede.english.words import Pronoun
from antecede.resolvers.cast import Cast, Profile, Tie

# The logit of "no antecedent". *He*, *she* and *they* nearly always have one.
NONE = -0.1
_NONE_FOR_PERSONAL = -1.5
_PERSONAL = (Pronoun.HE, Pronoun.SHE, Pronoun.THEY)
# Two unlike names are one person's, as a nickname is, only on a direct link of this logit, and
# only if one of them is used fewer times than an established character's.
_ALIAS = 2.0
_ESTABLISHED = 4
# What a candidate gains where the user has said that it takes the pronoun.
_DECLARED = 5.0
# Of an entity's names, so many are compared. A real one has far fewer.
_MOST_NAMES = 30
# By the first word of the trait.
_DIFFERENCES = {
    "gender": "its entity differs in gender",
    "number": "its entity differs in number",
    "things": "its entity differs in number",
    "alive": "its entity differs in animacy",
    "speaker": "its entity is another speaker",
    "known": "it is another known entity",
    "uses": "a known entity does not take that pronoun",
    "takes": "a known entity does not take that pronoun",
}
_MODIFIERS = "its entity has a contrasting modifier"


class Forest:
    """Disjoint sets of mention numbers."""

    def __init__(self, size: int) -> None:
        self._parents = list(range(size))

    def root(self, number: int) -> int:
        parents = self._parents
        while parents[number] != number:
            parents[number] = parents[parents[number]]
            number = parents[number]
        return number

    def attach(self, child: int, parent: int) -> None:
        self._parents[self.root(child)] = self.root(parent)


class Clustering:
    """Entities in the making. `ties` are the links made, and `profiles` are right at the roots.

    For each mention, `refusals` says why candidates were ruled out, and `bars` has the logit of
    "no antecedent" where it is not `NONE`.
    """

    def __init__(self, cast: Cast, names: NameIndex) -> None:
        self._cast, self._names = cast, names
        self.forest = Forest(len(cast.mentions))
        self.profiles = cast.profiles
        self.ties: list[Tie] = []
        self.refusals: dict[int, dict[int, str]] = {}
        self.bars = {
            number: _NONE_FOR_PERSONAL
            for number, phrase in enumerate(cast.phrases)
            if phrase.pronoun in _PERSONAL
        }

    def offer(self, ties: Iterable[Tie]) -> None:
        """Make each link unless its entities contradict each other."""
        for tie in ties:
            one, other = self.forest.root(tie.mention), self.forest.root(tie.antecedent)
            if one != other and (why := self._conflict(self.profiles[one], self.profiles[other])):
                self.refusals.setdefault(tie.mention, {})[tie.antecedent] = why
            else:
                self.join(tie)

    def join(self, tie: Tie) -> None:
        """Make the link whatever speaks against it."""
        self.ties.append(tie)
        one, other = self.forest.root(tie.mention), self.forest.root(tie.antecedent)
        if one == other:
            return
        small, large = sorted((one, other), key=lambda root: len(self.profiles[root].rivalries))
        self.forest.attach(small, large)
        lost, kept = self.profiles[small], self.profiles[large]
        kept.traits = lost.traits | kept.traits
        kept.names = (kept.names | lost.names) if len(kept.names) < _MOST_NAMES else kept.names
        kept.times_named += lost.times_named
        kept.rivalries |= lost.rivalries

    def link_scored(self) -> None:
        first_choices = [
            (self._is_doubtful(tie), -tie.confidence, tie.mention)
            for number, mention in enumerate(self._cast.mentions)
            if mention.scores and number not in self._cast.dropped and (tie := self._choose(number))
        ]
        for _, _, number in sorted(first_choices):
            if tie := self._choose(number):
                self.join(tie)

    def _is_doubtful(self, tie: Tie) -> bool:
        """A link that turns on a shared surname waits until pronouns have shown who is who."""
        one, other = self._cast.names[tie.mention], self._cast.names[tie.antecedent]
        if not one or not other or one == other:
            return False
        return self._names.is_ambiguous(one) or self._names.is_ambiguous(other)

    def _choose(self, number: int) -> Tie | None:
        cast = self._cast
        mention, pronoun = cast.mentions[number], cast.phrases[number].pronoun
        own = self.forest.root(number)
        takes_pronoun = f"takes {pronoun.name.lower()}"
        weights = defaultdict[int, float](float)
        best: dict[int, int] = {}
        conflicts: dict[tuple[int, bool], str | None] = {}
        for candidate, score in zip(mention.candidates, mention.scores, strict=True):
            root = self.forest.root(candidate)
            alias = score > _ALIAS and bool(cast.names[number] and cast.names[candidate])
            why = "it refers to nothing by itself" if candidate in cast.dropped else None
            if not why and root != own:
                if (root, alias) not in conflicts:
                    profiles = self.profiles[own], self.profiles[root]
                    conflicts[root, alias] = self._conflict(*profiles, alias)
                why = conflicts[root, alias]
            if why:
                self.refusals.setdefault(number, {})[candidate] = why
                continue
            if self.profiles[root].traits.get(takes_pronoun) == "yes":
                score += _DECLARED
            weights[root] += math.exp(min(score, 50))
            best.setdefault(root, candidate)
        if not weights:
            return None
        winner = max(weights, key=weights.__getitem__)
        if weights[winner] <= math.exp(self.bars.get(number, NONE)):
            return None
        confidence = weights[winner] / (1 + sum(weights.values()))
        return Tie(number, best[winner], confidence, "its entity's candidates score best together")

    def _conflict(self, one: Profile, other: Profile, alias: bool = False) -> str | None:
        """Why these cannot be one entity."""
        few, many = one.traits, other.traits
        if len(few) > len(many):
            few, many = many, few
        for trait, value in few.items():
            if many.get(trait, value) != value:
                return _DIFFERENCES.get(trait.partition(" ")[0], _MODIFIERS)
        # One wrong link in a book should not keep the two halves of a character apart.
        are_namesakes = (
            one.times_named + other.times_named > 2 * _ESTABLISHED and one.names & other.names
        )
        if not are_namesakes and not one.rivalries.isdisjoint(other.rivalries):
            return "the text sets the two entities apart"
        if not one.names or not other.names:
            return None
        if alias and min(one.times_named, other.times_named) < _ESTABLISHED:
            return None
        pairs = [(a, b) for a in one.names for b in other.names]
        if any(a.clashes(b) for a, b in pairs) or not any(self._names.agree(*p) for p in pairs):
            return "its entity has another name"
        return None

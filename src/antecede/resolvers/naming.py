"""A good name for an entity: its fullest proper name, or else its best description."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from antecede.core.document import Span
from antecede.english.names import Name
from antecede.english.words import DETERMINERS
from antecede.resolvers.cast import Cast

_DEMONSTRATIVES = ("this", "that", "these", "those", "such")
_STRAY = 10
_MARKS = '["“”]'


def entity_name(cast: Cast, members: Sequence[int]) -> str | None:
    return _fullest_name(cast, members) or _best_description(cast, members)


def _spelt(cast: Cast, span: Span) -> str:
    document = cast.text.document
    text = " ".join(document.text[slice(*document._char_span(*span))].split())
    marks = re.findall(_MARKS, text)
    return (re.sub(_MARKS, "", text) if len(marks) % 2 else text).strip() or text


def _fullest_name(cast: Cast, members: Sequence[int]) -> str | None:
    named = [
        (name, span, number)
        for number in members
        if (name := cast.names[number]) and (span := cast.phrases[number].name)
    ]
    if not named:
        return None
    words = cast.text.words
    counts = Counter(name for name, _, _ in named)
    # A name takes "the" if it mostly does where it is more than a modifier: not "the Spanish".
    votes = [
        words[first].lower() == "the"
        for _, (first, _), number in named
        if cast.syntax.relations[cast.mentions[number].head] != "compound"
    ]
    takes_the = 2 * sum(votes) >= len(votes)
    usual = max(counts, key=counts.__getitem__)

    def merit(use: tuple[Name, Span, int]) -> tuple[int, ...]:
        name, (first, stop), _ = use
        # In a long text, a rare name that is unlike the usual one is more likely a stray.
        fits = (
            counts[usual] < _STRAY * counts[name]
            or usual.shortens(name)
            or usual.words == (name.initials,)
        )
        shouts = all(word.isupper() for word in words[first:stop])
        return (
            fits,
            not shouts,
            len(name.words),
            (words[first].lower() == "the") == takes_the,
            counts[name],
        )

    name, span, number = max(named, key=merit)
    mention = cast.mentions[number]
    if mention.type == "person" or words[span[0]].lower() == "the":
        return _spelt(cast, span)
    # In "this Agreement" and "the famous Eiffel Tower", the name cannot do without an article.
    if mention.first < span[0] <= mention.head and _is_determined(cast, number):
        if span[0] == mention.first + 1:
            return _spelt(cast, (mention.first, span[1]))
        return f"the {_spelt(cast, span)}"
    # Nor can a heading such as "Tax Treaty", which the text goes on to call "the treaty".
    is_heading = len(name.words) > 1 and any(
        words[cast.mentions[other].head] == name.words[-1] and _is_determined(cast, other)
        for other in members
    )
    return ("the " if is_heading and counts[name] == 1 else "") + _spelt(cast, span)


def _is_determined(cast: Cast, number: int) -> bool:
    first = cast.mentions[number].first
    return cast.text.words[first].lower() in DETERMINERS or cast.syntax.tags[first] == "PRP$"


def _best_description(cast: Cast, members: Sequence[int]) -> str | None:
    """The first noun phrase that can stand alone, at best one without *this* or *that*."""

    def merit(number: int) -> tuple[bool, ...]:
        phrase, tags = cast.phrases[number], cast.syntax.tags
        first, head = phrase.core[0], cast.mentions[number].head
        is_noun = phrase.is_list or tags[head].startswith("NN")
        is_whole = tags[head] != "NN" or not {"DT", "PRP$", "POS", "CD"}.isdisjoint(
            tags[first:head]
        )
        return is_noun, is_whole, cast.text.words[first].lower() not in _DEMONSTRATIVES

    described = [number for number in members if cast.phrases[number].kind != "pronoun"]
    if not described:
        return None
    best = max(described, key=merit)
    # A modifier, as in "the canton limits", has left its article behind.
    is_modifier = cast.syntax.relations[cast.mentions[best].head] == "compound"
    article = "the " if is_modifier and merit(best)[:2] == (True, False) else ""
    return _listed_names(cast, best) or article + _spelt(cast, cast.phrases[best].core)


def _listed_names(cast: Cast, number: int) -> str | None:
    """A pair less its appositives: "Ana, a judge, and Bo, her clerk" is "Ana and Bo"."""
    whole = cast.mentions[number]
    if not cast.phrases[number].is_list:
        return None
    names = []
    for first, stop in ((whole.first, whole.head), (whole.head + 1, whole.stop)):
        starters = [n for n in cast.likely_in(first, stop) if cast.mentions[n].first == first]
        phrase = cast.phrases[starters[-1]] if starters else None
        if not phrase or not phrase.name or phrase.is_list:
            return None
        rest = cast.text.words[phrase.core[1] : stop]
        if len(rest) > 1 and not (rest[0] == "(" or (rest[0] == "," and rest[1].islower())):
            return None
        names.append(_spelt(cast, phrase.name))
    return f" {cast.text.words[whole.head]} ".join(names)

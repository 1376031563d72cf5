"""A good name for an entity: its fullest proper name, or else its best description."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from antecede.core.document import Span
from antecede.english.names import Name
from antecede.resolvers.cast import Cast

_DEMONSTRATIVES = ("this", "that", "these", "those", "such")


def entity_name(cast: Cast, members: Sequence[int]) -> str | None:
    span = _fullest_name(cast, members) or _best_description(cast, members)
    if span is None:
        return None
    document = cast.text.document
    return " ".join(document.text[slice(*document._char_span(*span))].split())


def _fullest_name(cast: Cast, members: Sequence[int]) -> Span | None:
    named = [
        (name, span) for n in members if (name := cast.names[n]) and (span := cast.phrases[n].name)
    ]
    if not named:
        return None
    counts = Counter(name for name, _ in named)
    usual = max(counts, key=counts.__getitem__)

    def merit(use: tuple[Name, Span]) -> tuple[bool, int, int, bool]:
        name, (first, stop) = use
        # In a long text, a name that is unlike the usual one is more likely a stray than fuller.
        fits = counts[usual] < 10 * counts[name] or usual.shortens(name)
        shouts = all(word.isupper() for word in cast.text.words[first:stop])
        return fits or usual.words == (name.initials,), len(name.words), bool(name.title), not shouts

    return max(named, key=merit)[1]


def _best_description(cast: Cast, members: Sequence[int]) -> Span | None:
    """The first noun phrase, if possible one that does not only point at another."""

    def merit(number: int) -> tuple[bool, bool]:
        phrase = cast.phrases[number]
        is_noun = phrase.is_list or cast.syntax.tags[cast.mentions[number].head].startswith("NN")
        return is_noun, cast.text.words[phrase.core[0]].lower() not in _DEMONSTRATIVES

    described = [number for number in members if cast.phrases[number].kind != "pronoun"]
    return cast.phrases[max(described, key=merit)].core if described else None

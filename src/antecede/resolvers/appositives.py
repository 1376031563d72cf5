"""A second name or description beside the first: *Acme Ltd (the "Seller")*, *Ana, the mayor*."""

from __future__ import annotations

from collections.abc import Iterator

from antecede.english.words import Pronoun
from antecede.resolvers.cast import Cast, Tie

_DEFINED, _APPOSED = 0.95, 0.85
_LEAD_INS = ("the", "hereinafter", "hereafter", "together", "collectively", "each", "a", "an", ",")
_LONGEST_TERM = 6
_FURTHEST_HOST = 40


def defined_terms(cast: Cast) -> Iterator[Tie]:
    """A capitalised term in quotes and brackets stands for the phrase before it from then on."""
    words = cast.text.words
    terms: dict[tuple[str, ...], int] = {}
    for first, stop in cast.text.quotes:
        bracket = first - 1
        while bracket > 0 and words[bracket].lower() in _LEAD_INS:
            bracket -= 1
        term = tuple(words[first + 1 : stop - 1])
        is_bracketed = bracket > 0 and words[bracket] == "(" and words[stop : stop + 1] == [")"]
        if is_bracketed and term and len(term) <= _LONGEST_TERM and term[0][0].isupper():
            host = _ending_at(cast, bracket)
            if host is not None:
                terms[term] = host
                cast.drop(cast.headed_in(bracket, stop))
    for number in cast.likely_in(0, len(words)) if terms else ():
        first, stop = cast.phrases[number].core
        host = terms.get(tuple(words[first + (words[first].lower() in ("the", "this")) : stop]))
        if host is not None and host != number:
            cast.profiles[number].names.clear()
            yield Tie(number, host, _DEFINED, "the text defines it as a term")


def _ending_at(cast: Cast, bracket: int) -> int | None:
    """The mention that a bracket follows: one with a name if there is one, and else the longest."""
    hosts = [
        number
        for number in cast.likely_in(max(bracket - _FURTHEST_HOST, 0), bracket)
        if cast.mentions[number].stop >= bracket
    ]
    return min(
        hosts,
        key=lambda n: (not cast.names[n], cast.mentions[n].first, -cast.mentions[n].probability),
        default=None,
    )


def appositions(cast: Cast, linked: set[int]) -> Iterator[Tie]:
    """OntoNotes has no link within an apposition, so a later mention may choose either half."""
    syntax, words = cast.syntax, cast.text.words
    for number in sorted(linked):
        mention = cast.mentions[number]
        governor = syntax.governors[mention.head]
        if syntax.relations[mention.head] != "appos" or words[mention.first - 1] not in (",", "("):
            continue
        for host in cast.likely_in(governor, governor + 1):
            other = cast.mentions[host]
            if other.type == mention.type and other.head < mention.first <= other.stop + 1:
                if other.stop >= mention.stop:
                    cast.drop([number])
                yield Tie(number, host, _APPOSED, "the two stand in apposition")


def predications(cast: Cast, linked: set[int]) -> Iterator[Tie]:
    """Nor does it link *Sorvay is an island*, so a later *the island* means the subject."""
    syntax, words = cast.syntax, cast.text.words
    for number in sorted(linked):
        first = cast.mentions[number].first
        if words[first] not in ("a", "an") or first < 2 or words[first - 1] not in ("is", "was"):
            continue
        subjects = [
            other
            for other in cast.likely_in(max(first - _FURTHEST_HOST, 0), first)
            if cast.mentions[other].stop == first - 1
            and syntax.relations[cast.mentions[other].head] == "nsubj"
            and cast.phrases[other].pronoun in (Pronoun.NONE, Pronoun.HE, Pronoun.SHE)
        ]
        if subjects and not cast.closed:
            cast.drop([number])
            yield Tie(number, subjects[0], _APPOSED, "the text says that one is the other")

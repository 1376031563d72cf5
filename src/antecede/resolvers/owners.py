"""*Hers* and *theirs*, which the corpora link to the thing owned, and users to its owner."""

from __future__ import annotations

from collections.abc import Iterator

from antecede.resolvers.cast import Cast, Tie

_CONFIDENCE = 0.7
_REACH = 40


def owners(cast: Cast, linked: set[int]) -> Iterator[Tie]:
    """One that has no link goes with the nearest pronoun of its own gender and number."""
    for number, mention in enumerate(cast.mentions):
        if number not in linked and cast.text.words[mention.head].lower() in ("hers", "theirs"):
            alike = [
                other
                for other in cast.likely_in(max(mention.head - _REACH, 0), mention.head + _REACH)
                if other in linked and cast.phrases[other].pronoun == cast.phrases[number].pronoun
            ]
            if alike:
                nearest = min(alike, key=lambda n: abs(cast.mentions[n].head - mention.head))
                yield Tie(number, nearest, _CONFIDENCE, "it is the nearest possible owner")

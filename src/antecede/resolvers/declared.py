"""Finds the user's known entities in the text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from antecede.core.known import KnownEntity
from antecede.encoding.text import Word
from antecede.english.tokens import find_tokens
from antecede.english.words import THIRD_PERSON, plain
from antecede.resolvers.cast import Cast, Tie

DECLARED = "both are names of a known entity"


def declare(cast: Cast, known: Sequence[KnownEntity]) -> list[Tie]:
    """Mark each use of an alias with its entity's traits, and link it to the use before."""
    if not known:
        return []
    mixes = any(len(entity._subjects) > 1 for entity in known)  # As "she/they" does.
    for phrase, profile in zip(cast.phrases, cast.profiles, strict=True):
        if phrase.pronoun in THIRD_PERSON:
            profile.traits[f"uses {phrase.pronoun.name.lower()}"] = "yes"
            if mixes:
                profile.traits.pop("number", None)
    ties = []
    latest: dict[str, int] = {}
    for entity, number in _uses(cast, known):
        traits = cast.profiles[number].traits
        traits["known"] = entity.name
        if subjects := entity._subjects:
            for trait in ("gender", "number", "alive", "things"):
                traits.pop(trait, None)
            for pronoun in (pronoun.name.lower() for pronoun in THIRD_PERSON):
                answer = "yes" if pronoun in subjects else "no"
                traits[f"uses {pronoun}"] = traits[f"takes {pronoun}"] = answer
        if entity.name in latest:
            ties.append(Tie(number, latest[entity.name], 1.0, DECLARED))
        latest[entity.name] = number
    return ties


def _uses(cast: Cast, known: Sequence[KnownEntity]) -> Iterator[tuple[KnownEntity, int]]:
    """The longest alias at each place. Its first letter may be a capital."""
    aliases: dict[tuple[str, ...], KnownEntity] = {}
    for entity in known:
        for name in (entity.name, *entity.aliases):
            if tokens := [plain(name[start:end]) for start, end in find_tokens(name)]:
                aliases[tuple(tokens)] = entity
                aliases.setdefault((tokens[0][0].upper() + tokens[0][1:], *tokens[1:]), entity)
    lengths = sorted({len(alias) for alias in aliases}, reverse=True)
    words, place = cast.text.words, 0
    while place < len(words):
        alias = next((a for n in lengths if (a := tuple(words[place : place + n])) in aliases), ())
        span = place, place + len(alias)
        if alias and not _is_in_longer_name(cast, span):
            number = cast.insist(span, exact=False)
            if number is not None:
                yield aliases[alias], number
        place += len(alias) or 1


def _is_in_longer_name(cast: Cast, span: tuple[int, int]) -> bool:
    """*Ada* is not meant in *Ada Street*."""
    tags = cast.syntax.tags
    pair = slice(span[1] - 1, span[1] + 1)
    return (
        list(tags[pair]) == ["NNP", "NNP"] and len(set(cast.text.table[pair, Word.SENTENCE])) == 1
    )

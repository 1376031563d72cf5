"""Who says a quotation, and to whom."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

from antecede.core.document import Span
from antecede.encoding.text import Word
from antecede.english.words import SPEECH_VERBS, wordset
from antecede.resolvers.cast import Cast

_BEFORE_VOCATIVE = wordset(", : \" ' — -- hi hello hey thanks dear okay ok so well oh and but")
_AFTER_VOCATIVE = wordset(", . ? ! ; — -- \" '")
_NO_CLAUSE = ("NNP", "CC", "WDT", "VBG", "VBN", "CD")
# How many tokens from a quotation its verb of speech may stand, and the next quotation too.
_REACH = 25


@dataclass
class Quotation:
    """`speaker` and `hearer` are mention numbers."""

    span: Span
    speaker: int | None = None
    hearer: int | None = None


def vocative(cast: Cast, span: Span) -> int | None:
    """The person whom these tokens call by name: "Thanks, Grace, ..."."""
    words, relations = cast.text.words, cast.syntax.relations
    for number in cast.likely_in(*span):
        mention = cast.mentions[number]
        if mention.type != "person" or not cast.names[number]:
            continue
        opens = mention.first <= span[0] or words[mention.first - 1].lower() in _BEFORE_VOCATIVE
        closes = mention.stop >= span[1] or words[mention.stop] in _AFTER_VOCATIVE
        if not (opens and closes):
            continue
        if mention.first <= span[0] + 1:
            # Not a subject with an aside, nor the first of a list.
            after = cast.syntax.tags[mention.stop + 1 : min(mention.stop + 2, span[1])]
            if mention.stop == cast.phrases[number].core[1] and set(after).isdisjoint(_NO_CLAUSE):
                return number
        elif relations[mention.head] not in ("nsubj", "appos", "obj", "conj"):
            return number
    return None


def attribute(cast: Cast) -> list[Quotation]:
    spans = cast.text.quotes
    quotes = [Quotation(span) for span in spans]
    for place, quote in enumerate(quotes):
        first, stop = quote.span
        low = max(spans[place - 1][1] if place else 0, first - _REACH)
        high = spans[place + 1][0] if place + 1 < len(spans) else len(cast.text.words)
        verb = _verb_after(cast, stop, min(high, stop + _REACH))
        if verb is None:
            verb = _verb_before(cast, low, first)
        if verb is not None:
            quote.speaker, quote.hearer = _parties(cast, verb)
        called = vocative(cast, (first + 1, stop - 1))
        quote.hearer = quote.hearer if called is None else called

    turns = [[quote] for quote in quotes[:1]]
    for before, quote in pairwise(quotes):
        gap = cast.text.document.text[
            slice(*cast.text.document._char_span(before.span[1] - 1, quote.span[0] + 1))
        ]
        ends_line = "\n" in gap[len(gap[:-1].rstrip()) :]
        is_near = quote.span[0] - before.span[1] <= _REACH
        if (
            is_near
            and not ends_line
            and quote.speaker in (None, before.speaker)
            and before.span[1] < quote.span[0]
        ):
            turns[-1].append(quote)
            quote.speaker = before.speaker
            quote.hearer = before.hearer if quote.hearer is None else quote.hearer
        else:
            turns.append([quote])
    # In an exchange, each speaks to the one who spoke last, or else to the one who answers.
    exchanges = [(a, b) for a, b in pairwise(turns) if b[0].span[0] - a[-1].span[1] <= _REACH]
    for turn, other in [*((b, a) for a, b in exchanges), *exchanges]:
        for quote in turn:
            if quote.hearer is None and _differ(cast, quote.speaker, other[0].speaker):
                quote.hearer = other[0].speaker
    return quotes


def _differ(cast: Cast, one: int | None, other: int | None) -> bool:
    """Whether two speakers are surely two people, before any linking."""
    if one is None or other is None:
        return False
    names = cast.names[one], cast.names[other]
    if names[0] and names[1]:
        return set(names[0].words).isdisjoint(names[1].words)
    genders = {cast.profiles[number].traits.get("gender") for number in (one, other)}
    return genders == {"he", "she"}


def _verb_after(cast: Cast, stop: int, limit: int) -> int | None:
    """In `"Go," she said`."""
    sentences = cast.text.table[:, Word.SENTENCE]
    for word in range(stop, limit):
        if sentences[word] != sentences[stop - 1]:
            break
        if _is_speech(cast, word):
            return word
    return None


def _verb_before(cast: Cast, limit: int, first: int) -> int | None:
    """In `She said to Bo, "Go"`."""
    words, sentences = cast.text.words, cast.text.table[:, Word.SENTENCE]
    for word in range(first - 1, limit - 1, -1):
        if sentences[word] != sentences[first] - (
            words[first - 1] == ":" and sentences[first - 1] != sentences[first]
        ):
            break
        if _is_speech(cast, word):
            return word
    return None


def _is_speech(cast: Cast, word: int) -> bool:
    return cast.text.words[word] in SPEECH_VERBS and cast.syntax.tags[word].startswith("VB")


def _is_person(cast: Cast, number: int) -> bool:
    is_name = cast.names[number] is not None and cast.mentions[number].type != "organization"
    return cast.mentions[number].type == "person" or (
        is_name and cast.syntax.relations[cast.mentions[number].head] == "nsubj"
    )


def _parties(cast: Cast, verb: int) -> tuple[int | None, int | None]:
    """The verb's subject, and its object or the person after *to*."""
    words, syntax = cast.text.words, cast.syntax
    main = syntax.governors[verb] if syntax.relations[verb] in ("conj", "advcl") else verb
    speaker = hearer = None
    beside = []
    for number in cast.likely_in(max(verb - _REACH, 0), verb + _REACH):
        mention = cast.mentions[number]
        governor, relation = syntax.governors[mention.head], syntax.relations[mention.head]
        if cast.text.table[mention.head, Word.QUOTE] or not _is_person(cast, number):
            continue
        if mention.stop == verb or mention.first == verb + 1:
            beside.append(number)
        if relation == "nsubj" and (governor == verb or (governor == main and speaker is None)):
            speaker = number
        elif (
            governor == verb
            and hearer is None
            and (relation in ("obj", "iobj") or words[mention.first - 1] == "to")
        ):
            hearer = number
    if speaker is None:
        # Failing the parse, the person next to the verb: "Nora said", "said Nora".
        speaker = next(iter(beside), None)
    return speaker, None if hearer == speaker else hearer

"""*I* is the speaker and *you* the one addressed: in transcripts, letters and quotations."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from antecede.core.document import Span
from antecede.encoding.text import Word
from antecede.english.letters import find_letters
from antecede.english.names import Name
from antecede.english.words import Pronoun
from antecede.resolvers.attribution import attribute, vocative
from antecede.resolvers.cast import Cast, Tie

_REASON = "it follows from who is speaking, and to whom"
_STATED, _ATTRIBUTED, _INFERRED = 0.99, 0.9, 0.8
_PLURAL = ("all", "guys", "both", "two", "people")


def dialogue_ties(cast: Cast) -> list[Tie]:
    """The links that follow from who speaks, surest first."""
    ties = [*(_transcript(cast) if cast.text.turns else _letters(cast)), *_quotations(cast)]
    return sorted(ties, key=lambda tie: -tie.confidence)


def _pronouns(cast: Cast, span: Span, pronoun: Pronoun, quoted: bool = False) -> list[int]:
    words, table = cast.text.words, cast.text.table
    found = []
    for number in cast.headed_in(*span):
        head = cast.mentions[number].head
        if cast.phrases[number].pronoun != pronoun or (table[head, Word.QUOTE] > 0) != quoted:
            continue
        after = [word.lower() for word in words[head + 1 : head + 3]]
        is_other_you = pronoun == Pronoun.YOU and (
            words[head].lower() == "yourselves"
            or (after[:1] == ["know"] and not after[-1].isalpha())
            or any(word in _PLURAL for word in after[:1])
        )
        if not is_other_you:
            found.append(number)
    return found


def _tied(numbers: Iterable[int], to: int | None, confidence: float) -> Iterator[Tie]:
    if to is not None:
        yield from (Tie(number, to, confidence, _REASON) for number in numbers if number != to)


def _set_apart(cast: Cast, span: Span, *parties: int | None, quoted: bool = False) -> None:
    """Whoever is spoken of as *he* or *she* is not taking part."""
    for pronoun in (Pronoun.HE, Pronoun.SHE):
        for number in _pronouns(cast, span, pronoun, quoted):
            for party in parties:
                if party is not None:
                    cast.keep_apart([number, party])


def _transcript(cast: Cast) -> Iterator[Tie]:
    text = cast.text
    speakers = [int(text.table[turn.first, Word.SPEAKER]) for turn in text.turns]
    selves = defaultdict[int, list[int]](list)
    for turn, speaker in zip(text.turns, speakers, strict=True):
        label = cast.insist(turn.label, "person") if turn.label else None
        own = [] if label is None else [label]
        selves[speaker] += own + _pronouns(cast, (turn.first, turn.stop), Pronoun.ME)
    for speaker, numbers in selves.items():
        for number in numbers:
            cast.profiles[number].traits["speaker"] = str(speaker)
        yield from (Tie(number, before, _STATED, _REASON) for before, number in pairwise(numbers))

    called = _speakers_by_name(cast, speakers)
    for number in cast.likely_in(0, len(text.words)):
        name = cast.names[number]
        if name and name.words in called and cast.mentions[number].type == "person":
            speaker = called[name.words]
            yield from _tied([number], next(iter(selves[speaker]), None), _ATTRIBUTED)
            selves[speaker] = selves[speaker] or [number]

    for place, turn in enumerate(text.turns):
        others = [s for s in speakers[max(place - 1, 0) : place + 2] if s != speakers[place]]
        hearer = next(iter(selves[others[0]]), None) if others else None
        talker = next(iter(selves[speakers[place]]), None)
        for sentence in _sentences(cast, (turn.first, turn.stop)):
            named = vocative(
                cast, (max(sentence[0], turn.label[1] if turn.label else 0), sentence[1])
            )
            hearer = hearer if named is None else named
            yous = _pronouns(cast, sentence, Pronoun.YOU)
            _set_apart(cast, sentence, talker, hearer if len(selves) == 2 else None)
            yield from _tied(yous, hearer, _INFERRED)


def _speakers_by_name(cast: Cast, speakers: list[int]) -> dict[tuple[str, ...], int]:
    """Each speaker's name, and each part of it that is no other speaker's."""
    bearers = defaultdict[tuple[str, ...], set[int]](set)
    for turn, speaker in zip(cast.text.turns, speakers, strict=True):
        words = Name.parse(turn.speaker.replace("_", " ").split() or ["_"], person=True).words
        for key in (words, words[:1], words[-1:]):
            bearers[key].add(speaker)
    return {key: min(found) for key, found in bearers.items() if len(found) == 1}


def _sentences(cast: Cast, span: Span) -> tuple[Span, ...]:
    first, last = cast.text.table[[span[0], span[1] - 1], Word.SENTENCE].tolist()
    return cast.text.document.sentences[first : last + 1]


def _letters(cast: Cast) -> Iterator[Tie]:
    for letter in find_letters(cast.text.document):
        for names, pronoun in ((letter.writers, Pronoun.ME), (letter.readers, Pronoun.YOU)):
            named = [
                number for name in names if (number := cast.insist(name, "person")) is not None
            ]
            if named:
                others = named[1:] + _pronouns(cast, letter.span, pronoun)
                yield from _tied(others, named[0], _ATTRIBUTED)
                _set_apart(cast, letter.span, named[0])


def _quotations(cast: Cast) -> Iterator[Tie]:
    for quote in attribute(cast):
        mine = _pronouns(cast, quote.span, Pronoun.ME, quoted=True)
        yield from (Tie(number, before, _ATTRIBUTED, _REASON) for before, number in pairwise(mine))
        yield from _tied(mine[:1], quote.speaker, _ATTRIBUTED)
        yours = _pronouns(cast, quote.span, Pronoun.YOU, quoted=True)
        for speaker in mine[:1] + ([] if quote.speaker is None else [quote.speaker]):
            _set_apart(cast, quote.span, speaker, quoted=True)
            for number in yours:
                cast.keep_apart([number, speaker])
        yield from _tied(yours, quote.hearer, _INFERRED)

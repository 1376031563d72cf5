"""Takes a mention apart: its kind, the proper name in it, and its description."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from antecede.core.document import Span, Syntax
from antecede.core.result import Kind
from antecede.english.words import (
    FEMININE_TITLES,
    MASCULINE_TITLES,
    NAME_PARTICLES,
    SHORT_TITLES,
    TITLES,
    Pronoun,
    pronoun_of,
    wordset,
)

_JOINERS = wordset("of for the and & - on upon in 's ' . /") | NAME_PARTICLES
_PERSON_JOINERS = wordset('of the - . "') | NAME_PARTICLES
_SUFFIXES = wordset("inc ltd llc llp plc co jr sr")
_ASIDES = wordset(", ( [ — – -- : ;")
_RELATIVES = wordset("who whom whose which that where when")
_OTHER_PRONOUNS = wordset("who whom whose which 's em oneself u")
_EXAMPLES = wordset("like such including called named")
_ENDEARMENTS = wordset("my dear dearest darling poor hi hello hey oh thanks")
_OFFICES = TITLES | wordset(
    "minister secretary representative mayor chancellor ambassador commissioner director speaker"
)
_COURTESIES = MASCULINE_TITLES | FEMININE_TITLES | SHORT_TITLES
_LONGEST_DESCRIPTION = 7


@dataclass(frozen=True, slots=True)
class Phrase:
    """`core` is the mention less its appositive, bracket, clause and `'s`. Spans count tokens."""

    kind: Kind
    core: Span
    name: Span | None = None
    pronoun: Pronoun = Pronoun.NONE
    is_list: bool = False


def analyse(words: Sequence[str], syntax: Syntax, span: Span, head: int, person: bool) -> Phrase:
    first, stop = span
    pronoun = pronoun_of(words[head])
    if stop - first == 1 and (pronoun or words[head].lower() in _OTHER_PRONOUNS):
        return Phrase("pronoun", span, pronoun=pronoun)
    if stop - 1 > head and (words[stop - 1] == "'s" or syntax.tags[stop - 1] == "POS"):
        stop -= 1
    if first < head < stop - 1 and (syntax.tags[head] == "CC" or words[head] in ("and", "or", ",")):
        named = _is_proper(words, syntax, first) and _is_proper(words, syntax, stop - 1)
        return Phrase("name" if named else "nominal", (first, stop), is_list=True)
    while (
        first < head
        and syntax.tags[first] == "RB"
        and syntax.governors[first] not in range(first + 1, head)
    ):
        first += 1
    core = first, _core_end(words, syntax, head, stop)
    if pronoun and pronoun != Pronoun.THIS:
        return Phrase("pronoun", core, pronoun=pronoun)
    for word in range(head, stop):
        # The head itself, or a name set beside it: "the poet Ana Ruiz", "his wife, Doris".
        beside = words[word - 1] in ("called", "named") or (
            syntax.relations[word] in ("appos", "flat") and syntax.governors[word] == head
        )
        if (word == head or beside or word == core[1] + 1) and _is_proper(words, syntax, word):
            name = _name_around(words, syntax, word, (first, stop), person)
            if word == head or beside or (name[1] >= stop - 1 and words[core[1]] == ","):
                return Phrase("name" if word < core[1] else "nominal", core, name)
    return Phrase("nominal", core)


def bare(word: str) -> str:
    return word.lower().rstrip(".")


def _is_proper(words: Sequence[str], syntax: Syntax, word: int) -> bool:
    if syntax.tags[word] in ("_", "PRP"):  # No tag, or a wrong one on a name that opens a text.
        return words[word][0].isupper() and not pronoun_of(words[word])
    if syntax.tags[word] == "NN":
        return words[word].isupper() and 2 < len(words[word]) < 7  # An acronym.
    return syntax.tags[word].startswith("NNP") and words[word][0].isalnum()


def _core_end(words: Sequence[str], syntax: Syntax, head: int, stop: int) -> int:
    for word in range(head + 1, stop):
        if words[word] in _ASIDES:
            if not (word + 1 < stop and bare(words[word + 1]) in _SUFFIXES):
                stop = word
                break
        elif words[word] in _RELATIVES or words[word] in _EXAMPLES:
            stop = word
            break
    tail = syntax.tags[head + 1 : stop]
    dangles = tail and tail[-1] in ("IN", "TO", "CC", "DT", "JJ")
    if not dangles and syntax.tags[head] in ("CD", "DT") and len(tail) < 2 * _LONGEST_DESCRIPTION:
        return stop  # "One of the boats" cannot do without its tail.
    if dangles or len(tail) > _LONGEST_DESCRIPTION or any(tag.startswith("VB") for tag in tail):
        return next(
            (word for word in range(head + 1, stop) if not syntax.tags[word].startswith("NN")), stop
        )
    return stop


def _name_around(words: Sequence[str], syntax: Syntax, word: int, span: Span, person: bool) -> Span:
    joiners = _PERSON_JOINERS if person else _JOINERS

    def reach(step: int) -> int:
        edge = word
        for place in range(word + step, span[1] if step > 0 else span[0] - 1, step):
            token = words[place]
            capital = token[0].isupper() and (
                step > 0 or not person or bare(token) in TITLES or _is_proper(words, syntax, place)
            )
            if syntax.tags[place] not in ("DT", "PRP$") and (
                capital or _is_proper(words, syntax, place) or (step > 0 and token[0].isdigit())
            ):
                edge = place
            elif token.lower() not in joiners and not (
                token == "," and place + 1 < span[1] and bare(words[place + 1]) in _SUFFIXES
            ):
                break
        return edge

    first, stop = reach(-1), reach(1) + 1
    if words[first:stop].count('"') % 2 and stop < span[1] and words[stop] == '"':
        stop += 1
    if person:
        while stop - first > 1 and words[first].lower() in _ENDEARMENTS:
            first += 1
        # "Amy Berg of Ohio" is "Amy Berg", but "Joan of Arc" and "the Duke of York" stay whole.
        for place in range(max(first + 2, word + 1), stop):
            if words[place] == "of" and _OFFICES.isdisjoint(map(bare, words[place - 2 : place])):
                stop = place
                break
        # "US President Barack Obama" is "Barack Obama", but "Mr. Darcy" stays whole.
        titles = [place for place in range(first, stop - 1) if bare(words[place]) in _OFFICES]
        if titles and words[titles[-1] + 1] not in joiners:
            last = titles[-1]
            first = last if stop - last == 2 or bare(words[last]) in _COURTESIES else last + 1
            return first, stop
        # "Mayor of Lima Ana Ruiz"
        names = [p for p in range(first + 3, stop - 1) if syntax.relations[p] in ("appos", "flat")]
        if titles and names and words[names[0] - 1] not in joiners:
            return names[0], stop
    if first > span[0] and words[first - 1].lower() == "the":
        first -= 1
    return first, stop

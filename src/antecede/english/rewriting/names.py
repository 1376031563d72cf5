"""Turns an entity's name into a noun phrase that can stand anywhere in the text."""

from __future__ import annotations

import re
from dataclasses import dataclass

from antecede.core.document import Span
from antecede.core.result import Entity
from antecede.english.rewriting import lexicon
from antecede.english.rewriting.guessing import looks_plural
from antecede.english.rewriting.passage import Passage
from antecede.english.words import pronoun_of, wordset

# What gives way to "the" once the thing has been introduced.
_INDEFINITE = re.compile(
    r"(?:(?:quite )?a (?:lot|number|couple|bunch) of|lots of|plenty of|(?:such|many) an?"
    r"|an?(?= few)|an?|some|any|each|every|no|another|either|neither|both|all|many|several|most"
    r"|one|1|certain)"
    r" (?!(?:of|the|this|that|these|those|my|our|your|his|her|its|their|-) )"
)
_PROPER_ADJECTIVE = re.compile(
    r".*(?:[^h]an|ese|[^l]ish|english|polish|li|qi|ni|di)|french|dutch|greek|welsh|swiss|thai|czech"
    r"|arab|arabic|islamic|muslim|catholic|soviet|latin"
)
_AMOUNTS = wordset("dozens scores hundreds thousands millions billions tens")
_RELATIVES = wordset("who whom whose which that")
_PRONOMINAL = wordset("one ones other others")


@dataclass(frozen=True, slots=True)
class Wording:
    """A name as it is written mid-sentence: `lead`, then the text's own `tokens`, if any."""

    lead: str
    tokens: Span | None = None
    # Where the tokens stop before `'s`. None if the name cannot take it.
    owner_stop: int | None = 0
    lowers_first: bool = False
    plural: bool = False
    proper: bool = True
    # A plural or a mass noun with no determiner.
    bare: bool = False


def literal(name: str, entity: Entity) -> Wording:
    """A name that is not taken from the text."""
    words = re.split(r" (?:of|for|in|from) |[,(]", name.strip(), maxsplit=1)[0].split() or [name]
    is_one_person = entity.type == "person" and words[0].lower() != "the" and words[-1].istitle()
    plural = "and" in words or (looks_plural(words[-1]) and not is_one_person)
    return Wording(name.strip(), plural=plural and not _is_singular(entity))


def word_name(passage: Passage, entity: Entity) -> Wording | None:
    """None if the entity has no name, or only a verb, a clause or *someone* for one."""
    if entity.name is None or not entity.name.strip():
        span = _choose(passage, entity)
        return _shape(passage, entity, span) if span else _speaker(passage, entity)
    span = _locate(passage, entity, entity.name)
    return _shape(passage, entity, span) if span else literal(entity.name, entity)


def _is_singular(entity: Entity) -> bool:
    return any(mention.text.lower() in lexicon.SINGULAR for mention in entity.mentions)


def _locate(passage: Passage, entity: Entity, name: str) -> Span | None:
    """The name's tokens, if possible where its first letter shows its own case."""
    pattern = re.compile(r"\s+".join(map(re.escape, name.split())))
    found = None
    for mention in entity.mentions:
        if match := pattern.search(passage.text, mention.start, mention.end):
            first, stop = passage.document._token_span(*match.span())
            if first < stop and passage.document._char_span(first, stop) == match.span():
                if not passage.opens(first):
                    return first, stop
                found = found or (first, stop)
    return found


def _choose(passage: Passage, entity: Entity) -> Span | None:
    """For data without names: the longest proper name, or else the first noun phrase."""
    person = entity.type == "person" or any(
        pronoun_of(mention.text).name in ("HE", "SHE") for mention in entity.mentions
    )
    names, descriptions = [], []
    for mention in entity.mentions:
        if (span := passage.token_span(mention)) and not pronoun_of(mention.text):
            phrase = passage.phrase(mention, span, person)
            if phrase.name:
                names.append(phrase.name)
            elif phrase.kind != "pronoun" and _is_noun_phrase(passage, phrase.core):
                is_whole = _is_list_with_clause(passage, entity, passage.head(span), span[1])
                descriptions.append(span if is_whole else phrase.core)
    return max(names, key=lambda span: span[1] - span[0], default=next(iter(descriptions), None))


def _speaker(passage: Passage, entity: Entity) -> Wording | None:
    """The name that the document's `speakers` give to whoever says *I*."""
    for mention in entity.mentions if passage.document.speakers else ():
        span = passage.token_span(mention)
        if span and pronoun_of(mention.text).name == "ME" and not passage.quotation(span[0]):
            speaker = passage.document.speakers[passage.sentence_of[span[0]]]
            if speaker and any(map(str.isalnum, speaker)):
                return Wording(speaker.replace("_", " ").strip())
    return None


def _is_noun_phrase(passage: Passage, span: Span) -> bool:
    first, head = span[0], passage.head(span)
    word, tag = passage.word(head), passage.tag(head)
    if _is_proper(passage, head):
        return True
    if word in lexicon.NAMELESS or passage.word(first) in lexicon.NAMELESS or pronoun_of(word):
        return False
    if passage.word(first) in lexicon.SUBJECTS | {"to"} or (head == first and word in _PRONOMINAL):
        return head + 1 < span[1] and passage.word(head, 1) == "of"
    if head > first and passage.word(first) in lexicon.OPENERS:
        return (passage.word(first), word) not in (("no", "one"), ("each", "other"))
    if passage.tag(first).startswith("VB") and passage.tag(first, 1).startswith(("DT", "PRP")):
        return False
    return tag.startswith("NN") or (head + 1 < span[1] and passage.word(head, 1) == "of")


def _is_proper(passage: Passage, index: int) -> bool:
    return passage.tag(index).startswith("NNP") or (
        passage.words[index][:1].isupper()
        and not passage.opens(index)
        and passage.word(index) != "i"
    )


def _shape(passage: Passage, entity: Entity, span: Span) -> Wording | None:
    if not _is_noun_phrase(passage, span):
        return None
    first, stop = span
    while first + 2 < stop and passage.word(first) == passage.word(first, 1) in lexicon.OPENERS:
        first += 1  # A speaker's "the the".
    lead = ""
    is_title = not passage.opens(first) and passage.words[first].istitle()
    opening = " ".join(passage.word(index) for index in range(first, min(stop, first + 6)))
    if not is_title and (indefinite := _INDEFINITE.match(opening + " " * (stop > first + 6))):
        first += len(indefinite[0].split())
        lead = "the other " if indefinite[0] == "another " else "the "
    head = passage.head((first, stop))
    proper = _is_proper(passage, head)
    is_list = _is_list(passage, entity, head, stop)
    if is_list:
        stop = _list_stop(passage, head, stop)
    elif not proper and _has_clause(passage, head + 1, stop):
        if passage.tag(head, 1) in ("VBZ", "VBP", "MD") or passage.word(head, 1) in ("was", "were"):
            return None
        stop = head + 1
    is_noun = proper or (passage.tag(head).startswith("NN") and passage.word(head) != "one")
    opener = passage.word(first)
    is_counted = _is_counted_name(passage, entity, head) if proper else _is_count(passage, first)
    if not lead and is_noun and is_counted:
        lead = "the "
    determined = any(
        passage.word(index) in lexicon.OPENERS or passage.tag(index) == "POS"
        for index in range(first, head + 1)
    )
    return Wording(
        lead,
        (first, stop),
        owner_stop=_owner_stop(passage, (head, stop), is_noun, is_list),
        lowers_first=passage.opens(first)
        and _is_common(passage, first, opener)
        and not _is_heading(passage, (first, stop)),
        plural=_is_plural(passage, entity, (first, head), is_list, proper),
        proper=proper,
        bare=is_noun and not (lead or proper or determined),
    )


def _owner_stop(passage: Passage, span: Span, is_noun: bool, is_list: bool) -> int | None:
    """*The Bank of Spain's* reads well; *the man in the red coat's* does not."""
    head, stop = span
    if is_list:
        return None if _relative(passage, head, stop) else stop
    if stop == head + 1 or (_is_proper(passage, head) and not passage.words[stop - 1].islower()):
        return stop
    if passage.word(head) in _AMOUNTS and head + 2 < stop:
        return passage.head((head + 2, stop)) + 1
    return head + 1 if is_noun else None


def _is_list(passage: Passage, entity: Entity, head: int, stop: int) -> bool:
    """Whether *and* joins the head's phrase to others, and not two parts of its modifier."""
    if passage.word(head, 1) in ("and", ","):
        return any(passage.word(index) == "and" for index in range(head + 1, stop))
    return _is_list_with_clause(passage, entity, head, stop)


def _is_list_with_clause(passage: Passage, entity: Entity, head: int, stop: int) -> bool:
    """*The man who cooks and the woman who cleans*, since one man is not *they*."""
    joints = (index for index in range(head + 1, stop - 1) if passage.word(index) == "and")
    return (
        passage.tag(head) == "NN"
        and _relative(passage, head, stop) == head + 1
        and any(passage.word(joint, 1) in lexicon.OPENERS for joint in joints)
        and any(pronoun_of(mention.text).name == "THEY" for mention in entity.mentions)
    )


def _list_stop(passage: Passage, head: int, stop: int) -> int:
    """Before a relative clause on the last member, if no other member has one."""
    clause = _relative(passage, head, stop)
    if not clause or not any(passage.word(index) == "and" for index in range(head, clause)):
        return stop
    return clause - (passage.word(clause, -1) == ",")


def _relative(passage: Passage, head: int, stop: int) -> int | None:
    """The word that opens the first relative clause after the head."""
    for index in range(head + 1, stop):
        # After "and" or a preposition, "that" is a determiner, and "which" cannot be cut off.
        is_free = passage.tag(index, -1) not in ("IN", "TO") and passage.word(index, -1) != "and"
        if passage.word(index) in _RELATIVES and is_free:
            return index
    return None


def _has_clause(passage: Passage, first: int, stop: int) -> bool:
    return any(passage.tag(index).startswith(("VB", "MD", "W")) for index in range(first, stop))


def _is_count(passage: Passage, index: int) -> bool:
    word = passage.word(index)
    return word in lexicon.NUMBERS or word.replace(",", "").isdigit()


def _is_counted_name(passage: Passage, entity: Entity, head: int) -> bool:
    """A count in lower case is no part of a name: *two Germans*, but *Three Rivers*."""
    return passage.tag(head) in ("NNS", "NNPS") and any(
        span[0] < head < span[1]
        and passage.words[span[0]].islower()
        and _is_count(passage, span[0])
        for mention in entity.mentions
        if (span := passage.token_span(mention))
    )


def _is_heading(passage: Passage, span: Span) -> bool:
    """A heading or a speaker's label, which serves as a name with its capitals and no article."""
    first, stop = span
    return (
        passage.word(first) not in lexicon.OPENERS
        and all(word[0].isupper() for word in passage.words[first:stop])
        and passage.word(stop - 1, 1) in ("", ":", ".")
    )


def _is_common(passage: Passage, index: int, lower: str) -> bool:
    """Whether a word that opens a sentence would lose its capital elsewhere."""
    word = passage.words[index]
    if word != lower.capitalize() or lower == "i":
        return False
    if lower in lexicon.OPENERS:
        return True
    if passage.tag(index).startswith("NNP"):
        return False
    if lower in passage.mid_sentence or word in passage.mid_sentence:
        return lower in passage.mid_sentence
    return not (passage.tag(index) == "JJ" and _PROPER_ADJECTIVE.fullmatch(lower))


def _is_plural(passage: Passage, entity: Entity, span: Span, is_list: bool, proper: bool) -> bool:
    first, head = span
    word, tag = passage.word(head), passage.tag(head)
    if proper and _is_singular(entity):
        return False
    if is_list or tag in ("NNS", "NNPS") or word in lexicon.UNMARKED_PLURALS:
        return True
    if passage.word(first) in ("these", "those"):
        return True
    if proper:
        return looks_plural(word) and (entity.type != "person" or passage.word(first) == "the")
    if looks_plural(word) and not _is_singular(entity):
        return True
    # "The poor", "some of the boys" and "the two" have no noun to show their number.
    return not (tag == "NN" or word in ("one", "each", "either", "neither") or _is_singular(entity))

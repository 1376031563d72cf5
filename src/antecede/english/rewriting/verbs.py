"""Spells out contractions, and makes verbs agree with a singular name."""

from __future__ import annotations

from collections.abc import Iterator

from antecede.core.edits import Change
from antecede.english.rewriting import lexicon
from antecede.english.rewriting.passage import Passage
from antecede.english.words import wordset

_SPELT_OUT = {"'ll": "will", "'re": "are", "'ve": "have", "'m": "am"}
CONTRACTIONS = {*_SPELT_OUT, "'s", "'d"}
# Participles that are rarely passive or adjectives.
_PERFECT = wordset(
    "been got gotten had become come arrived happened fallen risen died appeared disappeared "
    "existed lived occurred remained seemed stayed slept sat stood waited failed succeeded "
    "grown begun started tried decided agreed managed promised wanted learned learnt worked "
    "left won returned travelled traveled spoken"
)
_BASE_OR_PARTICIPLE = wordset("come become run put set let cut hit hurt read quit shut cost")
# Passives that keep an object: "it's called a crate".
_NAMING = wordset("called named considered titled entitled dubbed deemed termed labelled labeled")
_OBJECT_TAGS = ("DT", "PRP", "NN", "CD", "JJ", "PDT")
_TIMES = wordset("every each today tomorrow tonight yesterday daily next last")
_REACH = 30


def spell_out(passage: Passage, index: int) -> str:
    """The full form of the contraction at `index`."""
    contraction = passage.word(index)
    if contraction in _SPELT_OUT:
        return _SPELT_OUT[contraction]
    step = passage.past_adverbs(index, 1)
    verb, tag = passage.word(index, step), passage.tag(index, step)
    is_participle = tag in ("VBN", "VBD") or verb in lexicon.PARTICIPLE_ONLY
    if contraction == "'d":
        if verb in _BASE_OR_PARTICIPLE and not passage.is_tagged:
            return "would"
        return "had" if is_participle or passage.word(index, 1) in ("better", "best") else "would"
    if verb in _PERFECT:
        return "has"
    if not is_participle or verb in _NAMING:
        return "is"
    after = passage.word(index, step + 1)
    has_object = passage.tag(index, step + 1).startswith(_OBJECT_TAGS) and after not in _TIMES
    has_duration = any(passage.word(index, ahead) == "since" for ahead in range(1, step + 4))
    return "has" if has_object or has_duration else "is"


def singular_form(verb: str) -> str:
    """The form that follows *she*, of a verb in the form that follows *they*."""
    if verb in lexicon.SINGULAR_AUXILIARIES:
        return lexicon.SINGULAR_AUXILIARIES[verb]
    if verb.endswith(("s", "x", "z", "ch", "sh")) or (verb.endswith("o") and verb[-2:] != "oo"):
        return verb + "es"
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + "s"


def inverted_auxiliary(passage: Passage, subject: int) -> int | None:
    """The auxiliary that stands before its subject: *are they*, *don't you*."""
    step = -2 if passage.word(subject, -1) in lexicon.NEGATIONS else -1
    if passage.word(subject, step) not in lexicon.AUXILIARIES | CONTRACTIONS:
        return None
    lead = passage.word(subject, step - 1)
    if (
        not lead[:1].isalnum()
        or lead in lexicon.QUESTION_WORDS | lexicon.CONJUNCTIONS | {"so", "neither", "only"}
        or passage.tag(subject, step - 1) == "UH"
    ):
        return subject + step
    last = passage.document.sentences[passage.sentence_of[subject]][1] - 1
    asks = "?" in (passage.word(last), passage.word(last, -1))
    return subject + step if asks and lead not in lexicon.PERSONAL | {"to"} else None


def agree(passage: Passage, subject: int) -> Iterator[Change]:
    """The changes to the verbs of a subject that has become third-person singular."""
    auxiliary = inverted_auxiliary(passage, subject)
    if auxiliary is not None:
        if passage.word(auxiliary) in {*lexicon.SINGULAR_AUXILIARIES, *_SPELT_OUT} - {"'ll"}:
            yield _inflect(passage, auxiliary)
        return
    step = _verb_step(passage, subject)
    if not passage.word(subject, step):
        return
    verb = subject + step
    if _is_present(passage, verb):
        yield _inflect(passage, verb)
    yield from (_inflect(passage, other) for other in _coordinated(passage, verb))


def _verb_step(passage: Passage, subject: int) -> int:
    step = passage.past_adverbs(subject, 1)
    closer = {",": ",", "(": ")", "—": "—"}.get(passage.word(subject, step))
    if closer:
        for ahead in range(step + 1, step + _REACH):
            if passage.word(subject, ahead) == closer:
                return passage.past_adverbs(subject, ahead + 1)
    return step


def _is_present(passage: Passage, verb: int) -> bool:
    """Of the word that follows a subject, which is a verb even where its tag says noun."""
    word, tag = passage.word(verb), passage.tag(verb)
    if word in lexicon.SINGULAR_AUXILIARIES:
        return True
    if word in lexicon.AUXILIARIES | lexicon.PERSONAL | {"be", "ai"} or not word.isalpha():
        return False
    if word in lexicon.PAST_ONLY or (word.endswith("ed") and not word.endswith("eed")):
        return False
    return tag in ("VBP", "VB", "NN") or word == "like"


def _coordinated(passage: Passage, verb: int) -> Iterator[int]:
    """The later verbs of the same subject: *they sing and dance*."""
    # After "can" or "to", a bare verb is an infinitive.
    infinitives = passage.word(verb) in lexicon.MODALS | {"did"} or (
        passage.word(verb) == "do" and passage.word(verb, 1) in lexicon.NEGATIONS
    )
    other_subject = False
    for step in range(1, _REACH):
        word = passage.word(verb, step)
        if word in lexicon.SUBJECTS or word in ("", ";", ":", '"'):
            return
        infinitives |= passage.tag(verb, step) in ("TO", "MD")
        other_subject |= passage.relation(verb, step).startswith("nsubj")
        if word not in lexicon.CONJUNCTIONS and word != ",":
            continue
        ahead = passage.past_adverbs(verb, step + 1)
        tag, other = passage.tag(verb, ahead), verb + ahead
        if not tag or (other_subject and passage.syntax.governors[other] != verb):
            continue
        is_paired = step == 1 and word != "," and not passage.is_tagged
        is_finite = tag == "VBP" or passage.word(other) == "were"
        is_bare = (tag == "VB" or is_paired) and _is_present(passage, verb) and not infinitives
        if (is_finite or is_bare) and _is_present(passage, other):
            yield other


def _inflect(passage: Passage, verb: int) -> Change:
    old, word = passage.document.words[verb], passage.word(verb)
    new = old[0] + "s" if word in _SPELT_OUT else singular_form(word)
    if old.isupper():
        new = new.upper()
    elif old[0].isupper():
        new = new.capitalize()
    return Change(*passage.tokens[verb], new)

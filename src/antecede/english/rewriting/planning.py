"""Decides which mentions are replaced, and gathers the changes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from antecede.core.document import Span
from antecede.core.edits import Change, RewriteOptions
from antecede.core.result import Mention, Result
from antecede.english.rewriting import lexicon, pronouns, verbs
from antecede.english.rewriting.descriptions import find_descriptions
from antecede.english.rewriting.groups import Groups, with_groups
from antecede.english.rewriting.names import Wording
from antecede.english.rewriting.passage import Passage
from antecede.english.rewriting.spelling import fit, is_shouted
from antecede.english.rewriting.writer import Writer
from antecede.english.words import pronoun_of

_FLOATING = ("all", "both", "each")


class _Site(NamedTuple):
    """Tokens that a name may replace."""

    first: int
    stop: int
    entity: int


def plan(result: Result, options: RewriteOptions) -> tuple[Change, ...]:
    """The whole document's changes, in order and without overlaps."""
    result, groups = with_groups(result, options.threshold)
    if not result.entities:
        return ()
    planner = _Planner(result, groups, options)
    changes: list[Change] = []
    for change in sorted(planner.changes(), key=lambda change: (change.start, -change.end)):
        is_free = not changes or changes[-1].end <= change.start
        if is_free and change.new != result.text[change.start : change.end]:
            changes.append(change)
    return tuple(changes)


def _doubtful(result: Result, threshold: float) -> set[Span]:
    """The mentions with a weak link, and those that reach a name only through such a pronoun."""
    doubtful: set[Span] = set()
    for entity in result.entities:
        weak_pronouns = set()
        for mention in entity.mentions:
            span = mention.start, mention.end
            is_weak = mention.confidence is not None and mention.confidence < threshold
            if is_weak or result._antecedents.get(span) in weak_pronouns:
                doubtful.add(span)
                if pronoun_of(mention.text):
                    weak_pronouns.add(span)
    return doubtful


class _Planner:
    def __init__(self, result: Result, groups: Groups, options: RewriteOptions) -> None:
        self._entities = result.entities
        self._options = options
        self._passage = Passage(result.document)
        self._doubtful = _doubtful(result, options.threshold) | set(result.non_referring)
        self._referents: dict[int, int] = {}
        for number, entity in enumerate(result.entities):
            for mention in entity.mentions:
                if (index := self._pronoun_at(mention)) is not None:
                    self._referents.setdefault(index, number)
        self._writer = Writer(result, groups, self._passage, self._referents, options)

    def changes(self) -> Iterator[Change]:
        # For each entity and sentence, the token after which the entity has been named there.
        named = self._namings() if self._options.skip_named else {}
        done = 0
        for site in sorted(self._sites(), key=lambda site: (site.first, -site.stop)):
            key = site.entity, self._passage.sentence_of[site.first]
            if site.first < done or named.get(key, site.stop) <= site.first:
                continue
            is_pronoun = site.stop - site.first == 1
            changes = self._pronoun(site) if is_pronoun else self._description(site)
            if changes:
                done = site.stop
                if self._options.skip_named:
                    named[key] = site.stop
            yield from changes

    def _pronoun_at(self, mention: Mention) -> int | None:
        passage, span = self._passage, self._passage.token_span(mention)
        if not span or (mention.start, mention.end) in self._doubtful:
            return None
        first, stop = span
        is_alone = stop - first == 1 or (stop - first == 2 and passage.word(first, 1) in _FLOATING)
        if not is_alone or passage.word(first) not in lexicon.PERSONAL:
            return None
        if passage.words[first] in ("IT", "US") and not is_shouted(passage, first):
            return None
        is_noun = passage.word(first) == "mine" and mention.kind in ("name", "nominal")
        return None if is_noun else first

    def _sites(self) -> Iterator[_Site]:
        passage, options = self._passage, self._options
        wanted = lexicon.PERSONAL if options.first_and_second_person else lexicon.THIRD
        for index, number in self._referents.items():
            if passage.word(index) in wanted and not pronouns.must_stay(passage, index):
                yield _Site(index, index + 1, number)
        for number, entity in enumerate(self._entities if options.descriptions else ()):
            wording = self._writer.wordings[number]
            if wording and wording.proper:
                for mention, (first, stop) in find_descriptions(passage, entity):
                    if stop - first > 1 and (mention.start, mention.end) not in self._doubtful:
                        yield _Site(first, stop, number)

    def _namings(self) -> dict[tuple[int, int], int]:
        passage = self._passage
        named: dict[tuple[int, int], int] = {}
        for number, entity in enumerate(self._entities):
            wording = self._writer.wordings[number]
            for mention in entity.mentions:
                span = passage.token_span(mention)
                if wording and span and not pronoun_of(mention.text):
                    phrase = passage.phrase(mention, span, entity.type == "person")
                    if phrase.name or phrase.kind == "name" or not wording.proper:
                        key = number, passage.sentence_of[span[0]]
                        named.setdefault(key, (phrase.name or phrase.core)[1])
        return named

    def _pronoun(self, site: _Site) -> list[Change]:
        passage, (index, stop, entity) = self._passage, site
        wording = self._writer.wordings[entity]
        owner = pronouns.is_possessive(passage, index)
        new = self._writer.write(entity, index, owner)
        subject = pronouns.is_subject(passage, index)
        if not new or not wording or self._clashes(index, wording, subject, owner):
            return []
        word = passage.word(index)
        agrees = subject and not wording.plural and word in ("they", "i", "we", "you")
        is_quantified = not subject and pronouns.has_trailing_quantifier(passage, index)
        if wording.bare and not owner and (is_quantified or pronouns.is_partitive(passage, index)):
            new = f"the {new}"
        if is_quantified:
            has_one = new.split()[0] in _FLOATING
            new, stop = new if has_one else f"{passage.word(index, 1)} of {new}", stop + 1
        elif not owner and passage.word(index, 1) in verbs.CONTRACTIONS:
            verb = verbs.spell_out(passage, stop)
            verb = lexicon.SINGULAR_AUXILIARIES.get(verb, verb) if agrees else verb
            new, stop = f"{new} {verb}", stop + 1
        new = fit(new, passage, index, stop)
        start, end = passage.document._char_span(index, stop)
        if passage.text[start - 1 : start].isalnum():  # "Get'em".
            new = f" {new}"
        return [Change(start, end, new), *(verbs.agree(passage, index) if agrees else ())]

    def _clashes(self, index: int, wording: Wording, subject: bool, owner: bool) -> bool:
        """Whether the sentence depends on a number that the name does not have."""
        passage = self._passage
        if wording.tokens and wording.proper and wording.tokens[0] <= index < wording.tokens[1]:
            return True
        if passage.word(index) in lexicon.SINGULAR:
            return subject and wording.plural and not wording.proper
        is_counted = pronouns.is_partitive(passage, index) or passage.word(index, 1) in _FLOATING
        return is_counted and not owner and not wording.plural

    def _description(self, site: _Site) -> list[Change]:
        passage, (first, stop, entity) = self._passage, site
        owner = passage.word(stop - 1, 1) == "'s" or passage.tag(stop - 1, 1) == "POS"
        owner = owner or (passage.word(stop - 1, 1) == "'" and not passage.quotation(first))
        new = self._writer.write(entity, first, owner)
        stop += owner
        start, end = passage.document._char_span(first, stop)
        # "This Agreement" gains nothing from the name "Agreement".
        if not new or f" {new.lower()} " in f" {passage.text[start:end].lower()} ":
            return []
        return [Change(start, end, fit(new, passage, first, stop))]

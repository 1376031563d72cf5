"""A document's words with what is known of their grammar, whatever the result came with."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import replace
from functools import cached_property

from antecede.core.document import Document, Span, Syntax
from antecede.core.result import Mention
from antecede.english.phrases import Phrase, analyse
from antecede.english.quotes import find_quotes
from antecede.english.rewriting import lexicon
from antecede.english.rewriting.guessing import guess_tags
from antecede.english.segment import segment
from antecede.english.turns import find_turns
from antecede.english.words import plain, pronoun_of

_CURLY, _STRAIGHT = re.compile(r"\S’\w"), re.compile(r"\S'\w")
_MOST_ADVERBS = 6


class Passage:
    """Positions are token indices. `word`, `tag` and `relation` look from a token to a neighbour,
    and give "" beyond its sentence."""

    def __init__(self, document: Document) -> None:
        self.document = segment(document)
        self.text = document.text
        self.tokens = self.document.tokens
        self.words = [plain(word) for word in self.document.words]
        self.sentence_of = [
            number
            for number, (first, stop) in enumerate(self.document.sentences)
            for _ in range(first, stop)
        ]
        syntax, size = document._syntax, len(self.words)
        self.is_tagged = syntax is not None and any(tag[:2] in ("NN", "PR") for tag in syntax.tags)
        if syntax is None or not self.is_tagged:
            tags = guess_tags(self.words, {index for index in range(size) if self.opens(index)})
            syntax = Syntax(tags, ["_"] * size, [-1] * size)
        self.syntax = replace(syntax, tags=list(map(_checked_tag, self.words, syntax.tags)))

    def word(self, index: int, step: int = 0) -> str:
        return self.words[index + step].lower() if self._reaches(index, step) else ""

    def tag(self, index: int, step: int = 0) -> str:
        return self.syntax.tags[index + step] if self._reaches(index, step) else ""

    def relation(self, index: int, step: int = 0) -> str:
        return self.syntax.relations[index + step] if self._reaches(index, step) else ""

    def _reaches(self, index: int, step: int) -> bool:
        other = index + step
        return 0 <= other < len(self.words) and self.sentence_of[other] == self.sentence_of[index]

    def past_adverbs(self, index: int, step: int) -> int:
        """The first step from `step` on that does not land on an adverb."""
        for ahead in range(step, step + _MOST_ADVERBS):
            word = self.word(index, ahead)
            if word in ("kind", "sort") and self.word(index, ahead + 1) == "of":
                continue
            if word == "of" and self.word(index, ahead - 1) in ("kind", "sort"):
                continue
            if not (
                self.tag(index, ahead).startswith(("RB", "UH"))
                or word in lexicon.ADVERBS
                or word.endswith(("self", "selves"))
            ):
                return ahead
        return step

    def opens(self, index: int) -> bool:
        """Whether any word in this place could have a capital."""
        before = self.word(index, -1)
        if not before or "\n" in self.text[self.tokens[index - 1][1] : self.tokens[index][0]]:
            return True
        return not (before[-1].isalpha() or before in (",", ";", "&", "/"))

    def token_span(self, mention: Mention) -> Span | None:
        """The mention's tokens, if it is one stretch of whole tokens."""
        first, stop = self.document._token_span(mention.start, mention.end)
        if first >= stop or mention._parts:
            return None
        is_whole = self.document._char_span(first, stop) == (mention.start, mention.end)
        return (first, stop) if is_whole else None

    def head(self, span: Span) -> int:
        """The last word before whatever follows the noun: *owner* in *the owner of the shop*."""
        tags = self.syntax.tags
        head = span[0]
        for index in range(span[0] + 1, span[1]):
            is_glued = "-" in (self.words[index - 1], self.word(index, 1))
            follows_noun = tags[head].startswith(("NN", "PRP")) and tags[head] != "PRP$"
            if not is_glued and (
                self.word(index) in lexicon.PREPOSITIONS
                or tags[index].startswith("W")
                or (follows_noun and tags[index].startswith(("VB", "MD", "DT", "RB", "PRP", "IN")))
                or (follows_noun and self.words[index] in (",", "(", ":", "—", "and", "or"))
                or (follows_noun and self.words[index] == "such")
            ):
                break
            if self.words[index][:1].isalnum():
                head = index
        return head

    def phrase(self, mention: Mention, span: Span, person: bool) -> Phrase:
        if mention._head:
            head = self.document._token_span(*mention._head)[0]
        else:
            head = self.head(span)
            head += self.word(head, 1) == "and" and head + 2 < span[1]
        return analyse(self.words, self.syntax, span, min(max(head, span[0]), span[1] - 1), person)

    def quotation(self, index: int) -> Span | None:
        number = bisect_right(self._quotes, (index, len(self.words))) - 1
        return self._quotes[number] if number >= 0 and index < self._quotes[number][1] else None

    def voice(self, index: int) -> tuple[str | None, Span | None]:
        """Equal for two tokens where *I* means the same."""
        number = bisect_right(self._turns, index, key=lambda turn: turn[0]) - 1
        return self._turns[number][1] if number >= 0 else None, self.quotation(index)

    @cached_property
    def apostrophe(self) -> str:
        return "’" if len(_CURLY.findall(self.text)) > len(_STRAIGHT.findall(self.text)) else "'"

    @cached_property
    def mid_sentence(self) -> frozenset[str]:
        """The words as they are spelt where nothing forces a capital."""
        return frozenset(word for index, word in enumerate(self.words) if not self.opens(index))

    @cached_property
    def _quotes(self) -> list[Span]:
        return find_quotes(self.document)

    @cached_property
    def _turns(self) -> list[tuple[int, str]]:
        return [(turn.first, turn.speaker) for turn in find_turns(self.document)]


def _checked_tag(word: str, tag: str) -> str:
    """Pronouns are a closed class, so a tagger's pronoun that is not among them is a name."""
    is_listed = pronoun_of(word) or word.lower() in lexicon.NAMELESS | {"one"}
    return "NNP" if tag == "PRP" and word.istitle() and not is_listed else tag

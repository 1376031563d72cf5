"""Which of a document's mentions are worth a question, since each costs an encoder pass."""

from __future__ import annotations

from antecede.core.document import Syntax
from antecede.encoding.text import Text, Word
from antecede.english.phrases import Phrase, analyse
from antecede.english.words import DETERMINERS, Pronoun
from antecede.resolvers.proposals import Proposals
from antecede.resolvers.scored import ScoredMention

_DOUBTFUL = 0.3
_DEFINITE = DETERMINERS - {"a", "an"}
_SHORT = 3


class Agenda:
    """A document's mentions and syntax so far."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self.mentions: list[ScoredMention] = []
        self._tags: list[str] = []
        self._relations: list[str] = []
        self._governors: list[int] = []
        self.syntax = Syntax(self._tags, self._relations, self._governors)
        self._nouns: set[str] = set()
        self._names: set[tuple[str, ...]] = set()
        self._last_he_or_she = -1

    def add(self, proposals: Proposals, everything: bool = False) -> list[int]:
        """Take the next window, and give the numbers of its mentions that may have antecedents."""
        syntax = proposals.syntax
        self._tags.extend(syntax.tags)
        self._relations.extend(syntax.relations)
        self._governors.extend(syntax.governors)
        start = len(self.mentions)
        self.mentions.extend(proposals.mentions)
        numbers = range(start, len(self.mentions))
        return [n for n in numbers if (everything or self._weigh(self.mentions[n])) and n]

    def _weigh(self, mention: ScoredMention) -> bool:
        """Whether the mention may refer back. It is remembered for those that follow."""
        words, head = self._text.words, mention.head
        sentence = int(self._text.table[head, Word.SENTENCE])
        span = mention.first, mention.stop
        phrase = analyse(words, self.syntax, span, head, mention.type == "person")
        if phrase.kind == "pronoun":
            if phrase.pronoun in (Pronoun.HE, Pronoun.SHE):
                self._last_he_or_she = sentence
            return phrase.pronoun != Pronoun.THIS or mention.probability > _DOUBTFUL
        name = tuple(words[slice(*phrase.name)]) if phrase.name else ()
        nouns = self._nouns_of(mention, phrase)
        recurs, is_repeat = not nouns.isdisjoint(self._nouns), name in self._names
        self._nouns |= nouns
        if mention.probability <= _DOUBTFUL:
            return False
        if len(name) > 1:
            self._names.add(name)
        if phrase.kind == "name":
            # "Before she left, Maud wrote". The clustering links a repeated long name by itself.
            awaited = self._last_he_or_she == sentence and self._relations[head].startswith("nsubj")
            return awaited or (recurs and not is_repeat)
        opening = words[mention.first].lower()
        is_bare = phrase.core[1] == head + 1 == mention.stop and head - mention.first < _SHORT
        return (recurs and opening not in ("a", "an")) or (opening in _DEFINITE and is_bare)

    def _nouns_of(self, mention: ScoredMention, phrase: Phrase) -> set[str]:
        """The words by which the mention would be known again."""
        words = self._text.words
        if phrase.is_list:
            return {" ".join(words[slice(*phrase.core)]).lower()}
        name = words[slice(*phrase.name)] if phrase.name else []
        return {word.lower() for word in (words[mention.head], *filter(str.istitle, name))} - {
            "the"
        }

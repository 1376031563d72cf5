"""The pipeline's mentions, as the classic methods use them."""

from __future__ import annotations

from antecede.english.concord import Concord, concord
from antecede.english.words import THIRD_PERSON, pronoun_of
from antecede.resolvers.analysis import Analysis
from antecede.resolvers.cast import Cast
from antecede.resolvers.scored import ScoredMention

PRONOUNS_ONLY = "this method links third-person pronouns only"


def new_cast(analysis: Analysis) -> Cast:
    mentions = [
        ScoredMention(m.head, m.first, m.stop, m.span, m.probability, m.type)
        for m in analysis.mentions
    ]
    return Cast(analysis.text, analysis.syntax, mentions, closed=analysis.given)


def concords(analysis: Analysis) -> list[Concord]:
    words, tags = analysis.text.words, analysis.syntax.tags
    return [concord(words, tags, (m.first, m.stop), m.head, m.type) for m in analysis.mentions]


def third_person_pronouns(analysis: Analysis) -> list[int]:
    return [
        number
        for number, mention in enumerate(analysis.mentions)
        if mention.stop - mention.first == 1
        and pronoun_of(analysis.text.words[mention.head]) in THIRD_PERSON
    ]

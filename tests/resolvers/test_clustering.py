"""The steps from scores to entities, on scores made for the purpose."""

import math

import pytest

from antecede import Document, KnownEntity
from antecede.core.document import Syntax
from antecede.core.resolver import Options
from antecede.encoding.text import Text
from antecede.resolvers.results import build_result
from antecede.resolvers.scored import ScoredMention


def resolve(phrases, scores, **options):
    """Each phrase is a sentence and a mention. `scores` maps (mention, antecedent) to a logit."""
    sentences = [[token.split("/") for token in phrase.split()] for phrase in phrases]
    document = Document.from_tokens([[word for word, _ in tokens] for tokens in sentences])
    tags = [tag for tokens in sentences for _, tag in tokens]
    mentions = []
    for number, (first, stop) in enumerate(document.sentences):
        own = sorted(((s, a) for (m, a), s in scores.items() if m == number), reverse=True)
        mention = ScoredMention(stop - 1, first, stop, document._char_span(first, stop), 0.9)
        mention.type = "object" if tags[stop - 1] == "NN" else "person"
        mention.candidates, mention.scores = tuple(a for _, a in own), tuple(s for s, _ in own)
        mentions.append(mention)
    syntax = Syntax(tags, ["dep"] * len(tags), [-1] * len(tags))
    return build_result(Text(document), syntax, mentions, Options(**options), given=False)


def clusters(*arguments, **options):
    return [[m.text for m in e.mentions] for e in resolve(*arguments, **options).entities]


def test_a_link_is_judged_against_the_whole_entity():
    phrases = ["Kim/NNP", "Lee/NNP", "she/PRP", "he/PRP"]
    scores = {(2, 0): 6, (3, 0): 3, (3, 1): 2}
    assert clusters(phrases, scores) == [["Kim", "she"], ["Lee", "he"]]


def test_the_surer_link_wins_even_when_it_comes_later():
    assert clusters(["Kim/NNP", "he/PRP", "she/PRP"], {(1, 0): 1, (2, 0): 5}) == [["Kim", "she"]]


def test_an_entitys_candidates_pool_their_probability():
    phrases = ["Kim/NNP", "Kim/NNP", "Lee/NNP", "she/PRP"]
    (kim,) = resolve(phrases, {(3, 0): 2, (3, 1): 2, (3, 2): 2.3}).entities
    pooled = 2 * math.exp(2)
    assert kim.mentions[-1].confidence == pytest.approx(pooled / (1 + pooled + math.exp(2.3)))


@pytest.mark.parametrize(
    ("one", "other", "joined"),
    [
        ("Ana/NNP Ruiz/NNP", "Ruiz/NNP", True),
        ("Ana/NNP Ruiz/NNP", "Eva/NNP Ruiz/NNP", False),
        ("Mr./NNP Ruiz/NNP", "Miss/NNP Ruiz/NNP", False),
        ("Mr./NNP Ruiz/NNP", "she/PRP", False),
        ("the/DT front/JJ door/NN", "the/DT back/JJ door/NN", False),
        ("the/DT front/JJ door/NN", "the/DT red/JJ door/NN", True),
        ("the/DT door/NN", "they/PRP", False),
        ("Ana/NNP", "they/PRP", True),
    ],
)
def test_what_rules_a_link_out(one, other, joined):
    assert bool(clusters([one, other], {(1, 0): 1})) is joined


def test_a_very_sure_link_joins_a_nickname():
    assert clusters(["Margaret/NNP", "Peggy/NNP"], {(1, 0): 8}) == [["Margaret", "Peggy"]]


def test_known_entities_hold_their_aliases_and_keep_to_their_pronouns():
    phrases = ["Kim/NNP", "Lee/NNP", "the/DT chair/NN", "he/PRP", "they/PRP"]
    scores = {(3, 0): 5, (3, 1): 1, (4, 0): -3}
    known = (KnownEntity("Kim Sato", ["Kim", "the chair"], "they/them"),)
    assert clusters(phrases, scores, known=known) == [["Kim", "the chair", "they"], ["Lee", "he"]]
    assert resolve(phrases, scores, known=known).entities[0].name == "Kim Sato"


@pytest.mark.parametrize(
    ("phrases", "name"),
    [
        (["Spanish/NNP", "Spanish/NNP", "the/DT Spanish/NNP"], "Spanish"),
        (["Ruiz/NNP", "Ana/NNP Ruiz/NNP", "she/PRP"], "Ana Ruiz"),
        (['"/`` owner/NN', "it/PRP"], "owner"),
        (["this/DT door/NN", "the/DT door/NN"], "the door"),
    ],
)
def test_the_entitys_name(phrases, name):
    scores = {(number, number - 1): 5 for number in range(1, len(phrases))}
    assert [entity.name for entity in resolve(phrases, scores).entities] == [name]

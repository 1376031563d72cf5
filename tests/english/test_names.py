import pytest

from antecede.core.document import Syntax
from antecede.english.names import Name, NameIndex
from antecede.english.phrases import analyse


def person(name):
    return Name.parse(name.split(), person=True)


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        ("Ana Ruiz", "Ruiz", True),
        ("Dr. Ruiz", "Ana Ruiz", True),
        ("A. Ruiz", "Ana Ruiz", True),
        ("Ana", "Ruiz", True),
        ("Ben Okri", "Benjamin Okri", True),
        ("Ana Ruiz", "Luis Ruiz", False),
        ("Mr. Ruiz", "Miss Ruiz", False),
        ("Mrs. Ruiz", "Miss Ruiz", False),
        ("Ana", "Okri", False),
        ("Colonel Lee", "Lee Okri", False),
    ],
)
def test_agreement(one, other, agree):
    index = NameIndex(map(person, ["Ana Ruiz", one, other]))
    assert index.agree(person(one), person(other)) is agree
    assert index.agree(person(other), person(one)) is agree


def test_a_shared_surname_is_ambiguous():
    index = NameIndex(map(person, ["Ana Ruiz", "Luis Ruiz", "Ruiz", "Ana"]))
    assert index.is_ambiguous(person("Ruiz"))
    assert not index.is_ambiguous(person("Ana"))


@pytest.mark.parametrize(
    ("tagged", "head", "is_person", "name", "core"),
    [
        ("Ana/NNP Ruiz/NNP 's/POS", 0, True, "Ana Ruiz", "Ana Ruiz"),
        ("Ana/NNP ,/, the/DT mayor/NN", 0, True, "Ana", "Ana"),
        ("his/PRP$ wife/NN ,/, Doris/NNP", 1, True, "Doris", "his wife"),
        ("the/DT young/JJ Mozart/NNP", 2, True, "Mozart", "the young Mozart"),
        ("US/NNP President/NNP Al/NNP Roe/NNP", 1, True, "Al Roe", "US President Al Roe"),
        ("the/DT Bank/NNP of/IN Mali/NNP (/( BM/NNP )/)", 1, False, *["the Bank of Mali"] * 2),
        ("Amy/NNP Berg/NNP of/IN Ohio/NNP", 0, True, "Amy Berg", "Amy Berg of Ohio"),
        ("Dearest/NNP Joan/NNP", 1, True, "Joan", "Dearest Joan"),
        ("Mayor/NNP Al/NNP Roe/NNP", 0, True, "Al Roe", "Mayor Al Roe"),
        ("Prime/NNP Minister/NNP of/IN Mali/NNP", 0, True, *["Prime Minister of Mali"] * 2),
        ("Joan/NNP of/IN Arc/NNP", 0, True, *["Joan of Arc"] * 2),
        ("Acme/NNP ,/, Inc./NNP", 0, False, *["Acme , Inc."] * 2),
        ("the/DT man/NN who/WP met/VBD Ana/NNP", 1, True, None, "the man"),
    ],
)
def test_the_name_and_core_of_a_phrase(tagged, head, is_person, name, core):
    words, tags = zip(*(token.split("/") for token in tagged.split()), strict=True)
    syntax = Syntax(tags, ["dep"] * len(tags), [-1] * len(tags))
    phrase = analyse(words, syntax, (0, len(words)), head, is_person)
    assert (phrase.name and " ".join(words[slice(*phrase.name)])) == name
    assert " ".join(words[slice(*phrase.core)]) == core


def test_rival_titles_make_a_surname_ambiguous():
    index = NameIndex(map(person, ["Mr. Ruiz", "Miss Ruiz", "Ana Ruiz", "Ruiz"]))
    assert index.is_ambiguous(person("Ruiz"))
    assert index.is_ambiguous(person("Mr. Ruiz"))
    assert person("Mrs. Ruiz").clashes(person("Miss Ana Ruiz"))

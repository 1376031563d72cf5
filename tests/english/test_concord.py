import pytest

from antecede.english.concord import Animacy, Concord, Gender, Number, Person, concord


def of(phrase, type=None):
    words, tags = zip(*(token.split("/") for token in phrase.split()), strict=True)
    return concord(words, tags, (0, len(words)), len(words) - 1, type)


HE, SHE, IT, THEY = (of(f"{word}/PRP") for word in ("he", "she", "it", "they"))


@pytest.mark.parametrize(
    ("phrase", "type", "takes"),
    [
        ("the/DT doctor/NN", "person", [HE, SHE]),
        ("my/PRP$ aunt/NN", "person", [SHE]),
        ("Mr./NNP Lee/NNP", "person", [HE]),
        ("the/DT dog/NN", "animal", [HE, SHE, IT]),
        ("the/DT table/NN", "object", [IT]),
        ("the/DT tables/NNS", "object", [THEY]),
        ("Acme/NNP", "organization", [IT, THEY]),
        ("someone/NN", "person", [HE, SHE, THEY]),
        ("I/PRP", "person", []),
        ("blorp/FW", None, [HE, SHE, IT, THEY]),
    ],
)
def test_the_pronouns_that_a_phrase_can_take(phrase, type, takes):
    assert [p for p in (HE, SHE, IT, THEY) if not p.clash(of(phrase, type))] == takes


def test_unknown_is_a_value_of_its_own():
    assert of("blorp/FW") == Concord(Person.THIRD, Number.UNKNOWN, Gender.UNKNOWN, Animacy.UNKNOWN)


def test_a_first_name_is_evidence_and_never_proof():
    mary = of("Mary/NNP Lee/NNP", "person")
    assert (mary.gender, mary.hint) == (Gender.UNKNOWN, Gender.FEMININE)
    assert (HE.clash(mary), HE.doubts(mary), SHE.doubts(mary)) == (None, True, False)


def test_a_title_outweighs_a_first_name_and_a_surname_says_nothing():
    assert of("Mrs/NNP John/NNP Lee/NNP", "person").gender == Gender.FEMININE
    assert not SHE.doubts(of("Kim/NNP Thomas/NNP", "person"))
    assert not SHE.clash(of("Kim/NNP King/NNP", "person"))


def test_a_clash_names_its_cause():
    assert HE.clash(THEY) == "it is plural, not singular"

import pytest
from rewriting_support import build

from antecede import Document, Entity, Mention, Result

ANN = "[Ann]0 came. "
TEAM = "[The team]0 came. "
BOYS = "[The boys]0 came. "


def after(opening, marked, **options):
    """The rewrite of what follows an opening sentence."""
    return build(opening + marked).rewrite(**options).removeprefix(build(opening).text)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("I saw [her]0.", "I saw Ann."),
        ("I saw [her]0 dog.", "I saw Ann's dog."),
        ("I gave [her]0 a dog.", "I gave Ann a dog."),
        ("I gave [her]0<PRP$> the dog.", "I gave Ann the dog."),
        ("I gave [her]0<PRP> flowers.", "I gave Ann flowers."),
        ("I saw [her]0 yesterday.", "I saw Ann yesterday."),
        ("We let [her]0 go.", "We let Ann go."),
        ("I met [her]0<PRP> in-laws.", "I met Ann's in-laws."),
        ("I met [her]0 newly hired aide.", "I met Ann's newly hired aide."),
        ("It was [hers]0.", "It was Ann's."),
        ("I don’t have [her]0 key.", "I don’t have Ann’s key."),
        ("[She]0's stuck in traffic.", "Ann is stuck in traffic."),
        ("[She]0’s running.", "Ann is running."),
        ("[She]0's never been here.", "Ann has never been here."),
        ("[She]0's sold the car.", "Ann has sold the car."),
        ("[She]0's called Annie.", "Ann is called Annie."),
        ("[She]0'd gone home.", "Ann had gone home."),
        ("[She]0'd rather go.", "Ann would rather go."),
        ("[She]0'd better go.", "Ann had better go."),
        ("[She]0'll go.", "Ann will go."),
        ("[She]0 's here .", "Ann is here ."),
        ("WE LOVE [HER]0<PRP$> DOG.", "WE LOVE ANN'S DOG."),
    ],
)
def test_case_and_contractions(marked, expected):
    assert after(ANN, marked) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[They]0 are here.", "The team is here."),
        ("[They]0're here.", "The team is here."),
        ("[They]0've left.", "The team has left."),
        ("[They]0 weren't here.", "The team wasn't here."),
        ("[They]0 don't sing or dance.", "The team doesn't sing or dance."),
        ("[They]0 often try.", "The team often tries."),
        ("[They]0 watch and go.", "The team watches and goes."),
        ("[They]0 sing well and dance<VBP>.", "The team sings well and dances."),
        ("[They]0 want to<TO> sing and dance<VB>.", "The team wants to sing and dance."),
        ("[They]0 left and are away.", "The team left and is away."),
        ("[They]0 sing and we dance<VBP>.", "The team sings and we dance."),
        ("[They]0, of course, have won.", "The team, of course, has won."),
        ("[They]0 can go.", "The team can go."),
        ("[They]0 put<VBD> it down.", "The team put it down."),
        ("[They]0 put<VBP> it down.", "The team puts it down."),
        ("Do [they]0 have time?", "Does the team have time?"),
        ("Why aren't [they]0 here?", "Why isn't the team here?"),
        ("Will [they]0 go?", "Will the team go?"),
    ],
)
def test_verbs_agree_with_a_singular_name(marked, expected):
    assert after(TEAM, marked) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[They]0're here and [they]0 sing.", "The boys are here and the boys sing."),
        ("[Their]0 dog is [theirs]0.", "The boys' dog is the boys'."),
        ("[They]0 all left.", "The boys all left."),
        ("I saw [them]0 all.", "I saw all of the boys."),
        ("I gave [them]0 all the cake.", "I gave the boys all the cake."),
        ("Get ['em]0 out.", "Get the boys out."),
    ],
)
def test_plurals(marked, expected):
    assert after(BOYS, marked) == expected


@pytest.mark.parametrize(
    ("opening", "marked", "expected"),
    [
        ("[A storm]0 came. ", "[It]0 left.", "The storm left."),
        ("[Another storm]0 came. ", "[It]0 left.", "The other storm left."),
        ("[Each party]0 signs. ", "Keep [its]0 copy.", "Keep the party's copy."),
        ("I saw [two hikers]0. ", "[They]0 waved.", "The two hikers waved."),
        ("I met [Ana and Bo, who live here]0. ", "[Their]0 bus left.", "Ana and Bo's bus left."),
        ("I feed [cats and dogs that stray]0. ", "Ask [them]0.", "Ask cats and dogs."),
        ("I met [the cook and that boy]0. ", "Ask [them]0.", "Ask the cook and that boy."),
        (
            "I met [the man who cooks<VBZ> and the boy who cleans<VBZ>]0. ",
            "[They]0 left.",
            "The man who cooks and the boy who cleans left.",
        ),
        ("I met [the man who owns<VBZ> a cat and a dog]0. ", "[He]0 left.", "The man left."),
        ("I saw [two<CD> Germans<NNPS>]0. ", "[They]0 waved.", "The Germans waved."),
        ("I saw [two old Rabbits<NNS>]0. ", "[They]0 hid.", "The two old Rabbits hid."),
        ("[Hosting<NN> Plan<NN>]0. ", "Read [its]0 terms.", "Read Hosting Plan's terms."),
        ("[Buyer<NN>]0: Hello. ", "I saw [him]0.", "I saw Buyer."),
        ("I saw [Three<CD> Rivers<NNPS>]0. ", "I liked [it]0.", "I liked Three Rivers."),
        ("I saw [a lot of people]0. ", "[Their]0 bus left.", "The people's bus left."),
        ("[Users<NNS>]0 came. ", "Ask [them]0.", "Ask users."),
        ("I like [dogs]0. ", "Two of [them]0 bark.", "Two of the dogs bark."),
        ("[French<JJ> cooks]0 came. ", "Ask [them]0.", "Ask French cooks."),
        ("I read [The Times]0. ", "I like [it]0.", "I like The Times."),
        ("[The Red Cross]0 came. ", "I like [it]0.", "I like the Red Cross."),
        ("I like [eBay<NNP>]0. ", "[It]0 is big.", "eBay is big."),
        ("[James]0 came. ", "[His]0 dog left.", "James's dog left."),
        ("[Acme Inc.]0 grew. ", "I like [it]0.", "I like Acme Inc."),
        ("[The\nold mill]0 fell. ", "I like [it]0.", "I like the old mill."),
        ("[Ann and Bo]0 came. ", "[They]0 sing.", "Ann and Bo sing."),
        ("[Bo, a pilot,]0 came. ", "[He]0 sang.", "Bo sang."),
        ("[The owner of the shop]0 came. ", "[His]0 dog left.", "The owner's dog left."),
        ("[Danes from the coast]0 came. ", "[Their]0 dog left.", "Danes' dog left."),
        ("[The Bank of Spain]0 grew. ", "[Its]0 van left.", "The Bank of Spain's van left."),
        ("[The auditors<NN>]0 came. ", "[They]0 sing.", "The auditors sing."),
        ("[Ivan<PRP>]0 came. ", "I saw [him]0.", "I saw Ivan."),
        ("[All the men]0 came. ", "I saw [them]0 all.", "I saw all the men."),
        ("I saw [the the logo]0. ", "[It]0 is red.", "The logo is red."),
        ("I fear [the Lord]0. ", "I hear [Him]0.", "I hear the Lord."),
    ],
)
def test_a_name_is_fitted_to_its_new_place(opening, marked, expected):
    assert after(opening, marked) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("When [he]0 came, [Bo]0 sat.", "When Bo came, Bo sat."),
        ("[Bo]0 rang [[his]0 aunt]1. [She]1 sang.", "Bo rang Bo's aunt. Bo's aunt sang."),
        ("[His aunt]0 came. I saw [her]0.", "His aunt came. I saw his aunt."),
        ("I lost [my keys]0. [They]0 are red.", "I lost my keys. My keys are red."),
        (
            '"I lost [[my]0 keys]1," said [Ann]0. "I have [them]1," said Bo.',
            '"I lost my keys," said Ann. "I have Ann\'s keys," said Bo.',
        ),
        (
            "Ann: I lost [my keys]0.\nBo: I have [them]0.",
            "Ann: I lost my keys.\nBo: I have the keys.",
        ),
        (
            "[A town with [its]0 mill]0 grew. I like [it]0.",
            "A town with the town's mill grew. I like the town.",
        ),
    ],
)
def test_cataphora_and_pronouns_inside_names(marked, expected):
    assert build(marked).rewrite() == expected


def test_names_that_hold_each_other_come_to_an_end():
    result = build("[[Her]1 pilot]0 kissed [[his]0 wife]1. [He]0 left.")
    assert result.rewrite().endswith("His wife's pilot left.")


@pytest.mark.parametrize(
    "marked",
    [
        "[Ann]0 hurt [herself]0.",
        "[She]0 lost [her]0 hat.",
        "I saw [a storm]0. [It]0<PRP:expl> is raining.",
        "They [merged]0 in May. [It]0 was odd.",
        "[Someone]0 lost [their]0 hat.",
        "[No one]0 lost [their]0 hat.",
        "[The pupil]0 lost [his]0 or [her]0 hat, so [he]0/[she]0 left.",
        "[The plan]0 works, doesn't [it]0?",
        "[Bo]0 lives on [his]0 own.",
        "[The queen]0 met [Her]0 Majesty's guard.",
        "[Ann and Bo]0 came. The two of [them]0 sang.",
        "[The team]0 came. [They]0 all agree.",
        "[The desk]0 is run by [IT]0.",
    ],
)
def test_what_is_left_alone(marked):
    result = build(marked)
    assert result.edits() == ()
    assert result.rewrite() == result.text


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("They [merged<VBD>]0. [It]0 was odd.", "merged"),
        ("[He sold the car]0. [It]0 was odd.", "He sold the car"),
        ("[Prices<NNS> are high]0. [It]0 is odd.", "Prices are high"),
        ("Ask [what he did]0. [It]0 was odd.", "what he did"),
    ],
)
def test_a_verb_or_a_clause_is_no_name(marked, name):
    assert build(marked, names={0: name}).edits() == ()


def test_a_person_whose_name_ends_in_s_is_one_person():
    result = build("[Jules]0 came. [They]0 love [their]0 dog.", {0: "Jules"}, {0: "person"})
    assert result.rewrite() == "Jules came. Jules loves Jules's dog."


def test_a_name_that_is_not_in_the_text_is_written_as_given():
    assert build("[He]0 sang.", names={0: "Bo Li"}).rewrite() == "Bo Li sang."


def test_a_mention_that_is_part_of_a_word_is_left():
    entity = Entity((Mention(0, 3, "Ann"), Mention(9, 12, "her")), "Ann")
    assert Result(Document("Ann sat there."), (entity,)).edits() == ()

"""Each of Hobbs's steps, on a tree built for it."""

from antecede import Document
from antecede.english.tree_search import proposals, subjects


def search(*trees):
    """The proposals for the last third-person pronoun."""
    document = Document.from_trees(trees)
    words = document.words
    pronoun = max(n for n, word in enumerate(words) if word in ("he", "him", "his", "it"))
    return [
        (step, " ".join(words[node.first : node.stop]))
        for step, node in proposals(document._trees, len(trees) - 1, pronoun)
    ]


def np(word):
    return f"(NP (NN {word}))"


HE, HIM, IT = (f"(NP (PRP {word}))" for word in ("he", "him", "it"))


def test_step_1_begins_at_the_pronouns_own_phrase_and_never_offers_it():
    assert search(f"(S {HE} (VP (VBD left)))") == []


def test_step_2_stops_at_the_nearest_clause_so_its_subject_is_not_offered():
    inner = f"(S {np('Bo')} (VP (VBD saw) {HIM}))"
    assert search(f"(S {np('Al')} (VP (VBD said) (SBAR {inner})))") == [(7, "Al")]


def test_step_3_offers_only_phrases_with_an_np_or_s_in_between():
    subject = "(NP (NP (NNP Al) (POS 's)) (NN father))"
    fronted = f"(SBAR (IN if) (S {np('Cy')} (VP (VBD came))))"
    assert search(f"(S {fronted} {subject} (VP (VBD saw) {HIM}))") == [(3, "Al 's"), (3, "Cy")]


def test_step_4_takes_the_latest_sentence_first_and_each_level_by_level():
    first = f"(S {np('Al')} (VP (VBD ran)))"
    second = f"(S (NP {np('son')} (PP (IN of) {np('Bo')})) (VP (VBD met) {np('Cy')}))"
    found = search(first, second, f"(S {HE} (VP (VBD left)))")
    assert found == [(4, "son of Bo"), (4, "son"), (4, "Cy"), (4, "Bo"), (4, "Al")]


def test_step_5_climbs_from_a_possessive_to_its_clause():
    tree = f"(S {np('Al')} (VP (VBD fed) (NP (PRP$ his) (NN dog))))"
    assert search(tree) == [(7, "Al")]


def test_step_6_offers_a_phrase_entered_by_a_modifier_but_not_by_its_head():
    dog = "(NP (PRP$ his) (NN dog))"
    assert search(f"(NP {np('man')} (PP (IN with) {dog}))") == [(6, "man with his dog"), (7, "man")]
    assert search(f"(NP {dog} (PP (IN in) {np('town')}))") == []


def test_step_7_offers_all_on_the_left_level_by_level():
    inner = f"(SBAR (S {HE} (VP (VBD won))))"
    tree = f"(S (PP (IN in) {np('May')}) {np('Al')} (VP (VBD told) {np('Bo')} {inner}))"
    assert search(tree) == [(7, "Al"), (7, "May"), (7, "Bo")]


def test_step_8_looks_right_but_not_into_an_np_or_s():
    fronted = f"(SBAR (IN when) (S {HE} (VP (VBD came))))"
    subject = f"(NP {np('son')} (PP (IN of) {np('Bo')}))"
    rest = f"(VP (VBD told) {np('Cy')} (S {np('Di')} (VP (VBD won))))"
    assert search(f"(S {fronted} {subject} {rest})") == [(8, "son of Bo"), (8, "Cy")]


def test_step_9_goes_on_up_and_offers_nothing_twice():
    inner = f"(SBAR (S {np('Bo')} (VP (VBD knew) (SBAR (S {HE} (VP (VBD won)))))))"
    assert search(f"(S {np('Al')} (VP (VBD said) {inner}))") == [(7, "Bo"), (7, "Al")]


def test_the_papers_example_reaches_the_residence_at_step_6():
    """The castle in Camelot remained the residence of the king until 536 when he moved it."""
    clause = f"(SBAR (WHADVP (WRB when)) (S {HE} (VP (VBD moved) {IT})))"
    until = f"(PP (IN until) (NP {np('536')} {clause}))"
    residence = f"(NP {np('residence')} (PP (IN of) {np('king')}) {until})"
    tree = f"(S (NP {np('castle')} (PP (IN in) {np('Camelot')})) (VP (VBD remained) {residence}))"
    steps = [(step, words.split()[0]) for step, words in search(tree)]
    assert steps[:3] == [(6, "536"), (7, "536"), (6, "residence")]


def test_subjects_come_nearest_first_and_skip_a_clause_without_one():
    wash = "(S (VP (TO to) (VP (VB wash) (NP (PRP himself)))))"
    tree = f"(S {np('Al')} (VP (VBD said) (S {np('Bo')} (VP (VBD tried) {wash}))))"
    document = Document.from_trees([tree])
    assert [document.words[n.first] for n in subjects(document._trees[0], 6)] == ["Bo", "Al"]

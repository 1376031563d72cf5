import pytest

from antecede import Document
from antecede.english.heads import head_word, span_head
from antecede.english.roles import Grammar


@pytest.mark.parametrize(
    ("tree", "head"),
    [
        ("(NP (DT the) (NML (NN steel) (NN town)) (NN mayor))", "mayor"),
        ("(NP (NNP Omar) (POS 's))", "Omar"),
        ("(NP (NP (NNP Omar) (POS 's)) (NN bicycle))", "bicycle"),
        ("(NP (NP (NN man)) (PP (IN in) (NP (NN black))))", "man"),
        ("(NP (NP (NNP Ana)) (, ,) (NP (DT the) (NN mayor)))", "Ana"),
        ("(NP (NP (NNP Ana)) (, ,) (NP (NNP Bo)) (CC and) (NP (PRP I)))", "and"),
        ("(NP (NNS cats) (CC or) (NNS dogs))", "or"),
        ("(NP (NN research) (CC and) (NN development) (NNS costs))", "costs"),
        ("(NP (JJ black) (CC and) (JJ white) (NN cat))", "cat"),
        ("(S (NP (PRP I)) (VP (VBD left)) (. .))", "left"),
        ("(NEW (, ,) (FW sic))", "sic"),
    ],
)
def test_heads(tree, head):
    document = Document.from_trees([tree])
    assert document.words[head_word(document._trees[0])] == head


def test_a_span_that_is_no_phrase_has_a_head():
    tree = "(VP (VBD saw) (NP (DT a) (NN man)) (PP (IN in) (NP (NN black))))"
    assert span_head(Document.from_trees([tree])._trees[0], 1, 5) == 2


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (
            "(S (NP (NP (NNP Ana) (POS 's)) (NN aunt)) (VP (VBZ has) (VP (VBN sent) (NP (PRP him))"
            " (NP (PRP$ her) (NN book)) (PP (IN from) (NP (NNP Lima))) (NP-TMP (NN today)))))",
            "Ana nmod:poss aunt possessor|aunt nsubj sent subject|has aux sent other"
            "|him iobj sent object|her nmod:poss book possessor|book obj sent object"
            "|Lima obl sent oblique|today obl:unmarked sent other",
        ),
        (
            "(S (NP (NP (NNP Bo)) (, ,) (NP (NN mayor))) (VP (VBZ is) (NP (DT a) (NN poet))))",
            "Bo nsubj poet subject|mayor appos Bo appositive|is cop poet other"
            "|poet root - predicate",
        ),
        (
            "(S (NP (NP (NNP Ana)) (CC and) (NP (NNP Bo)))"
            " (VP (VP (VBP sing)) (CC but) (VP (VBP frown))))",
            "Ana nsubj sing subject|and cc Ana subject|Bo conj Ana subject|frown conj sing other",
        ),
        ("(SQ (VBD Did) (NP (PRP he)) (VP (VB go)))", "he nsubj go subject|Did aux go other"),
        ("(SINV (VP (VBD said)) (NP (NNP Ana)))", "Ana nsubj said subject"),
    ],
)
def test_relations_and_roles(tree, expected):
    document = Document.from_trees([tree])
    grammar = Grammar(document.words)
    grammar.add(document._trees[0])
    governors = [(*document.words, "-")[governor] for governor in grammar.governors]
    rows = zip(document.words, grammar.relations, governors, grammar.roles, strict=True)
    assert set(expected.split("|")) <= set(map(" ".join, rows))

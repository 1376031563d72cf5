import copy
import pickle
from pathlib import Path

import pytest

import antecede
from antecede import AntecedeError, AntecedeWarning, Document
from antecede.core.tree import DEEPEST
from antecede.english.segment import segment

SAMPLES = Path(__file__).parent.parent / "formats" / "samples"


def outline(document):
    return [
        [(n.label, n.function, n.first, n.stop) for n in tree.walk()] for tree in document._trees
    ]


def nested(depth):
    return "(S (NN a) " * depth + ")" * depth


def test_trees_give_tokens_labels_and_functions():
    document = Document.from_trees(
        [
            "(ROOT (S (NP-SBJ-1 (PRP I)) (VP (VBD left) (NP (-NONE- *T*-1)))))",
            "( (PP-LOC-PRD=2 (-LRB- -LRB-) (RB here)))",
        ],
        ["Ida", None],
        id="a",
    )
    assert (document.text, document.id, document.speakers) == ("I left ( here", "a", ("Ida", None))
    assert outline(document) == [
        [
            ("S", "", 0, 2),
            ("NP", "SBJ", 0, 1),
            ("PRP", "", 0, 1),
            ("VP", "", 1, 2),
            ("VBD", "", 1, 2),
        ],
        [("PP", "LOC-PRD", 2, 4), ("-LRB-", "", 2, 3), ("RB", "", 3, 4)],
    ]


def test_the_deepest_tree_survives_copying():
    document = Document.from_trees([nested(DEEPEST)])
    for twin in (segment(document), pickle.loads(pickle.dumps(document))):
        assert outline(twin) == outline(document)
    assert outline(copy.deepcopy(document)) == outline(document)


@pytest.mark.parametrize(
    ("trees", "message"),
    [
        ("(NN a)", "list of strings"),
        ([["a"]], "list of strings"),
        (["(NN a)", "(S (NN a)"], "Tree 2, character 0: .* never closed"),
        (["(NN a))"], "not open"),
        (["plain words"], "'plain' has no tag"),
        (["(NN a) (NN b)"], "holds 2 trees"),
        (["(NN a)", ""], "String 2 holds 0 trees"),
        ([nested(5000)], "phrases deep"),
    ],
)
def test_bad_trees_are_refused(trees, message):
    with pytest.raises(AntecedeError, match=message):
        Document.from_trees(trees)


def test_readers_keep_trees():
    (treebank,) = antecede.read(SAMPLES / "trees.ptb")
    assert outline(treebank.document)[0][:2] == [("S", "", 0, 3), ("NP", "SBJ", 0, 1)]
    news, _ = antecede.read(SAMPLES / "news.conll")
    assert outline(news.document)[1] == [("NP", "", 5, 7), ("DT", "", 5, 6), ("NN", "", 6, 7)]


def test_a_broken_parse_column_costs_only_the_trees(tmp_path):
    path = tmp_path / "broken.conll"
    text = (SAMPLES / "news.conll").read_text(encoding="utf-8")
    path.write_text(text.replace("(TOP(NP*", "(TOP*"), encoding="utf-8")
    with pytest.warns(AntecedeWarning, match="line 8.* no tree"):
        news, _ = antecede.read(path)
    assert len(news.entities) == 2
    assert not news.document._trees

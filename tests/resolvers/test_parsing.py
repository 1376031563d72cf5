import pickle
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import antecede
from antecede import AntecedeError, Document
from antecede.core.resolver import Job
from antecede.core.tree import DEEPEST, Tree
from antecede.encoding.encoder import Encoder
from antecede.encoding.text import Text
from antecede.evaluation.syntax import tree_scores
from antecede.models.catalogue import model_folder
from antecede.models.manifest import WIDTH, EncoderSpec, Manifest
from antecede.resolvers.parsing.cky import decode
from antecede.resolvers.parsing.parser import Parser
from antecede.resolvers.pipeline import analyse_document

STORY = "Ana Ruiz's brother sold his bicycle to a dealer in Lima. He misses it."


@pytest.fixture(scope="module")
def parser():
    return Parser("syntax", Encoder(EncoderSpec()))


def texts(analysis):
    return [analysis.text.document.text[slice(*found.span)] for found in analysis.mentions]


def decoded(logits, sentences):
    leaves = [Tree("NN", n, n + 1) for n in range(len(logits))]
    return decode(logits, sentences, leaves, lambda first, stop: (["X"], ""))


@pytest.mark.parametrize("seed", range(5))
def test_cky_finds_the_best_tree_of_each_sentence(seed):
    logits = np.random.default_rng(seed).normal(size=(13, 7)).astype(np.float32)

    @cache
    def best(first, stop):
        splits = (best(first, k) + best(k, stop) for k in range(first + 1, stop))
        return max(logits[first, stop - first - 1], 0) + max(splits, default=0)

    for tree in decoded(logits, [(0, 7), (7, 8), (8, 13)]):
        total = sum(
            max(logits[n.first, n.stop - n.first - 1], 0) for n in tree.walk() if n.children
        )
        assert total == pytest.approx(best(tree.first, tree.stop), abs=0.02)
        assert [n.first for n in tree.walk() if not n.children] == [*range(tree.first, tree.stop)]


def test_the_depth_of_a_parse_is_bounded():
    (tree,) = decoded(np.ones((500, 500), dtype=np.float32), [(0, 500)])

    def depth(node):
        return 1 + max(map(depth, node.children)) if node.children else 0

    assert depth(pickle.loads(pickle.dumps(tree))) == DEEPEST


def test_mentions_have_heads_kinds_types_and_roles(parser):
    analysis = analyse_document(Document(STORY), parser, vectors=True)
    assert [
        (text, analysis.text.words[found.head], found.kind, found.role)
        for text, found in zip(texts(analysis), analysis.mentions, strict=True)
    ] == [
        ("Ana Ruiz's", "Ruiz", "name", "possessor"),
        ("Ana Ruiz's brother", "brother", "nominal", "subject"),
        ("his", "his", "pronoun", "possessor"),
        ("his bicycle", "bicycle", "nominal", "object"),
        ("a dealer in Lima", "dealer", "nominal", "oblique"),
        ("Lima", "Lima", "name", "oblique"),
        ("He", "He", "pronoun", "subject"),
        ("it", "it", "pronoun", "object"),
    ]
    assert [analysis.mentions[n].type for n in (0, 3, 5)] == ["person", "object", "place"]
    trees = analysis.text.document._trees
    assert all(found.node in trees[found.tree].walk() for found in analysis.mentions)
    (window,) = parser.encoder.windows(analysis.text)
    wanted = parser.encoder.vectors(window)[[found.head for found in analysis.mentions], -WIDTH:]
    assert np.array_equal(analysis.vectors, wanted.astype(np.float16))


@pytest.mark.parametrize(
    "text",
    [
        "It is important to say why Omar left.",
        "It is sunny.",
        "It is raining, so the farmer stayed in.",
        "It had nearly stopped snowing.",
        "It was cold outside.",
        "It was nearly midnight.",
        "It is five o'clock.",
    ],
)
def test_the_filter_drops_dummy_it(parser, text):
    document = Document(text)
    assert "It" not in texts(analyse_document(document, parser))
    everything = analyse_document(document, parser, mention_filter=False)
    assert (texts(everything)[0], everything.syntax.relations[0]) == ("It", "expl")


@pytest.mark.parametrize(
    "text",
    [
        "Ana tried the soup. It was cold.",
        "Ana read the report. It says Lima rains.",
        "Ana loved the party. It was a night to remember.",
    ],
)
def test_the_filter_keeps_an_it_that_refers(parser, text):
    assert "It" in texts(analyse_document(Document(text), parser))


def test_given_spans_are_the_mentions(parser):
    spans = [(0, 3), (0, 18), (19, 23), (25, 35), (51, 59)]
    analysis = analyse_document(Job.checked(STORY, spans), parser)
    assert analysis.given
    assert [found.span for found in analysis.mentions] == spans
    assert (analysis.mentions[1].role, analysis.mentions[1].node.label) == ("subject", "NP")


def test_the_users_trees_and_tags_overrule_the_parser(parser):
    tree = (
        "(S (NP (PRP She)) (VP (VBD read) (NP (DT the) (NNS title))"
        " (PP (IN of) (NP (DT the) (NN book)))))"
    )
    document = Document.from_trees([tree])
    analysis = analyse_document(document, parser, mention_filter=False)
    assert analysis.text.document._trees == document._trees
    assert analysis.syntax.tags[3] == "NNS"
    assert texts(analysis) == ["She", "the title", "the book"]
    assert "the title of the book" in texts(analyse_document(replace(document, _trees=()), parser))


def test_a_users_tree_may_outrun_the_window(parser):
    document = Document.from_trees(["(S " + "(S (NP (PRP She)) (VP (VBD left))) " * 40 + ")"] * 2)
    analysis = analyse_document(document, parser, window=32, vectors=True)
    assert [found.head for found in analysis.mentions] == [*range(0, 160, 2)]
    windows = parser.encoder.windows(analysis.text, 32)
    vectors = np.concatenate([parser.encoder.vectors(window) for window in windows])
    assert np.array_equal(analysis.vectors, vectors[::2, -WIDTH:].astype(np.float16))


def test_a_parsed_document_is_parsed_again(parser):
    parsed = pickle.loads(pickle.dumps(analyse_document(Document(STORY), parser).text.document))
    assert len(parsed._trees) == 2
    assert set(parsed._trees).isdisjoint(analyse_document(parsed, parser).text.document._trees)


@pytest.mark.parametrize("text", ["", " \n", "it", ".", "🙂 ( \" '", "the cat and " * 200])
def test_any_text_is_covered_by_trees(parser, text):
    analysis = analyse_document(Document(text), parser, mention_filter=False, vectors=True)
    leaves = [n for tree in analysis.text.document._trees for n in tree.walk() if not n.children]
    assert [leaf.first for leaf in leaves] == [*range(len(analysis.text.words))]
    assert list(analysis.syntax.tags) == [leaf.label for leaf in leaves]
    assert analysis.vectors.shape == (len(analysis.mentions), WIDTH)


def test_only_a_parser_for_this_encoder_is_taken(parser, tmp_path):
    with pytest.raises(AntecedeError, match="word-level model, not a parser"):
        Parser("word-level", parser.encoder)
    manifest = Manifest.load(model_folder("syntax"))
    replace(manifest, encoder=EncoderSpec(layers=(2, 4))).save(tmp_path)
    with pytest.raises(AntecedeError, match="another encoder"):
        Parser(tmp_path, parser.encoder)


def test_the_shipped_parser_meets_its_bars(parser, data):
    (gold,) = antecede.read(data / "gum-trees/dev/GUM_news_iodine.ptb")
    scores = tree_scores([(gold.document._trees, parser.trees(Text(gold.document)))])
    assert scores["tagging accuracy"] > 0.96
    assert scores["bracket F1"] > 0.82

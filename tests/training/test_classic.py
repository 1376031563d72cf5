import zlib
from pathlib import Path

import corpus_support
import numpy as np
import pytest

import antecede
from antecede.models.arrays import read_arrays
from antecede.models.catalogue import model_folder
from antecede.models.manifest import Manifest
from antecede.resolvers.classic import linear, perceptron
from antecede.resolvers.classic.facts import gather_facts
from antecede.resolvers.classic.pairs import NEAR, pair_blocks
from antecede.resolvers.parsing.parser import Parser
from antecede.resolvers.pipeline import analyse_document

torch = pytest.importorskip("torch")

from antecede.training.classic.networks import LinearNetwork, PerceptronNetwork  # noqa: E402

run = corpus_support.run
PARTS = {"pump": "P7", "valve": "X2", "belt": "B9", "fan": "K4"}


@pytest.mark.parametrize("name", ["mention-rank", "feedforward"])
def test_the_numpy_scorer_matches_pytorch(resolver, name):
    encoder, folder = resolver._encoder, model_folder(name)
    text = antecede.Document('"I sold my bicycle," Omar told Ana. She liked it. ' * 12)
    analysis = analyse_document(text, Parser("syntax", encoder, "cpu"))
    facts = gather_facts(analysis, Manifest.load(folder).labels, "ontonotes", encoder)
    assert len(facts) > NEAR
    arrays = read_arrays(folder, "weights")
    if name == "feedforward":
        scorer, twin = perceptron.PerceptronScorer(arrays), PerceptronNetwork(768)
    else:
        scorer, twin = linear.LinearScorer(arrays), LinearNetwork()
    twin.load_state_dict({key: torch.tensor(array) for key, array in arrays.items()})
    (pairs,) = pair_blocks(facts)
    ours, theirs = scorer.parts(facts, pairs).sum(axis=-1), twin.eval()(facts, pairs).detach()
    np.testing.assert_allclose(ours[pairs.valid], theirs.numpy()[pairs.valid], atol=2e-3)


def test_the_features_that_stored_models_rely_on_do_not_change(resolver):
    """The user's trees and mentions leave nothing to the parser but the entity types."""
    trees = [
        "(S (NP (NNP Mr.) (NNP Ito)) (VP (VBD sold) (NP (PRP$ his) (NNS goats))) (. .))",
        "(S (NP (PRP He)) (VP (VBD missed) (NP (DT the) (NNS goats))) (. .))",
    ]
    document = antecede.Document.from_trees(trees, speakers=["Ana", "Bo Ito"], genre="news")
    job = antecede.core.resolver.Job(document, ((0, 7), (13, 16), (13, 22), (25, 27), (35, 44)))
    analysis = analyse_document(job, Parser("syntax", resolver._encoder, "cpu"))
    labels = {"words": ["the", "he", "sold"], "genres": ["news"]}
    facts = gather_facts(analysis, labels, "ontonotes", resolver._encoder)
    (pairs,) = pair_blocks(facts)
    indices = [
        *linear.feature_indices(pairs),
        *(pairs.indices(each, perceptron.SIZE) for each in perceptron.TEMPLATES.values()),
        perceptron.mention_indices(facts, pairs.rows),
    ]
    assert zlib.crc32(b"".join(each.tobytes() for each in indices)) == 2242212759


@pytest.mark.parametrize(
    ("arguments", "decision"),
    [
        (["-m", "mention-pair", "--from-scratch"], "pair_threshold"),
        (["-m", "mention-rank", "--learning-rate", "0.1"], "no_antecedent"),
        (["-m", "feedforward", "--from-scratch", "--objective", "pair"], "pair_threshold"),
    ],
)
def test_training_teaches_a_house_rule(run, monkeypatch, arguments, decision):
    records = [
        {
            "sentences": [["The", part, "broke", "."], ["We", "ordered", code, "."]],
            "clusters": [[[0, 1], [6, 6]]],
        }
        for part, code in PARTS.items()
    ]
    Path("gold.jsonl").write_text(corpus_support.lines(*records))
    outcome = run(
        "train", "gold.jsonl", "-o", "mine", "--epochs", "40", "--threads", "1", *arguments
    )
    assert outcome.status == 0, outcome.err
    assert list(Manifest.load(Path("mine")).settings) == [decision]
    (record,) = run("resolve", "-m", "mine", input="The pump broke. We ordered P7.").records
    assert corpus_support.mentions(record) == [["The pump", "P7"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["-m", "hobbs"], "nothing to learn"), (["--objective", "pair"], "one objective only")],
)
def test_what_cannot_be_trained_is_refused(run, arguments, message):
    outcome = run("train", "gold.jsonl", "-o", "mine", *arguments)
    assert outcome.status == 1 and message in outcome.err

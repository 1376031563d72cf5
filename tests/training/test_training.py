import json
import subprocess
import sys
import time

import numpy as np
import pytest

import antecede
from antecede.encoding.encoder import Encoder
from antecede.encoding.mentions import LIKELY_HEAD, Pointers, mention_table
from antecede.encoding.text import Text
from antecede.models.catalogue import model_folder
from antecede.models.manifest import Manifest
from antecede.models.runtime import Graph

torch = pytest.importorskip("torch")

from antecede.training.corpus import Source, read_corpora  # noqa: E402
from antecede.training.export import restore  # noqa: E402
from antecede.training.schedule import Item, plan_epoch  # noqa: E402
from antecede.training.word_level.batch import Batch  # noqa: E402
from antecede.training.word_level.losses import Lesson  # noqa: E402
from antecede.training.word_level.network import WordLevelNetwork  # noqa: E402

SHIPPED = model_folder("word-level")
MANIFEST = Manifest.load(SHIPPED)


@pytest.fixture(scope="module")
def encoder():
    return Encoder(MANIFEST.encoder)


@pytest.fixture
def network():
    network = WordLevelNetwork(MANIFEST.encoder.width, MANIFEST.labels).eval()
    restore(network, SHIPPED)
    return network


@pytest.fixture
def gold(tmp_path):
    """A house rule that no shipped model knows: a part's code is the part."""
    path = tmp_path / "parts.jsonlines"
    records = [
        {
            "doc_key": part,
            "sentences": [["The", part, "broke", "."], ["We", "ordered", code, "today", "."]],
            "clusters": [[[0, 1], [6, 6]]],
        }
        for part, code in zip(
            ["pump", "valve", "belt", "fan", "hose", "seal"],
            ["P7", "X2", "B9", "K4", "Z1", "Q5"],
            strict=True,
        )
    ]
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def command(*arguments):
    return [sys.executable, "-m", "antecede", "train", "--threads", "1", *map(str, arguments)]


@pytest.mark.parametrize("repeats", [1, 25])
def test_the_exported_graphs_match_pytorch(network, encoder, repeats):
    text = Text(antecede.Document('"I sold my bicycle," Omar told Ana. She liked it. ' * repeats))
    (window,) = encoder.windows(text, 512)

    def both(stage, **inputs):
        ours = Graph(SHIPPED / f"{stage}.onnx", "cpu", "").run(**inputs)
        with torch.no_grad():
            return ours, [
                t.numpy() for t in getattr(network, stage)(*map(torch.tensor, inputs.values()))
            ]

    scheme = np.array([0])
    ours, theirs = both("words", vectors=encoder.vectors(window), words=text.table, scheme=scheme)
    states, logits, starts, ends, steps, *_, agreement = ours
    heads = np.flatnonzero(logits > LIKELY_HEAD)
    # This graph's products are in int8.
    assert np.linalg.norm(states - theirs[0]) < 0.04 * np.linalg.norm(states)
    np.testing.assert_allclose(logits, theirs[1], atol=0.4)
    np.testing.assert_allclose(np.exp(starts[heads]), np.exp(theirs[2][heads]), atol=0.1)
    np.testing.assert_allclose(np.exp(ends[heads]), np.exp(theirs[3][heads]), atol=0.1)
    assert (steps == theirs[4]).mean() > 0.95
    for one, other in zip(ours[5:], theirs[5:], strict=True):
        np.testing.assert_allclose(one, other, atol=0.1)
    spans = Pointers(starts, ends).spans(heads)
    ours, theirs = both(
        "mentions",
        states=states,
        spans=spans,
        logits=logits[heads],
        agreement=agreement[heads],
        scheme=scheme,
    )
    np.testing.assert_allclose(ours, theirs, atol=2e-3)
    table = mention_table(text, spans, heads + steps[heads])
    ours, theirs = both(
        "links", anaphors=ours[0][2:], antecedents=ours[1], own=table[2:], table=table
    )
    best = [np.take_along_axis(c, s.argmax(axis=1)[:, None], axis=1) for c, s, _ in (ours, theirs)]
    assert best[0].tolist() == best[1].tolist()
    np.testing.assert_allclose(ours[1].max(axis=1), theirs[1].max(axis=1), atol=5e-3)


def test_adapting_learns_and_a_killed_run_ends_with_the_same_bytes(gold, tmp_path, resolver):
    options = [gold, "--dev", gold, "--epochs", 25, "--learning-rate", 0.001]
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    log = subprocess.run(command(*options, "-o", whole), capture_output=True, text=True, check=True)
    assert "Epoch 25 of 25, loss" in log.stderr
    text = "The gear broke. We ordered T3 today."
    assert not resolver.resolve(text).entities
    (entity,) = antecede.load(whole).resolve(text).entities
    assert [mention.text for mention in entity.mentions] == ["The gear", "T3"]

    with subprocess.Popen(command(*options, "-o", broken)) as run:
        while run.poll() is None and not (broken / "checkpoint.safetensors").exists():
            time.sleep(0.02)
        run.kill()
    with pytest.raises(antecede.AntecedeError, match="no manifest"):
        antecede.load(broken)
    other = subprocess.run(command(*options, "--seed", 5, "-o", broken), capture_output=True)
    assert (other.returncode, b"other data or settings" in other.stderr) == (1, True)
    log = subprocess.run(
        command(*options, "-o", broken), capture_output=True, text=True, check=True
    )
    assert "Epoch 1 of" not in log.stderr
    for graph in whole.glob("*.onnx"):
        assert graph.read_bytes() == (broken / graph.name).read_bytes()


def test_from_scratch_on_every_kind_of_corpus(data, tmp_path):
    gap = tmp_path / "gap.tsv"
    gap.write_text("".join((data / "gap/gap-development.tsv").read_text().splitlines(True)[:9]))
    onto, gum = (data / name / "train/GUM_news_crane.conllu" for name in ("ontogum", "gum"))
    novel = min((data / "litbank/train").iterdir())
    sources = [onto, f"gum={gum}", f"litbank={novel}", gap, "--dev", onto, "--from-scratch"]
    subprocess.run(command(*sources, "--epochs", 8, "-o", tmp_path / "new"), check=True)
    manifest = Manifest.load(tmp_path / "new")
    assert manifest.schemes == ["gum", "litbank", "ontonotes"]
    assert max(manifest.dev_scores.values()) > 0.15


def test_refusals(gold, tmp_path):
    (tmp_path / "plain.txt").write_text("No labels here.")
    for arguments, cause in (
        ([gold, "-o", SHIPPED], "already holds a model"),
        ([tmp_path / "plain.txt", "-o", tmp_path / "new"], "no coreference to learn from"),
    ):
        run = subprocess.run(command(*arguments), capture_output=True, text=True)
        assert (run.returncode, cause in run.stderr) == (1, True)


def lesson(network, encoder, texts):
    batch = Batch([Item(text) for text in texts])
    windows = batch.windows(encoder)
    vectors = np.concatenate([encoder.vectors(window) for window in windows])
    return Lesson(network, batch, windows, torch.from_numpy(vectors))


def test_texts_teach_together_what_they_teach_apart(network, encoder, gold, tmp_path):
    path = tmp_path / "pro_stereotyped.txt.dev"
    path.write_text("1 [The cook] paid the clerk because [she] was grateful.\n")
    corpora = read_corpora([Source(gold, "ontonotes"), Source(path, "ontonotes")])
    texts = [*corpora[0][:3], corpora[1][0]]
    with torch.no_grad():
        together, *apart = (
            lesson(network.eval(), encoder, own).loss(MANIFEST.labels, "gum").item()
            for own in (texts, *([text] for text in texts))
        )
    assert together == pytest.approx(sum(apart), rel=1e-3)


def test_a_corpus_that_labels_one_pronoun_teaches_nothing_of_mentions(network, encoder, tmp_path):
    path = tmp_path / "pro_stereotyped.txt.dev"
    path.write_text("1 [The cook] paid the clerk because [she] was grateful.\n")
    ((text,),) = read_corpora([Source(path, "ontonotes")])
    lesson(network, encoder, [text]).loss(MANIFEST.labels, "gum").backward()
    assert network.links.pair.weight.grad.abs().sum() > 0
    assert network.words.mention.weight.grad is None
    assert network.words.start.project.weight.grad is None


def test_the_plan_follows_from_the_seed(gold):
    corpora = read_corpora([Source(gold, "ontonotes")])
    assert plan_epoch(corpora, 1, 0) == plan_epoch(corpora, 1, 0) != plan_epoch(corpora, 2, 0)

import numpy as np
import pytest
from encoder_support import chains, run, write_parts

import antecede
from antecede.encoding.encoder import Encoder
from antecede.encoding.mentions import mention_table
from antecede.encoding.spans import prune
from antecede.encoding.text import Text
from antecede.models.catalogue import model_folder
from antecede.models.manifest import EncoderSpec, Manifest
from antecede.models.runtime import Graph

torch = pytest.importorskip("torch")

from antecede.training.corpus import Source, read_corpora  # noqa: E402
from antecede.training.export import restore  # noqa: E402
from antecede.training.spans.losses import Lesson  # noqa: E402
from antecede.training.spans.network import SpanRanker  # noqa: E402

pytestmark = pytest.mark.parametrize("method", ["end-to-end", "span"])


@pytest.fixture(scope="module")
def encoder():
    return Encoder(EncoderSpec())


def shipped(method, encoder):
    """The network, its labels, and what it reads."""
    static, labels = method == "end-to-end", Manifest.load(model_folder(method)).labels
    network = SpanRanker(768 if static else encoder.spec.width, labels, static).eval()
    restore(network, model_folder(method))
    return network, labels, lambda t, w: encoder.static(t.words) if static else encoder.vectors(w)


@pytest.mark.parametrize("repeats", [1, 30])
def test_the_exported_graphs_match_pytorch(method, encoder, repeats):
    network, _, embed = shipped(method, encoder)
    text = Text(antecede.Document('"I sold my bicycle," Omar told Ana. She liked it. ' * repeats))
    (window,) = encoder.windows(text, 512)

    def both(stage, **inputs):
        ours = Graph(model_folder(method) / f"{stage}.onnx", "cpu", "").run(**inputs)
        with torch.no_grad():
            theirs = getattr(network, stage)(*map(torch.tensor, inputs.values()))
        return ours, [tensor.numpy() for tensor in theirs]

    ours, theirs = both("words", vectors=embed(text, window), words=text.table)
    for one, other in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(one, other, atol=2e-3, rtol=1e-4)
    embedded, states, logits, attention, *_, agreement = ours
    spans = prune(logits, attention)
    ours, theirs = both(
        "spans",
        embedded=embedded,
        states=states,
        attention=attention,
        agreement=agreement,
        spans=spans,
        logits=logits[spans[:, 1], spans[:, 2] - spans[:, 1]],
    )
    np.testing.assert_allclose(ours, theirs, atol=2e-3)
    table = mention_table(text, spans, spans[:, 0])
    ours, theirs = both(
        "links", anaphors=ours[0][2:], antecedents=ours[1], own=table[2:], table=table
    )
    best = [np.take_along_axis(c, s.argmax(axis=1)[:, None], axis=1) for c, s, _ in (ours, theirs)]
    assert best[0].tolist() == best[1].tolist()
    np.testing.assert_allclose(ours[1].max(axis=1), theirs[1].max(axis=1), atol=5e-3)


def test_adapting_learns_a_house_rule(method, tmp_path):
    gold, text = write_parts(tmp_path / "parts.jsonl"), "The gear broke. We ordered T3 today."
    options = ["--epochs", 15, "--learning-rate", 0.001]
    run("train", gold, "-m", method, *options, "-o", tmp_path / "mine")
    assert not antecede.load(method).resolve(text).entities
    assert chains(antecede.load(tmp_path / "mine").resolve(text)) == [["The gear", "T3"]]


def test_from_scratch_on_a_treebank_in_two_schemes(method, data, tmp_path):
    onto, gum = (data / name / "train/GUM_news_worship.conllu" for name in ("ontogum", "gum"))
    options = ["-m", method, "--from-scratch", "--epochs", 2]
    run("train", onto, f"gum={gum}", *options, "-o", tmp_path / "new")
    manifest = Manifest.load(tmp_path / "new")
    assert (manifest.schemes, "person" in manifest.labels["entity"]) == (["ontonotes"], True)
    assert antecede.load(tmp_path / "new").resolve("Omar left. He ran.").text
    novel = min((data / "litbank/train").iterdir())
    with pytest.raises(antecede.AntecedeError, match="learns one scheme"):
        run("train", onto, f"litbank={novel}", *options, "-o", tmp_path / "mixed")


def test_a_corpus_that_labels_one_pronoun_teaches_nothing_of_mentions(method, encoder, tmp_path):
    path = tmp_path / "pro_stereotyped.txt.dev"
    path.write_text("1 [The cook] paid the clerk because [she] was grateful.\n")
    ((annotated,),) = read_corpora([Source(path, "ontonotes")])
    network, labels, embed = shipped(method, encoder)
    text = Text(annotated.document)
    lesson = Lesson(network, text, list(encoder.windows(text)), embed)
    lesson.loss(annotated, "ontonotes", labels).backward()
    assert network.links.pair.weight.grad.abs().sum() > 0
    assert network.words.scorer.score.weight.grad is None

import json

import numpy as np
import pytest

import antecede
from antecede.encoding.text import Text
from antecede.models import adapted
from antecede.models.graph import GraphBuilder
from antecede.models.manifest import Manifest

torch = pytest.importorskip("torch")

from antecede.training.corpus import Source  # noqa: E402
from antecede.training.course import Settings  # noqa: E402
from antecede.training.recurrent import read_together  # noqa: E402
from antecede.training.run import _course, train  # noqa: E402

BOTH = pytest.mark.parametrize("model", ["fast", "accurate"])


@pytest.fixture
def codes(tmp_path):
    """A house rule that no shipped model knows: a part's code is the part."""
    path = tmp_path / "parts.jsonl"
    with path.open("w") as file:
        for part, code in (("pump", "P7"), ("valve", "X2"), ("belt", "B9"), ("fan", "K4")):
            sentences = [["The", part, "broke", "."], ["We", "ordered", code, "today", "."]]
            print(json.dumps({"sentences": sentences, "clusters": [[[0, 1], [6, 6]]]}), file=file)
    return [Source(path, "ontonotes")]


def mismatch(resolver, codes, threads, width=None):
    """How far the graph's vectors are from those in training, as a share of their spread."""
    course = _course(Settings(codes, [], resolver.name, False, 1, None, 0), threads)
    list(course.start())
    text = Text(antecede.Document('"I sold my unicycle," Omar told Ana. She liked it. ' * 9))
    windows = list(resolver._encoder.windows(text, 64))
    assert len(windows) > 1
    with torch.no_grad():
        theirs = course.vectors(windows).numpy()[:, :width]
    ours = np.concatenate([resolver._vectors(window) for window in windows])[:, :width]
    return np.linalg.norm(ours - theirs) / np.linalg.norm(ours - ours.mean(axis=0))


@pytest.mark.parametrize(("model", "threads"), [("fast", 1), ("accurate", 1), ("accurate", 2)])
def test_the_graphs_match_the_network_that_is_trained(model, threads, codes):
    # Int8 rounding adds up from layer to layer, so only the lowest output is compared.
    assert mismatch(antecede.load(model), codes, threads, width=768) < 0.2


def test_without_rounding_every_layer_of_accurate_matches(codes, tmp_path, monkeypatch):
    def linear(graph, hidden, name):
        product = graph.node("MatMul", hidden, graph.constant(graph.tensor(f"{name}.weight").T))
        return graph.node("Add", product, graph.constant(graph.tensor(f"{name}.bias")))

    resolver = antecede.load("accurate")
    monkeypatch.setattr(GraphBuilder, "linear", linear)
    monkeypatch.setattr(adapted, "_folder", lambda spec: tmp_path / "floats")
    resolver._open()
    assert mismatch(resolver, codes, threads=2) < 0.02


@BOTH
def test_adapting_learns(model, codes, tmp_path):
    text = "The gear broke. We ordered T3 today."
    assert not antecede.load(model).resolve(text).entities
    settings = Settings(codes, [], model, False, 25, 0.001, 0)
    list(train(settings, tmp_path / "mine", command="", device="cpu", threads=1))
    (entity,) = antecede.load(tmp_path / "mine").resolve(text).entities
    assert [mention.text for mention in entity.mentions] == ["The gear", "T3"]


@BOTH
def test_from_scratch_grows_from_the_default_model(model, codes, tmp_path):
    settings = Settings(codes, codes, model, True, 4, None, 0)
    run = train(settings, tmp_path / "new", command="", device="cpu", threads=1)
    losses = [status.loss for status in run if status.scores is not None]
    assert losses[-1] < losses[0]
    manifest = Manifest.load(tmp_path / "new")
    assert (manifest.method, manifest.encoder.bundled) == (model, model == "fast")
    assert (manifest.licence, "litbank" in manifest.schemes) == ("CC BY-SA 4.0", True)


def test_sequences_are_read_together_as_they_are_alone():
    torch.manual_seed(0)
    lstm, sizes = torch.nn.LSTM(6, 4, bidirectional=True), [3, 1, 7]
    rows = torch.randn(sum(sizes), 6)
    alone = torch.cat([lstm(part)[0] for part in torch.split(rows, sizes)])
    assert torch.allclose(read_together(lstm, rows, sizes), alone, atol=1e-5)

import json

import numpy as np
import pytest
from encoder_support import chains, run, write_bert, write_parts

import antecede
from antecede import AntecedeError, Document
from antecede.encoding.windows import Window
from antecede.models.checkpoints import read_tensor, tensor_names
from antecede.models.identify import identify

torch = pytest.importorskip("torch")

from antecede.training.pretraining.masking import mask_spans  # noqa: E402
from antecede.training.pretraining.run import Pretraining, Settings, pretrain  # noqa: E402

TEXT = "The pump broke today. " * 300
SETTINGS = {"words": None, "epochs": 3, "layers": 2, "rate": 0.01, "seed": 0}


@pytest.fixture
def bert(tmp_path, monkeypatch):
    monkeypatch.setenv("ANTECEDE_CACHE", str(tmp_path / "cache"))
    return write_bert(tmp_path / "bert")


def test_whole_words_are_masked_in_spans_whose_edges_stay():
    owners = np.array([-1, *np.repeat(np.arange(200), 2), -1])
    window = Window(0, 200, np.arange(10, 412), owners)
    hidden = []
    for seed in range(30):
        masked = mask_spans(window, 4, np.array([5]), np.random.default_rng(seed))
        places, before, after = masked.places.T
        assert np.unique(owners[places], return_counts=True)[1].tolist() == [2] * 30
        assert not np.isin([*before, *after], places).any()
        assert ((before < places) & (places < after)).all()
        assert (masked.targets == window.ids[places]).all()
        assert (np.delete(masked.ids, places) == np.delete(window.ids, places)).all()
        hidden.extend(masked.ids[places] == 4)
    assert 0.7 < np.mean(hidden) < 0.9


def test_held_out_loss_falls_and_a_span_model_moves_to_the_new_encoder(bert, tmp_path):
    (tmp_path / "text.txt").write_text(TEXT)
    adapted = tmp_path / "adapted"
    options = ["--encoder", bert, "--epochs", 15, "--learning-rate", 0.01]
    run("pretrain", tmp_path / "text.txt", *options, "-o", adapted)
    losses = json.loads((adapted / "config.json").read_text())["span_pretraining"]["held_out_loss"]
    assert all(losses["after"][name] < loss - 0.05 for name, loss in losses["before"].items())
    old, new = bert / "model.safetensors", adapted / "model.safetensors"
    changed = [n for n in tensor_names(3) if (read_tensor(old, n) != read_tensor(new, n)).any()]
    assert {name.split(".")[2] for name in changed} == {"1", "2"}

    gold, first, second = write_parts(tmp_path / "g.jsonl"), tmp_path / "one", tmp_path / "two"
    run(
        "train", gold, "-m", "span", "--from-scratch", "--epochs", 1, "--encoder", bert, "-o", first
    )
    options = ["--encoder", adapted, "--epochs", 15, "--learning-rate", 0.002]
    run("train", gold, "-m", first, *options, "-o", second)
    result = antecede.load(second).resolve("The pump broke. We ordered P7 today.")
    assert chains(result) == [["The pump", "P7"]]


def test_the_written_encoder_computes_what_training_did(bert, tmp_path):
    from antecede.encoding.encoder import Encoder
    from antecede.training.pretraining.folder import write_encoder

    job = Pretraining([Document(TEXT)], Settings(str(bert), **SETTINGS))
    ids = job._held_out[0].ids
    below = torch.from_numpy(job._lower.subword_vectors(ids))
    with torch.no_grad():
        before = job.network.states(below, torch.arange(len(ids))).numpy()
        for name, parameter in job.network.named_parameters():
            if name.endswith(".up"):
                parameter.normal_(std=0.3)
        after = job.network.states(below, torch.arange(len(ids))).numpy()
        write_encoder(tmp_path, job._spec, job._files, job.network.merged(), {})
    written = Encoder(identify(str(tmp_path))[0]).subword_vectors(ids)[:, -32:]
    assert np.abs(written - after).mean() < 0.05 < 0.2 < np.abs(before - after).mean()


def test_a_broken_run_ends_with_the_same_bytes(bert, tmp_path):
    def start(folder, **changes):
        settings = Settings(str(bert), **SETTINGS | changes)
        return pretrain([Document(TEXT)], settings, tmp_path / folder, device="cpu", threads=1)

    list(start("whole"))
    next(s for s in start("broken") if s.scores and s.stage == "Epoch 1 of 3")
    with pytest.raises(AntecedeError, match="other data or settings"):
        list(start("broken", seed=1))
    assert "Epoch 1 of 3" not in {status.stage for status in start("broken")}
    whole, broken = ((tmp_path / f / "model.safetensors").read_bytes() for f in ("whole", "broken"))
    assert whole == broken


def test_refusals(bert, tmp_path):
    text, new = tmp_path / "text.txt", tmp_path / "new"
    text.write_text("Too short.")
    for arguments, cause in (
        (["-o", new], "too little text"),
        (["-o", new, "--layers", 3], "--layers 2 or fewer"),
        (["-o", bert], "is in use"),
    ):
        with pytest.raises(AntecedeError, match=cause):
            run("pretrain", text, "--encoder", bert, *arguments)
    assert not new.exists()

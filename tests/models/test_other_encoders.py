import json
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from encoder_support import chains, run, write_bert, write_parts

import antecede
from antecede import AntecedeError, Document
from antecede.encoding.encoder import Encoder
from antecede.encoding.text import Text
from antecede.models import cache
from antecede.models.catalogue import model_folder
from antecede.models.identify import identify
from antecede.models.manifest import EncoderSpec, Manifest

TEXT = "The pump broke. We ordered P7 today."
LEARN = ["-m", "span", "--from-scratch", "--epochs", 12]


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ANTECEDE_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("ANTECEDE_ENCODER", raising=False)
    return tmp_path / "cache"


@pytest.mark.parametrize(
    ("name", "hidden", "layers"),
    [
        ("google-bert/bert-base-cased", 768, (6, 12)),
        ("sentence-transformers/all-MiniLM-L6-v2", 384, (3, 6)),
    ],
)
def test_subwords_and_vectors_match_transformers(name, hidden, layers):
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")
    spec, _ = identify(name)
    assert (spec.architecture.hidden, spec.layers, len(spec.revision)) == (hidden, layers, 40)
    encoder = Encoder(spec)
    text = "The ferry left Galway at six, and Halima watched it disappear from the pier. " * 2
    (window,) = encoder.windows(Text(Document(text)))
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    assert window.ids.tolist() == tokenizer(text)["input_ids"]
    with torch.no_grad():
        model = transformers.AutoModel.from_pretrained(name)
        states = model(torch.tensor(window.ids)[None], output_hidden_states=True).hidden_states
    subwords = torch.cat([states[layer][0] for layer in layers], dim=1).numpy()
    theirs = np.stack([subwords[window.owners == n].mean(axis=0) for n in range(window.stop)])
    ours = encoder.vectors(window)
    cosines = (ours * theirs).sum(1) / np.linalg.norm(ours, axis=1) / np.linalg.norm(theirs, axis=1)
    assert np.median(cosines) > 0.985
    assert cosines.min() > 0.85


def test_a_model_trained_on_bert_runs_without_pytorch(tmp_path):
    pytest.importorskip("torch")
    name, gold = "google-bert/bert-base-cased", write_parts(tmp_path / "parts.jsonl")
    run("train", gold, *LEARN, "--encoder", name, "-o", tmp_path / "mine")
    assert Manifest.load(tmp_path / "mine").encoder.repository == name
    script = (
        "import sys; sys.modules['torch'] = None; import antecede\n"
        "(entity,) = antecede.load(sys.argv[1]).resolve(sys.argv[2]).entities\n"
        "print([mention.text for mention in entity.mentions])"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path / "mine", TEXT])
    assert printed.strip() == b"['The pump', 'P7']"


def test_an_make_ready_is_found_again_or_asked_for(own_cache, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    bert, mine = write_bert(tmp_path / "bert"), tmp_path / "mine"
    gold = write_parts(tmp_path / "parts.jsonl")
    with pytest.raises(AntecedeError, match="Add --from-scratch"):
        run("train", gold, "-m", "span", "--encoder", bert, "-o", mine)
    run("train", gold, *LEARN, "--encoder", bert, "-o", mine)
    shutil.rmtree(own_cache)
    monkeypatch.setenv("ANTECEDE_ENCODER", str(write_bert(tmp_path / "other", seed=1)))
    assert chains(antecede.load(mine).resolve(TEXT)) == [["The pump", "P7"]]

    shutil.rmtree(own_cache)
    moved = bert.rename(tmp_path / "moved")
    with pytest.raises(AntecedeError, match=r"no longer in .*bert, nor .*other.*--encoder"):
        antecede.load(mine)
    assert chains(antecede.load(mine, encoder=moved).resolve(TEXT)) == [["The pump", "P7"]]


def test_every_word_gets_a_vector_within_the_encoders_positions(own_cache, tmp_path):
    encoder = Encoder(identify(str(write_bert(tmp_path / "bert")))[0])
    words = ["The", "\u200b", "😀", "[SEP]", "x" * 300, *["pump"] * 100]
    windows = list(encoder.windows(Text(Document.from_tokens([words])), 512))
    assert max(len(window.ids) for window in windows) == 64
    assert all(window.ids.tolist().count(3) == 1 for window in windows)
    assert np.concatenate([encoder.vectors(window) for window in windows]).shape == (105, 64)


def test_a_bare_vocabulary_is_cased_as_its_publisher_meant():
    from antecede.models.checkpoints import read_tokenizer

    for name in ("google-bert/bert-base-cased", "sentence-transformers/all-MiniLM-L6-v2"):
        ours, theirs = (
            read_tokenizer(cache.fetch(name, file, None)) for file in ("vocab.txt", cache.TOKENIZER)
        )
        theirs.no_padding()
        ids = [t.encode("Zoë's NASA trip", add_special_tokens=False).ids for t in (ours, theirs)]
        assert ids[0] == ids[1]


def test_the_conversion_in_the_message_makes_a_pickled_encoder_usable(tmp_path, monkeypatch):
    torch = pytest.importorskip("torch")
    from safetensors.torch import load_file

    bert = write_bert(tmp_path / "bert")
    torch.save(load_file(bert / cache.WEIGHTS), bert / "pytorch_model.bin")
    (bert / cache.WEIGHTS).unlink()
    with pytest.raises(AntecedeError, match="never loads") as refusal:
        identify(str(bert))
    monkeypatch.chdir(bert)
    exec(str(refusal.value).partition("python -c ")[2].strip('"'), {})
    assert identify(str(bert))[0].architecture.hidden == 32


@pytest.mark.parametrize(
    ("config", "damaged", "cause"),
    [
        ({"model_type": "gpt2"}, None, "model_type 'gpt2'"),
        ({"hidden_act": "relu"}, None, "hidden_act 'relu'"),
        ({"num_hidden_layers": 4}, None, "no tensor encoder.layer.3"),
        ({"num_attention_heads": 5}, None, "not of one encoder"),
        ({}, "config.json", "no encoder's config"),
        ({}, "model.safetensors", "Cannot open"),
        ({}, "vocab.txt", r"no \[CLS\]"),
    ],
)
def test_what_is_no_bert_is_refused(tmp_path, config, damaged, cause):
    bert = write_bert(tmp_path / "bert", **config)
    if damaged:
        (bert / damaged).write_text("cut sh")
    with pytest.raises(AntecedeError, match=cause):
        identify(str(bert))


def test_a_wrong_folder_is_named(tmp_path, resolver):
    with pytest.raises(AntecedeError, match="no encoder folder"):
        identify(str(tmp_path / "nowhere"))
    with pytest.raises(AntecedeError, match=r"has no config\.json"):
        identify(str(tmp_path))
    with pytest.warns(antecede.AntecedeWarning, match="is not used"):
        antecede.load(encoder=write_bert(tmp_path / "bert"))


def test_roberta_base_keeps_its_key_and_its_manifest(tmp_path):
    base = EncoderSpec()
    assert base.key == "5bde1d28afb3-6-layers-int8-1" != replace(base, tokenizer_sha256="0").key
    assert identify("roberta-base") == (base, None)
    folder = cache.encoder_files(base)[0].parent
    assert identify(str(folder)) == (base, folder)
    shipped = model_folder("word-level")
    Manifest.load(shipped).save(tmp_path)
    old, new = (json.loads((each / "manifest.json").read_text()) for each in (shipped, tmp_path))
    assert old["encoder"] == new["encoder"]

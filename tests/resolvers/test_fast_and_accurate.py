import os
import pickle
import shutil
import subprocess
import sys

import pytest

import antecede
from antecede.models.arrays import read_arrays, write_arrays
from antecede.models.catalogue import model_folder

TEXT = "Omar repaired his bicycle. He sold it in May."
CHAINS = [["Omar", "his", "He"], ["his bicycle", "it"]]


@pytest.fixture(scope="module", params=["fast", "accurate"])
def model(request):
    return antecede.load(request.param, threads=2)


def chains(result):
    return [[mention.text for mention in entity.mentions] for entity in result.entities]


def test_it_resolves_explains_and_pickles(model):
    result = model.resolve(TEXT)
    assert chains(result) == CHAINS
    assert result.explain((35, 37)).chosen.text == "his bicycle"
    assert pickle.loads(pickle.dumps(model)).resolve(TEXT) == result


def test_a_result_does_not_depend_on_its_batch_or_the_threads(model):
    texts = ["", TEXT * 60, "?", "Zoë 😀 " + "x" * 900 + " and her \u200b dog", TEXT]
    alone = antecede.load(model.name, threads=1)
    assert list(model.pipe(texts)) == [alone.resolve(text) for text in texts]


def test_fast_needs_no_download_and_the_others_point_to_it(tmp_path):
    empty = {"ANTECEDE_CACHE": str(tmp_path), "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    hidden = ("ANTECEDE_ENCODER", "HF_HUB_CACHE")
    environment = {name: value for name, value in os.environ.items() if name not in hidden} | empty

    def run(*arguments):
        command = [sys.executable, "-m", "antecede", *arguments]
        return subprocess.run(command, input=TEXT, env=environment, capture_output=True, text=True)

    assert run("rewrite", "-m", "fast", "--to", "text").stdout.startswith("Omar repaired Omar's")
    assert "ready to work offline" in run("models", "download", "fast").stderr
    assert not list(tmp_path.iterdir())
    for name in ("word-level", "accurate"):
        refused = run("resolve", "-m", name)
        assert (refused.returncode, "-m fast" in " ".join(refused.stderr.split())) == (1, True)


def test_fast_is_small():
    assert sum(file.stat().st_size for file in model_folder("fast").iterdir()) <= 30e6


def test_relations_need_the_base_encoder():
    text = "It is raining. We entered the house. The door was open."
    ours, default = (
        antecede.load(name).resolve(text, relations=True) for name in ("accurate", "word-level")
    )
    assert ours.non_referring == default.non_referring == ((0, 2),)
    with pytest.raises(antecede.AntecedeError, match="Use word-level"):
        antecede.load("fast").resolve(TEXT, relations=True)


@pytest.mark.parametrize(
    ("name", "lost"),
    [("fast", "encoder.onnx"), ("fast", "tokenizer.json"), ("accurate", "updates.safetensors")],
)
def test_a_folder_that_lacks_a_file(name, lost, tmp_path):
    folder = shutil.copytree(model_folder(name), tmp_path / name)
    (folder / lost).unlink()
    with pytest.raises(antecede.AntecedeError, match="Copy or train the model again"):
        antecede.load(folder)


def test_updates_of_other_layers_are_refused(tmp_path):
    folder = shutil.copytree(model_folder("accurate"), tmp_path / "mine")
    write_arrays(read_arrays(model_folder("choose"), "updates"), folder, "updates")
    with pytest.raises(antecede.AntecedeError, match="not those of its method"):
        antecede.load(folder)

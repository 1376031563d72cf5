import json
import shutil
import subprocess
import sys

import pytest

import antecede
from antecede.models.catalogue import model_folder


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(model_folder("word-level"), tmp_path / "mine")


def test_a_copied_folder_gives_the_same_result(folder, resolver):
    text = "Omar repaired his bicycle."
    assert antecede.load(folder).resolve(text) == resolver.resolve(text)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": 99}, "Upgrade antecede"),
        ({"method": "other"}, "unknown method"),
        ({"encoder": 3}, "no model manifest"),
    ],
)
def test_a_bad_manifest_is_named(folder, change, cause):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(antecede.AntecedeError, match=cause):
        antecede.load(folder)


def test_missing_pieces_are_named(folder):
    (folder / "links.onnx").write_bytes(b"cut sh")
    with pytest.raises(antecede.AntecedeError, match=r"links\.onnx"):
        antecede.load(folder)
    with pytest.raises(antecede.AntecedeError, match="has no manifest"):
        antecede.load(folder.parent)
    with pytest.raises(antecede.AntecedeError, match="Use word-level"):
        antecede.load("word-levle")


def test_models_lists_size_licence_and_scores():
    listing = subprocess.check_output([sys.executable, "-m", "antecede", "models"], text=True)
    assert all(fact in listing for fact in ("word-level", " MB", "CC BY-SA 4.0", "CoNLL F1"))


def test_import_loads_no_model_and_sets_up_no_logging():
    script = (
        "import antecede, logging, sys\n"
        "print([*{'onnxruntime', 'spacy', 'torch'} & set(sys.modules), *logging.root.handlers])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"

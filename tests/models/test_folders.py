import json
import shutil
import subprocess
import sys

import numpy as np
import onnx
import pytest

import antecede
from antecede.encoding.encoder import Encoder
from antecede.encoding.mentions import mention_table
from antecede.encoding.text import Text
from antecede.models.catalogue import model_folder
from antecede.models.manifest import EncoderSpec


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(model_folder("word-level"), tmp_path / "mine")


def test_a_copied_folder_gives_the_same_result(folder, resolver):
    text = "Omar repaired his bicycle."
    assert antecede.load(folder).resolve(text) == resolver.resolve(text)


def test_a_folder_without_settings_or_parts_still_resolves_and_explains(folder):
    """As the first release wrote them."""
    record = json.loads((folder / "manifest.json").read_text())
    del record["settings"]
    (folder / "manifest.json").write_text(json.dumps(record))
    links = onnx.load(folder / "links.onnx")
    del links.graph.output[2:]
    onnx.save(links, folder / "links.onnx")
    chosen = antecede.load(folder).resolve("Omar repaired his bicycle.").explain((14, 17)).chosen
    assert (chosen.text, chosen.parts) == ("Omar", {"network": chosen.score})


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


def test_the_inputs_that_stored_models_rely_on_stay_as_they_are():
    text = Text(antecede.Document('Ida: "The CRA\'s boats," I said.\nKarl: She waited'))
    (window,) = Encoder(EncoderSpec()).windows(text)
    (mention,) = mention_table(text, np.array([[6, 3, 6]]), np.array([0]))
    assert (
        written(window.ids)
        == "0 10367 102 35 22 133 31461 18 8934 6 113 38 26 4 50118 43397 35 264 9010 2"
    )
    assert ["".join(map(str, column)) for column in text.table.T] == [
        "0000000000001111",
        "1111111111112222",
        "1111111111112222",
        "0011111110000000",
        "0000000001000050",
        "1441240441041410",
        "7999933999999994",
    ]
    assert written(mention[:10]) == "6 3 6 0 0 1 1 1 0 0"
    assert written(mention[10:]) == "2380204295 201491295 0 2380204295 2456610514 0 0 0 0"


def written(numbers):
    return " ".join(map(str, numbers))

import json
import subprocess
import sys

import numpy as np
import pytest

import antecede
from antecede.encoding.relations import Roster
from antecede.encoding.text import Text
from antecede.models.catalogue import model_folder
from antecede.models.runtime import Graph

torch = pytest.importorskip("torch")

from antecede.training.corpus import Source  # noqa: E402
from antecede.training.export import restore  # noqa: E402
from antecede.training.relations.corpus import read_corpora  # noqa: E402
from antecede.training.relations.network import RelationsNetwork  # noqa: E402

SHIPPED = model_folder("relations")


def test_the_exported_graphs_match_pytorch(resolver):
    network = RelationsNetwork().eval()
    restore(network, SHIPPED)

    def both(stage, **inputs):
        ours = Graph(SHIPPED / f"{stage}.onnx", "cpu", "").run(**inputs)
        with torch.no_grad():
            theirs = getattr(network, stage)(*map(torch.tensor, inputs.values()))
        for one, other in zip(ours, theirs, strict=True):
            np.testing.assert_allclose(one, other, atol=2e-3, rtol=1e-4)
        return ours

    text = Text(antecede.Document("Ana met Bo, the mayor. They saw that it rained. " * 3))
    (window,) = resolver._encoder.windows(text)
    states, *_ = both("words", vectors=resolver._encoder.vectors(window), words=text.table)
    heads = range(0, len(states), 2)
    roster = Roster(text, [(head, head, head) for head in heads], [head % 7 for head in heads])
    anaphors = np.arange(len(roster))
    pairs = {"beside": roster.neighbours(anaphors), "across": next(roster.recent([anaphors]))}
    for stage, each in pairs.items():
        both(stage, mentions=states[roster.words].reshape(len(roster), -1), **vars(each))


def order(part, name):
    """A house rule that the shipped head does not know: a supplier depends on the part."""
    text = f"The {part} broke. {name} came."
    spans = [0, 4 + len(part)], [text.index(name), text.index(name) + len(name)]
    return {
        "text": text,
        "entities": [{"mentions": [{"start": start, "end": end}]} for start, end in spans],
        "links": [{"mention": spans[1], "antecedents": [spans[0]], "relation": "bridging"}],
    }


def test_adapting_through_the_command_line(resolver, tmp_path):
    gold, folder = tmp_path / "gold.jsonl", tmp_path / "own"
    records = map(order, ["pump", "valve", "belt", "fan"], ["Ivan", "Mia", "Tom", "Rosa"])
    gold.write_text("".join(json.dumps(record) + "\n" for record in records))
    arguments = [gold, "--dev", gold, "--epochs", 8, "--learning-rate", 0.002, "-o", folder]
    command = [sys.executable, "-m", "antecede", "train", "-m", "relations", "--threads", "1"]
    log = subprocess.run([*command, *map(str, arguments)], capture_output=True, text=True)
    assert "bridging F1 100.0" in log.stderr
    text = "The hose broke. Omar came."
    assert not resolver.resolve(text, relations=True).links
    (link,) = antecede.load(relation_model=folder).resolve(text, relations=True).links
    assert (link.mention, link.antecedents, link.relation) == ((16, 20), ((0, 8),), "bridging")


def test_a_source_without_relations_is_refused(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps(order("pump", "Ivan") | {"links": []}))
    with pytest.raises(antecede.AntecedeError, match="no relations to learn from"):
        read_corpora([Source(tmp_path / "a.jsonl", "gum")])


def test_the_later_of_two_releases_of_a_text_teaches_bridging(data):
    files = "gum/train/GUM_voyage_york.conllu", "gum-bridging/train/GUM_voyage_york.tsv"
    ((text,),) = read_corpora([Source(data / file, "gum") for file in files])
    assert ["bridging" in layer.teaches for layer in text.layers] == [False, True]
    assert "predication" in text.layers[0].teaches

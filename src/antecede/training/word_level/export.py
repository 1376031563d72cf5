"""Writes the word-level network as its three graphs."""

from __future__ import annotations

from pathlib import Path

import torch

from antecede.encoding.mentions import COLUMNS
from antecede.encoding.text import Word
from antecede.training.export import write_graph
from antecede.training.int8 import run_in_int8
from antecede.training.word_level.network import WordLevelNetwork
from antecede.training.word_level.targets import AGREEMENTS


def export(network: WordLevelNetwork, folder: Path) -> None:
    """`network` must be on the CPU."""
    network.eval()
    scheme = torch.tensor([0])
    vectors = torch.zeros(7, len(network.words.mean))
    words = torch.zeros(7, len(Word), dtype=torch.long)
    write_graph(
        network.words,
        {"vectors": vectors, "words": words, "scheme": scheme},
        [
            "states",
            "logits",
            "starts",
            "ends",
            "governors",
            *(f"{n}_chances" for n in network.words.taggers),
        ],
        folder / "words.onnx",
    )
    run_in_int8(folder / "words.onnx")
    states, logits, *_ = network.words(vectors, words, scheme)
    spans = torch.zeros(5, 3, dtype=torch.long)
    inputs = {
        "states": states,
        "spans": spans,
        "logits": logits[:5],
        "agreement": torch.zeros(5, len(AGREEMENTS)),
        "scheme": scheme,
    }
    write_graph(network.mentions, inputs, ["anaphors", "antecedents"], folder / "mentions.onnx")
    anaphors, antecedents = network.mentions(*inputs.values())
    table = torch.zeros(5, COLUMNS, dtype=torch.long)
    write_graph(
        network.links,
        {"anaphors": anaphors[2:], "antecedents": antecedents, "own": table[2:], "table": table},
        ["chosen", "scores", "parts"],
        folder / "links.onnx",
    )

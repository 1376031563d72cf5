"""Writes a span ranker as its three graphs."""

from __future__ import annotations

from pathlib import Path

import torch

from antecede.encoding.mentions import COLUMNS
from antecede.encoding.text import Word
from antecede.training.export import write_graph
from antecede.training.spans.network import SpanRanker

_WORD_OUTPUTS = ["embedded", "states", "logits", "attention", "governors"]


def export(network: SpanRanker, folder: Path) -> None:
    """`network` must be on the CPU, and out of training."""
    window = {
        "vectors": torch.zeros(7, len(network.words.mean)),
        "words": torch.zeros(7, len(Word), dtype=torch.long),
    }
    names = [*_WORD_OUTPUTS, *network.words.taggers]
    write_graph(network.words, window, names, folder / "words.onnx")
    read = dict(zip(names, network.words(*window.values()), strict=True))
    spans = {name: read[name] for name in ("embedded", "states", "attention", "agreement")}
    spans |= {"spans": torch.zeros(5, 3, dtype=torch.long), "logits": torch.zeros(5)}
    write_graph(network.spans, spans, ["anaphors", "antecedents"], folder / "spans.onnx")
    anaphors, antecedents = network.spans(*spans.values())
    table = torch.zeros(5, COLUMNS, dtype=torch.long)
    pairs = {"anaphors": anaphors[2:], "antecedents": antecedents, "own": table[2:], "table": table}
    write_graph(network.links, pairs, ["chosen", "scores", "parts"], folder / "links.onnx")

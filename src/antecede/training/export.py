"""Writes the network as three ONNX graphs with half-precision weights, and reads them back."""

from __future__ import annotations

import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from antecede.encoding.mentions import COLUMNS
from antecede.encoding.text import Word
from antecede.training.targets import AGREEMENTS
from antecede.training.word_level import WordLevelNetwork


def export(network: WordLevelNetwork, folder: Path) -> None:
    """`network` must be on the CPU."""
    network.eval()
    scheme = torch.tensor([0])
    vectors = torch.zeros(7, len(network.words.mean))
    words = torch.zeros(7, len(Word), dtype=torch.long)
    _write(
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
    states, logits, *_ = network.words(vectors, words, scheme)
    spans = torch.zeros(5, 3, dtype=torch.long)
    inputs = {
        "states": states,
        "spans": spans,
        "logits": logits[:5],
        "agreement": torch.zeros(5, len(AGREEMENTS)),
        "scheme": scheme,
    }
    _write(network.mentions, inputs, ["anaphors", "antecedents"], folder / "mentions.onnx")
    anaphors, antecedents = network.mentions(*inputs.values())
    table = torch.zeros(5, COLUMNS, dtype=torch.long)
    _write(
        network.links,
        {"anaphors": anaphors[2:], "antecedents": antecedents, "own": table[2:], "table": table},
        ["chosen", "scores"],
        folder / "links.onnx",
    )


def restore(network: WordLevelNetwork, folder: Path) -> None:
    """Give `network` the weights of an exported one."""
    for name, stage in network.named_children():
        stored = onnx.load(folder / f"{name}.onnx").graph.initializer
        stage.load_state_dict(
            {t.name.removesuffix(".half"): torch.tensor(numpy_helper.to_array(t)) for t in stored},
            strict=False,
        )


def _write(stage: nn.Module, inputs: dict[str, Tensor], outputs: list[str], path: Path) -> None:
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        # The tracing exporter warns of its age, but the newer one fixes an LSTM's length.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            stage,
            tuple(tensor.detach() for tensor in inputs.values()),
            buffer,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={n: {0: f"{n}_rows"} for n in [*inputs, *outputs] if n != "scheme"},
            opset_version=17,
            dynamo=False,
            # These two keep each weight whole and under its own name, for `restore`.
            do_constant_folding=False,
            keep_initializers_as_inputs=True,
        )
    model = onnx.load_from_string(buffer.getvalue())
    graph = model.graph
    del graph.input[len(inputs) :]
    for weight in graph.initializer:
        if weight.data_type == TensorProto.FLOAT:
            name, half = weight.name, f"{weight.name}.half"
            values = numpy_helper.to_array(weight).astype(np.float16)
            weight.CopyFrom(numpy_helper.from_array(values, half))
            graph.node.insert(0, helper.make_node("Cast", [half], [name], to=TensorProto.FLOAT))
    for node in graph.node:
        node.ClearField("doc_string")
    path.write_bytes(model.SerializeToString())

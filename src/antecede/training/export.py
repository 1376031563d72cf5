"""Writes a network's stages as ONNX graphs with half-precision weights, and reads them back."""

from __future__ import annotations

import io
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn


def restore(network: nn.Module, folder: Path) -> None:
    """Give `network` the weights of an exported one, which has a graph for each child."""
    for name, stage in network.named_children():
        stored = onnx.load(folder / f"{name}.onnx").graph.initializer
        stage.load_state_dict(
            {t.name.removesuffix(".half"): torch.tensor(numpy_helper.to_array(t)) for t in stored},
            strict=False,
        )


def write_graph(
    stage: nn.Module,
    inputs: dict[str, Tensor],
    outputs: list[str],
    path: Path,
    axes: Mapping[str, Sequence[int]] | None = None,
) -> None:
    """`axes` gives the axes of an input or output whose length varies, if not just the first."""
    varying = {
        name: {axis: f"{name}_{axis}" for axis in (axes or {}).get(name, [0])}
        for name in [*inputs, *outputs]
    }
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
            dynamic_axes=varying,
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

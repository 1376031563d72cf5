"""Makes an exported graph's wide products run in int8.

The weights stay as they are stored. The nodes that round them are folded when the graph is opened.
"""

from __future__ import annotations

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper

from antecede.models.graph import WEIGHT_RANGE, GraphBuilder


def run_in_int8(path: Path) -> None:
    """Rewrite each linear layer and LSTM of the graph in `path`."""
    model = onnx.load(path)
    nodes = list(model.graph.node)
    del model.graph.node[:]
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    graph = _Rewriter(path)
    graph.proto = model.graph
    for node in nodes:
        if node.op_type == "Gemm":
            graph.product(node)
        elif node.op_type == "LSTM":
            graph.recurrence(node)
        else:
            model.graph.node.append(node)
    path.write_bytes(model.SerializeToString())


class _Rewriter(GraphBuilder):
    def rounded(self, weight: str, order: list[int]) -> tuple[str, str]:
        """From [..., out, in] to int8 [..., in, out], and the scales [..., out]."""
        peaks = self.node("ReduceMax", self.node("Abs", weight), axes=[-1])
        peaks = self.node("Max", peaks, self.constant(np.array(1e-8, np.float32)))
        scale = self.node("Div", peaks, self.constant(np.array(WEIGHT_RANGE, np.float32)))
        whole = self.node("Round", self.node("Div", weight, scale))
        matrix = self.node("Cast", self.node("Transpose", whole, perm=order), to=TensorProto.INT8)
        return matrix, self.node("Squeeze", scale, self.constant(np.array([-1], np.int64)))

    def product(self, node: onnx.NodeProto) -> None:
        rows, weight, bias = node.input
        operands = rows, *self.rounded(weight, [1, 0]), "", bias
        self.node("com.microsoft:DynamicQuantizeMatMul", *operands, output=node.output[0])

    def recurrence(self, node: onnx.NodeProto) -> None:
        inputs, scales = [*node.input, *[""] * 8][:8], []
        for place in (1, 2):
            inputs[place], scale = self.rounded(inputs[place], [0, 2, 1])
            zero = self.node("Cast", self.node("Sub", scale, scale), to=TensorProto.INT8)
            scales += [scale, zero]
        lstm = helper.make_node(
            "DynamicQuantizeLSTM", inputs + scales, node.output, domain="com.microsoft"
        )
        lstm.attribute.extend(node.attribute)
        self.proto.node.append(lstm)

"""Products with roberta-base's frozen matrices, which take most of a training step."""

from __future__ import annotations

import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import torch
from onnx import TensorProto, helper
from torch import Tensor

from antecede.models.graph import WEIGHT_RANGE, Array, GraphBuilder, quantise
from antecede.models.runtime import Graph


class Product(Protocol):
    def __init__(self, weight: Array, bias: Array, device: torch.device) -> None: ...

    def __call__(self, rows: Tensor) -> Tensor: ...


class TorchProduct:
    """For a GPU or many cores."""

    def __init__(self, weight: Array, bias: Array, device: torch.device) -> None:
        self._weight, self._bias = (torch.from_numpy(each).to(device) for each in (weight, bias))

    def __call__(self, rows: Tensor) -> Tensor:
        return torch.nn.functional.linear(rows, self._weight, self._bias)


class RuntimeProduct:
    """For one core, where ONNX Runtime is faster. Gradients bear int8, though scores do not."""

    def __init__(self, weight: Array, bias: Array, device: torch.device) -> None:
        self._weight, graph = weight, _ProductGraph(Path())
        self.forward = graph.opened(self._node(graph, graph.constant(bias)))

    def _node(self, graph: GraphBuilder, bias: str) -> str:
        return graph.node("Gemm", "rows", graph.constant(self._weight), bias, transB=1)

    @cached_property
    def backward(self) -> Graph:
        """Gradients differ widely in size, so each row gets its own scale."""
        matrix, scale = quantise(self._weight, WEIGHT_RANGE)
        del self._weight
        graph = _ProductGraph(Path())
        rows = graph.node("Mul", "rows", graph.constant(scale))
        peaks = graph.node("ReduceMax", graph.node("Abs", rows), axes=[1])
        peaks = graph.node("Max", peaks, graph.constant(np.array(1e-20, np.float32)))
        even = graph.node(
            "com.microsoft:DynamicQuantizeMatMul",
            graph.node("Div", rows, peaks),
            graph.constant(matrix),
            graph.constant(np.ones(1, np.float32)),
        )
        return graph.opened(graph.node("Mul", even, peaks))

    def __call__(self, rows: Tensor) -> Tensor:
        product: Tensor = _Through.apply(rows, self)  # type: ignore[no-untyped-call]
        return product


class Int8Product(RuntimeProduct):
    """With the arithmetic of the encoder's graph, for a model that will run on it."""

    def _node(self, graph: GraphBuilder, bias: str) -> str:
        matrix, scale = quantise(self._weight.copy(), WEIGHT_RANGE)
        weights = graph.constant(matrix.T), graph.constant(scale), "", bias
        return graph.node("com.microsoft:DynamicQuantizeMatMul", "rows", *weights)


class _Through(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, product: RuntimeProduct) -> Tensor:
        context.product = product
        return _run(product.forward, rows)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return _run(context.product.backward, gradient), None


def _run(graph: Graph, rows: Tensor) -> Tensor:
    return torch.from_numpy(graph.run(rows=rows.detach().contiguous().numpy())[0])


class _ProductGraph(GraphBuilder):
    def opened(self, output: str) -> Graph:
        for ends, name in ((self.proto.input, "rows"), (self.proto.output, output)):
            del ends[:]
            ends.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, None]))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "product.onnx")
            path.write_bytes(self.model.SerializeToString())
            return Graph(path, "cpu", "Free some space for temporary files.")

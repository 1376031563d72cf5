"""Builds the encoder's int8 ONNX graph from BERT's or RoBERTa's safetensors, without PyTorch.

Every head is trained on this graph's vectors, so a recipe never changes: a different computation
needs a new `EncoderSpec.recipe`.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from antecede.models.checkpoints import NORMS, POSITIONS, PRODUCTS, TYPES, WORDS, read_tensor
from antecede.models.manifest import ROBERTA_BASE, Architecture

HEADS, EPSILON = ROBERTA_BASE.heads, ROBERTA_BASE.epsilon
# Seven bits, because AVX2's 8-bit products saturate on full-range weights.
WEIGHT_RANGE = 63
Array = NDArray[Any]


def build_encoder(
    weights: Path, layers: int, target: Path, architecture: Architecture = ROBERTA_BASE
) -> None:
    """Write the graph from `ids` [subwords] to `layer1` ... `layerN` [1, subwords, hidden]."""
    graph = GraphBuilder(weights, architecture)
    hidden = graph.embeddings()
    for layer in range(layers):
        hidden = graph.layer(hidden, f"encoder.layer.{layer}", f"layer{layer + 1}")
        shape: list[int | str] = [1, "subwords", architecture.hidden]
        graph.proto.output.append(helper.make_tensor_value_info(hidden, TensorProto.FLOAT, shape))
    target.write_bytes(graph.model.SerializeToString())


def read_embeddings(graph: Path) -> tuple[Array, Array]:
    """A built graph's int8 input embeddings [subwords, width], and their scales [subwords, 1]."""
    table, scale = map(numpy_helper.to_array, onnx.load(graph).graph.initializer[:2])
    return table, scale


def read_encoder(graph: Path, layers: int) -> dict[str, Array]:
    """A built graph's weights as floats, under a checkpoint's names. The positions start at the
    first one, and include the token type."""
    stored = (numpy_helper.to_array(each) for each in onnx.load(graph).graph.initializer)
    arrays = {WORDS: next(stored) * next(stored)}
    _, arrays[POSITIONS] = next(stored), next(stored)
    order = (*PRODUCTS[:4], NORMS[0], *PRODUCTS[4:], NORMS[1])
    parts = (f"encoder.layer.{number}.{part}" for number in range(layers) for part in order)
    for name in ("embeddings.LayerNorm", *parts):
        weight = next(stored) if name.endswith("LayerNorm") else (next(stored) * next(stored)).T
        arrays |= {f"{name}.weight": np.ascontiguousarray(weight), f"{name}.bias": next(stored)}
    return arrays


def quantise(matrix: Array, limit: int) -> tuple[Array, Array]:
    """Symmetric int8 with a scale for each row. It overwrites `matrix`."""
    scale = np.maximum(np.maximum(matrix.max(axis=1), -matrix.min(axis=1)), 1e-8) / limit
    matrix /= scale[:, None]
    return np.rint(matrix, out=matrix).astype(np.int8), scale.astype(np.float32)


class GraphBuilder:
    def __init__(self, weights: Path, architecture: Architecture = ROBERTA_BASE) -> None:
        self.weights, self.architecture = weights, architecture
        ids = helper.make_tensor_value_info("ids", TensorProto.INT64, ["subwords"])
        self.model: onnx.ModelProto = helper.make_model(
            helper.make_graph([], "encoder", [ids], []),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)],
            ir_version=8,
        )
        self.proto = self.model.graph

    def tensor(self, name: str) -> Array:
        return read_tensor(self.weights, name)

    def input(self, name: str, kind: int, *shape: int | str) -> str:
        self.proto.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def constant(self, value: Array) -> str:
        name = f"constant{len(self.proto.initializer)}"
        self.proto.initializer.append(numpy_helper.from_array(value, name))
        return name

    def node(self, op: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"node{len(self.proto.node)}"
        domain, _, op = op.rpartition(":")
        self.proto.node.append(helper.make_node(op, inputs, [output], domain=domain, **attributes))
        return output

    def norm_weights(self, name: str) -> list[str]:
        return [self.constant(self.tensor(f"{name}.LayerNorm.{p}")) for p in ("weight", "bias")]

    def norm(self, hidden: str, name: str, output: str = "") -> str:
        weights, epsilon = self.norm_weights(name), self.architecture.epsilon
        return self.node("LayerNormalization", hidden, *weights, epsilon=epsilon, output=output)

    def embeddings(self) -> str:
        table, scale = quantise(self.tensor(WORDS), 127)
        rows = self.node("Gather", self.constant(table), "ids")
        words = self.node(
            "Mul",
            self.node("Cast", rows, to=TensorProto.FLOAT),
            self.node("Gather", self.constant(scale[:, None]), "ids"),
        )
        positions = self.tensor(POSITIONS)[self.architecture.first_position :]
        positions += self.tensor(TYPES)[0]
        zero = self.constant(np.array([0], dtype=np.int64))
        used = self.node("Slice", self.constant(positions), zero, self.node("Shape", "ids"))
        summed = self.node("Unsqueeze", self.node("Add", words, used), zero)
        return self.norm(summed, "embeddings")

    def linear_weights(self, *names: str) -> tuple[str, str, str]:
        weight = np.concatenate([self.tensor(f"{name}.weight") for name in names])
        bias = np.concatenate([self.tensor(f"{name}.bias") for name in names])
        matrix, scale = quantise(weight, WEIGHT_RANGE)
        return self.constant(matrix.T), self.constant(scale), self.constant(bias)

    def linear(self, hidden: str, name: str) -> str:
        matrix, scale, bias = self.linear_weights(name)
        return self.node("com.microsoft:DynamicQuantizeMatMul", hidden, matrix, scale, "", bias)

    def update(self, hidden: str, name: str, wide_in: int, wide_out: int) -> str:
        """`hidden` times a low-rank update, whose two factors become inputs."""
        down = self.input(f"{name}.down", TensorProto.FLOAT, wide_in, f"{name}.rank")
        up = self.input(f"{name}.up", TensorProto.FLOAT, f"{name}.rank", wide_out)
        return self.node("MatMul", self.node("MatMul", hidden, down), up)

    def add_and_norm(self, hidden: str, residual: str, name: str, output: str = "") -> str:
        summed = self.node("Add", self.linear(hidden, f"{name}.dense"), residual)
        return self.norm(summed, name, output)

    def layer(self, hidden: str, name: str, output: str) -> str:
        parts = [
            self.linear(hidden, f"{name}.attention.self.{p}") for p in ("query", "key", "value")
        ]
        heads = self.architecture.heads
        context = self.node("com.microsoft:MultiHeadAttention", *parts, num_heads=heads)
        attended = self.add_and_norm(context, hidden, f"{name}.attention.output")
        wide = self.node("com.microsoft:Gelu", self.linear(attended, f"{name}.intermediate.dense"))
        return self.add_and_norm(wide, attended, f"{name}.output", output)

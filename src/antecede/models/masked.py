"""All of roberta-base with its masked-word head, as an ONNX graph in the cache.

It computes in floats. With the encoder's int8 arithmetic, rounding moves an option's score further
than the word that tells two twins apart does. The low-rank updates (Hu et al. 2022) are inputs, so
one graph serves every trained folder.
"""

from __future__ import annotations

from pathlib import Path

import numpy as np
from onnx import TensorProto, helper
from safetensors import safe_open

from antecede.models import cache
from antecede.models.checkpoints import POSITIONS, TYPES, WORDS, read_tensor
from antecede.models.graph import Array, GraphBuilder
from antecede.models.manifest import EncoderSpec
from antecede.models.updates import LAYERS, PRODUCTS


def _folder(spec: EncoderSpec) -> Path:
    return cache.cache_folder() / f"{spec.weights_sha256[:12]}-masked-word-1"


def is_ready(spec: EncoderSpec) -> bool:
    return cache.is_built(_folder(spec))


def make_ready(spec: EncoderSpec, source: cache.Source = None) -> Path:
    """The cached folder with the graph and the tokenizer, built now if need be."""
    return cache.built_from_weights(
        _folder(spec), spec, source, lambda weights: _MaskedGraph(weights).build(), megabytes=300
    )


def pretrained_tensor(weights: Path, name: str) -> Array:
    """One of the encoder's, or of the head's, which are stored without the encoder's prefix."""
    if not name.startswith("lm_head."):
        return read_tensor(weights, name)
    with safe_open(weights, framework="numpy") as file:
        tensor: Array = file.get_tensor(name)
    return tensor


class _MaskedGraph(GraphBuilder):
    """From `ids` [subwords], the place of the `mask` and `keys` [keys], to `logits` [keys]."""

    def build(self) -> bytes:
        table = self.constant(self.tensor(WORDS).astype(np.float16))
        hidden = self.embedded(table)
        for layer in LAYERS:
            hidden = self.layer(hidden, layer, layer)
        state = self.node("Gather", hidden, self.input("mask", TensorProto.INT64), axis=1)
        logits = self.head(state, table, self.input("keys", TensorProto.INT64, "keys"))
        self.proto.output.append(helper.make_tensor_value_info(logits, TensorProto.FLOAT, ["keys"]))
        serialised: bytes = self.model.SerializeToString()
        return serialised

    def widened(self, halves: str) -> str:
        return self.node("Cast", halves, to=TensorProto.FLOAT)

    def embedded(self, table: str) -> str:
        positions = self.tensor(POSITIONS)[self.architecture.first_position :] + self.tensor(TYPES)
        zero = self.constant(np.array([0], dtype=np.int64))
        used = self.node("Slice", self.constant(positions), zero, self.node("Shape", "ids"))
        summed = self.node("Add", self.widened(self.node("Gather", table, "ids")), used)
        return self.norm(self.node("Unsqueeze", summed, zero), "embeddings")

    def linear(self, hidden: str, name: str) -> str:
        matrix = self.widened(self.constant(self.tensor(f"{name}.weight").T.astype(np.float16)))
        update = self.update(hidden, name, *PRODUCTS[name])
        summed = self.node("Add", self.node("MatMul", hidden, matrix), update)
        return self.node("Add", summed, self.constant(self.tensor(f"{name}.bias")))

    def head(self, state: str, table: str, keys: str) -> str:
        """Only the rows of the output matrix that are asked for."""
        dense, bias, gain, shift, priors = (
            self.constant(pretrained_tensor(self.weights, f"lm_head.{name}"))
            for name in (
                "dense.weight",
                "dense.bias",
                "layer_norm.weight",
                "layer_norm.bias",
                "bias",
            )
        )
        wide = self.node("com.microsoft:Gelu", self.node("Gemm", state, dense, bias, transB=1))
        normed = self.node(
            "LayerNormalization", wide, gain, shift, epsilon=self.architecture.epsilon
        )
        rows = self.widened(self.node("Gather", table, keys))
        products = self.node("MatMul", rows, self.node("Squeeze", normed))
        return self.node("Add", products, self.node("Gather", priors, keys), output="logits")

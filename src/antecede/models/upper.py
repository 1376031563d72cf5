"""roberta-base's layers 7 to 10 as an int8 graph in the cache, to go on where the base graph ends.

Its low-rank updates are inputs, so one graph serves every trained folder.
"""

from __future__ import annotations

import shutil
from functools import partial
from pathlib import Path

import numpy as np
from onnx import TensorProto, helper

from antecede.models import cache, updates
from antecede.models.graph import GraphBuilder
from antecede.models.manifest import WIDTH, EncoderSpec

LAYERS = updates.LAYERS[6:10]
OUTPUTS = LAYERS[1::2]
EDGES = "edges"
"""The name of a folder's two vectors that stand for a window's start and end marks."""


def _folder(spec: EncoderSpec) -> Path:
    return cache.cache_folder() / f"{spec.weights_sha256[:12]}-layers-7-to-10-{spec.recipe}"


def is_ready(spec: EncoderSpec) -> bool:
    return cache.is_ready(spec) and cache.is_built(_folder(spec))


def make_ready(spec: EncoderSpec, source: cache.Source = None) -> Path:
    """The cached folder with the graph, built now if need be, as is the base graph."""
    cache.make_ready(spec, source)
    return cache.built(_folder(spec), partial(_write, spec, source), megabytes=40)


def _write(spec: EncoderSpec, source: cache.Source, draft: Path) -> None:
    tokenizer, weights = cache.encoder_files(spec, source)
    draft.mkdir(exist_ok=True)
    (draft / cache.GRAPH).write_bytes(_UpperGraph(weights).build())
    shutil.copyfile(tokenizer, draft / cache.TOKENIZER)


class _UpperGraph(GraphBuilder):
    """From `hidden` [rows, 768] to each of `OUTPUTS` [1, rows, 768]."""

    def build(self) -> bytes:
        del self.proto.input[:]
        rows = self.input("hidden", TensorProto.FLOAT, "rows", WIDTH)
        hidden = self.node("Unsqueeze", rows, self.constant(np.array([0], dtype=np.int64)))
        for layer in LAYERS:
            hidden = self.layer(hidden, layer, layer)
        self.proto.output.extend(
            helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "rows", WIDTH])
            for name in OUTPUTS
        )
        serialised: bytes = self.model.SerializeToString()
        return serialised

    def linear(self, hidden: str, name: str) -> str:
        update = self.update(hidden, name, *updates.PRODUCTS[name])
        return self.node("Add", super().linear(hidden, name), update)

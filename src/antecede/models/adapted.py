"""All twelve layers of roberta-base as an int8 graph in the cache.

Its low-rank updates are inputs, so one graph serves every trained folder.
"""

from __future__ import annotations

from pathlib import Path

from onnx import TensorProto, helper

from antecede.models import cache
from antecede.models.graph import GraphBuilder
from antecede.models.manifest import WIDTH, EncoderSpec
from antecede.models.updates import LAYERS, PRODUCTS

OUTPUTS = LAYERS[2::3]


def _folder(spec: EncoderSpec) -> Path:
    return cache.cache_folder() / f"{spec.weights_sha256[:12]}-adapted-{spec.recipe}"


def is_ready(spec: EncoderSpec) -> bool:
    return cache.is_ready(spec) and cache.is_built(_folder(spec))


def make_ready(spec: EncoderSpec, source: cache.Source = None) -> Path:
    """The cached folder with the graph, built now if need be, as is the base graph."""
    cache.make_ready(spec, source)
    return cache.built_from_weights(
        _folder(spec), spec, source, lambda weights: _AdaptedGraph(weights).build(), megabytes=140
    )


class _AdaptedGraph(GraphBuilder):
    """From `ids` [subwords] to each of `OUTPUTS` [1, subwords, 768]."""

    def build(self) -> bytes:
        hidden = self.embeddings()
        for layer in LAYERS:
            hidden = self.layer(hidden, layer, layer)
        self.proto.output.extend(
            helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "subwords", WIDTH])
            for name in OUTPUTS
        )
        serialised: bytes = self.model.SerializeToString()
        return serialised

    def linear(self, hidden: str, name: str) -> str:
        update = self.update(hidden, name, *PRODUCTS[name])
        return self.node("Add", super().linear(hidden, name), update)

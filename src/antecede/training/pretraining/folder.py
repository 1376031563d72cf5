"""Writes an adapted encoder as a folder in the hub's layout."""

from __future__ import annotations

import json
import shutil
from collections.abc import Mapping
from pathlib import Path

from safetensors.numpy import save_file
from torch import Tensor

from antecede.models import cache, checkpoints
from antecede.models.identify import CONFIG
from antecede.models.manifest import EncoderSpec


def write_encoder(
    folder: Path,
    spec: EncoderSpec,
    files: tuple[Path, Path],
    changed: Mapping[str, Tensor],
    record: Mapping[str, object],
) -> None:
    """The layers that models read, from `files`, with the `changed` tensors in their places.

    The config, which keeps `record`, comes last: until it is there, the folder is no encoder.
    """
    (tokenizer, weights), own, depth = files, spec.architecture, max(spec.layers)
    tensors = {
        name: checkpoints.read_tensor(weights, name) for name in checkpoints.tensor_names(depth)
    }
    tensors |= {name: tensor.cpu().numpy() for name, tensor in changed.items()}
    save_file(tensors, folder / cache.WEIGHTS, {"format": "pt"})
    shutil.copyfile(tokenizer, folder / own.vocabulary)
    shutil.copymode(folder / own.vocabulary, folder / cache.WEIGHTS)  # It is written private.
    config = {
        "model_type": "roberta" if own.first_position else "bert",
        "pad_token_id": max(own.first_position - 1, 0),
        "hidden_act": "gelu",
        "hidden_size": own.hidden,
        "intermediate_size": len(tensors["encoder.layer.0.intermediate.dense.bias"]),
        "layer_norm_eps": own.epsilon,
        "max_position_embeddings": own.first_position + own.positions,
        "num_attention_heads": own.heads,
        "num_hidden_layers": depth,
        "type_vocab_size": len(tensors[checkpoints.TYPES]),
        "vocab_size": len(tensors[checkpoints.WORDS]),
        "span_pretraining": record,
    }
    (folder / CONFIG).write_text(json.dumps(config, indent=1) + "\n", encoding="utf-8")

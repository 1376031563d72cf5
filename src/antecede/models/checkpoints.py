"""Reads a pretrained BERT or RoBERTa as its publisher stored it. No pickle is ever loaded."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from antecede.core.errors import AntecedeError

WORDS = "embeddings.word_embeddings.weight"
POSITIONS = "embeddings.position_embeddings.weight"
TYPES = "embeddings.token_type_embeddings.weight"
PRODUCTS = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
NORMS = ("attention.output.LayerNorm", "output.LayerNorm")
_OLD_NAMES = {"LayerNorm.weight": "LayerNorm.gamma", "LayerNorm.bias": "LayerNorm.beta"}


def tensor_names(layers: int) -> list[str]:
    """All that an encoder of so many layers is made of."""
    parts = [f"encoder.layer.{n}.{part}" for n in range(layers) for part in (*PRODUCTS, *NORMS)]
    pairs = [f"{part}.{p}" for part in ("embeddings.LayerNorm", *parts) for p in ("weight", "bias")]
    return [WORDS, POSITIONS, TYPES, *pairs]


def read_tensor(weights: Path, name: str) -> NDArray[np.float32]:
    """`name` is without the checkpoint's prefix, such as `bert.`, and in today's spelling."""
    # Reopened each time, so that the mapped pages do not pile up in memory.
    with safe_open(weights, framework="numpy") as file:
        tensor: NDArray[Any] = file.get_tensor(_stored_name(file.keys(), name, weights))
    return tensor.astype(np.float32, copy=False)


def read_shapes(weights: Path, layers: int) -> dict[str, list[int]]:
    """The shape of each of `tensor_names`. It refuses a file that `read_tensor` would fail on."""
    try:
        with safe_open(weights, framework="numpy") as file:
            keys = file.keys()
            parts = {
                n: file.get_slice(_stored_name(keys, n, weights)) for n in tensor_names(layers)
            }
            if odd := {part.get_dtype() for part in parts.values()} - {"F16", "F32", "F64"}:
                raise AntecedeError(f"{weights} holds {min(odd)} numbers. Save it as float32.")
            return {name: part.get_shape() for name, part in parts.items()}
    except (OSError, SafetensorError) as error:
        raise AntecedeError(f"Cannot open {weights} ({error}). Fetch it again.") from error


def _stored_name(keys: list[str], name: str, weights: Path) -> str:
    prefix = next((key.removesuffix(WORDS) for key in keys if key.endswith(WORDS)), "")
    old = next((name.replace(new, old) for new, old in _OLD_NAMES.items() if new in name), name)
    for spelling in (prefix + name, prefix + old):
        if spelling in keys:
            return spelling
    raise AntecedeError(f"{weights} has no tensor {name}. Use a BERT or RoBERTa encoder.")


def read_tokenizer(path: Path) -> Tokenizer:
    """From tokenizer.json, or from BERT's vocab.txt, which is cased if it has capitals."""
    try:
        if path.suffix != ".txt":
            return Tokenizer.from_file(str(path))
        tokenizer = Tokenizer(models.WordPiece.from_file(str(path), unk_token="[UNK]"))
    except Exception as error:  # The library raises plain exceptions.
        raise AntecedeError(f"Cannot open {path} ({error}). Fetch it again.") from error
    cased = any(re.fullmatch("[A-Z][a-z]*", piece) for piece in tokenizer.get_vocab())
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=not cased)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokenizer


def special_id(tokenizer: Tokenizer, *spellings: str) -> int:
    for spelling in spellings:
        if (number := tokenizer.token_to_id(spelling)) is not None:
            return int(number)
    raise AntecedeError(
        f"The encoder's tokenizer has no {' or '.join(spellings)}. Use a BERT or RoBERTa encoder."
    )

"""The weights that a model keeps as plain arrays."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from antecede.core.errors import AntecedeError


def read_arrays(folder: Path, name: str) -> dict[str, NDArray[np.float32]]:
    path = folder / f"{name}.safetensors"
    try:
        return {key: array.astype(np.float32) for key, array in load_file(path).items()}
    except (OSError, SafetensorError) as error:
        raise AntecedeError(
            f"Cannot open {path} ({error}). Copy or train the model again."
        ) from error


def write_arrays(arrays: Mapping[str, NDArray[Any]], folder: Path, name: str) -> None:
    """In half precision."""
    halves = {key: array.astype(np.float16) for key, array in arrays.items()}
    (folder / f"{name}.safetensors").write_bytes(save(halves))

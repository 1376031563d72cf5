"""Low-rank updates to roberta-base's matrices: `NAME.down` [in, rank] and `NAME.up` [rank, out]."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from antecede.core.errors import AntecedeError
from antecede.models.arrays import read_arrays
from antecede.models.manifest import WIDTH

NAME = "updates"
LAYERS = tuple(f"encoder.layer.{number}" for number in range(12))
PRODUCTS = {
    f"{layer}.{name}": widths
    for layer in LAYERS
    for name, widths in {
        "attention.self.query": (WIDTH, WIDTH),
        "attention.self.key": (WIDTH, WIDTH),
        "attention.self.value": (WIDTH, WIDTH),
        "attention.output.dense": (WIDTH, WIDTH),
        "intermediate.dense": (WIDTH, 4 * WIDTH),
        "output.dense": (4 * WIDTH, WIDTH),
    }.items()
}
"""Each matrix product, with its widths in and out."""
Arrays = dict[str, NDArray[Any]]


def products_of(layers: Sequence[str]) -> list[str]:
    return [name for name in PRODUCTS if ".".join(name.split(".")[:3]) in layers]


def no_updates() -> Arrays:
    """Zeros for every product, which leave the pretrained model as it is."""
    return {
        f"{name}.{side}": np.zeros(shape, np.float32)
        for name, (wide_in, wide_out) in PRODUCTS.items()
        for side, shape in (("down", (wide_in, 1)), ("up", (1, wide_out)))
    }


def read_updates(folder: Path) -> Arrays:
    """Those of the products that were trained, in the order of `PRODUCTS`."""
    stored = read_arrays(folder, NAME)
    updates: Arrays = {}
    for name, (wide_in, wide_out) in PRODUCTS.items():
        down, up = (stored.get(f"{name}.{side}", np.zeros(0)) for side in ("down", "up"))
        if (*down.shape, *up.shape) == (wide_in, len(up), len(up), wide_out):
            updates |= {f"{name}.down": down, f"{name}.up": up}
    if not updates or len(updates) < len(stored):
        raise AntecedeError(
            f"The updates in {folder} do not fit roberta-base. Copy or train the model again."
        )
    return updates

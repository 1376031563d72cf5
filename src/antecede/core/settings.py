"""The settings that belong to single methods."""

from __future__ import annotations

import math
import os
from dataclasses import dataclass, fields

from antecede.core.errors import AntecedeError


@dataclass(frozen=True)
class MethodSettings:
    """None leaves a setting at the model's own value."""

    w: float | None = None
    tau: float | None = None
    agreement: bool | None = None
    pair_threshold: float | None = None
    mention_filter: bool | None = None
    syntax: str | os.PathLike[str] | None = None
    relation_model: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        for name, most in (("w", 1), ("pair_threshold", 1), ("tau", math.inf)):
            value = getattr(self, name)
            is_number = isinstance(value, int | float) and math.isfinite(value)
            if value is not None and not (is_number and 0 <= value <= most):
                reach = "from 0 to 1" if most == 1 else "from 0 up"
                raise AntecedeError(f"{name} must be a number {reach}, not {value!r}.")
        for name in ("agreement", "mention_filter"):
            if not isinstance(value := getattr(self, name), bool | None):
                raise AntecedeError(f"{name} must be True or False, not {value!r}.")

    def given(self) -> list[str]:
        return [each.name for each in fields(self) if getattr(self, each.name) is not None]

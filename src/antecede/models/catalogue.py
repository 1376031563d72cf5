"""The models that ship with the package."""

from __future__ import annotations

import os
from pathlib import Path

from antecede.core.errors import AntecedeError

DEFAULT = "word-level"
NAMES = (
    DEFAULT,
    "fast",
    "accurate",
    "hobbs",
    "similarity",
    "mention-pair",
    "mention-rank",
    "feedforward",
    "end-to-end",
    "span",
    "question",
)
PARTS = {"syntax": "--syntax", "relations": "--relation-model", "choose": "antecede choose -m"}
"""The trained folders that are no resolvers, and how a command is given one."""
_WEIGHTS = Path(__file__).parent.parent / "weights"


def model_folder(model: str | os.PathLike[str]) -> Path:
    """The folder of a shipped model, or the user's own."""
    if model in (*NAMES, *PARTS):
        return _WEIGHTS / model
    if not isinstance(model, str | os.PathLike) or not Path(model).expanduser().is_dir():
        raise AntecedeError(
            f"There is no model or folder {str(model)!r}. "
            f"Use {', '.join(NAMES)}, or a folder that `antecede train` wrote."
        )
    return Path(model).expanduser().resolve()

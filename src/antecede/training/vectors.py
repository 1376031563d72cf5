"""The frozen encoder's vectors, computed once and kept on disk."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path
from uuid import uuid4

import numpy as np

from antecede.encoding.encoder import Encoder
from antecede.encoding.text import Floats
from antecede.encoding.windows import Window
from antecede.models.cache import cache_folder
from antecede.models.manifest import EncoderSpec


class CachingEncoder(Encoder):
    """Keeps a file for each window, named by its content, so runs share them and resume freely."""

    def __init__(self, spec: EncoderSpec, source: str | os.PathLike[str] | None = None) -> None:
        super().__init__(spec, source=source)
        layers = "-".join(map(str, spec.layers))
        self._folder = cache_folder() / "vectors" / f"{spec.key}-{layers}"
        self._folder.mkdir(parents=True, exist_ok=True)

    def _path(self, window: Window) -> Path:
        digest = hashlib.sha256(window.ids.tobytes() + window.owners.tobytes()).hexdigest()
        return self._folder / f"{digest[:32]}.npy"

    def has(self, window: Window) -> bool:
        return self._path(window).exists()

    def vectors(self, window: Window) -> Floats:
        path = self._path(window)
        try:
            halves = np.load(path)
        except (OSError, ValueError, EOFError):
            halves = super().vectors(window).astype(np.float16)
            draft = path.with_name(f"{uuid4().hex}.partial.npy")
            np.save(draft, halves)
            draft.replace(path)
        vectors: Floats = halves.astype(np.float32)
        return vectors

"""Winograd-style choices by a masked language model (Kocijan et al. 2019).

The paper masks the pronoun once for each subword of an option, and averages their log
probabilities. Here there is one mask, and an option has the summed probability of the subwords that
set it apart, so options of any length share a pass. Options with different determiners are all
scored after each of them. Training changes only low-rank updates to the upper layers.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from antecede.core.document import Span
from antecede.core.errors import AntecedeError
from antecede.encoding.blanks import Frame, make_blank, open_subwords
from antecede.encoding.text import Floats, Ints
from antecede.models import cache, masked
from antecede.models.catalogue import model_folder
from antecede.models.manifest import FILE_NAME, Manifest
from antecede.models.runtime import Graph, check_device
from antecede.models.updates import no_updates, read_updates

METHOD = "choose"
SHARPNESS = "sharpness"
"""The manifest's setting that scales the scores, so that their softmax is calibrated."""
_LOADING = threading.Lock()


def chooser_manifest(model: str | os.PathLike[str]) -> Manifest:
    manifest = Manifest.load(model_folder(model))
    if manifest.method != METHOD:
        raise AntecedeError(
            f"The model {model} cannot choose between options. Leave the model out, or name a "
            "folder that `antecede train -m choose` wrote."
        )
    return manifest


class Chooser:
    def __init__(
        self,
        model: str | os.PathLike[str] = METHOD,
        device: str = "cpu",
        source: cache.Source = None,
    ) -> None:
        manifest = chooser_manifest(model)
        check_device(device)
        self.sharpness = manifest.settings.get(SHARPNESS, 1.0)
        self.updates = no_updates() | read_updates(model_folder(model))
        folder = masked.make_ready(manifest.encoder, source)
        remedy = f"Delete {folder}, and it will be built again."
        self._graph = Graph(folder / cache.GRAPH, device, remedy)
        self._subwords = open_subwords(folder / cache.TOKENIZER)
        self._window = manifest.encoder.window

    def scores(self, text: str, pronoun: Span, options: Sequence[str]) -> Floats:
        """Each option's log probability, but for a constant that they share."""
        blank = make_blank(text, pronoun, options, self._subwords, self._window)
        scores: Floats = np.mean(
            [self._scores(frame, blank.keys) for frame in blank.frames], axis=0
        )
        return scores

    def probabilities(self, text: str, pronoun: Span, options: Sequence[str]) -> list[float]:
        scores = self.sharpness * self.scores(text, pronoun, options).astype(np.float64)
        probabilities: list[float] = np.exp(scores - np.logaddexp.reduce(scores)).tolist()
        return probabilities

    def _scores(self, frame: Frame, keys: list[Ints]) -> Floats:
        (logits,) = self._graph.run(
            None,
            ids=frame.ids,
            mask=np.array(frame.mask, np.int64),
            keys=np.concatenate(keys),
            **self.updates,
        )
        scores: Floats = np.logaddexp.reduceat(logits, np.cumsum([0, *map(len, keys[:-1])]))
        return scores


def shared_chooser(model: str | os.PathLike[str], device: str, source: cache.Source) -> Chooser:
    """The last one is kept, until its folder is trained again."""
    chooser_manifest(model)
    folder, source = model_folder(model), os.fspath(source) if source else None
    with _LOADING:
        return _last_chooser(folder, (folder / FILE_NAME).stat().st_mtime_ns, device, source)


@lru_cache(maxsize=1)
def _last_chooser(folder: Path, _written: int, device: str, source: str | None) -> Chooser:
    return Chooser(folder, device, source)

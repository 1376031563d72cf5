"""The relations head's graphs."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from antecede.core.errors import AntecedeError
from antecede.encoding.relations import Pairs, Roster
from antecede.encoding.text import Floats, Ints, Text
from antecede.encoding.windows import Window
from antecede.models.catalogue import model_folder
from antecede.models.manifest import EncoderSpec, Manifest
from antecede.models.runtime import Graph

METHOD = "relations"
_ANAPHORS_A_CALL = 256
Halves = NDArray[np.float16]


@dataclass(frozen=True)
class Notes:
    """For each word: its state, and the logit that it is an *it* that refers to nothing."""

    states: Halves
    dummies: Floats

    @classmethod
    def joined(cls, parts: list[Notes]) -> Notes:
        return cls(
            np.concatenate([part.states for part in parts]),
            np.concatenate([part.dummies for part in parts]),
        )


@dataclass(frozen=True)
class Weighed:
    """An anaphor's candidates [K, 2], as in `Pairs`, with their `scores` and its `own`."""

    anaphor: int
    candidates: Ints
    scores: Floats
    own: Floats


class Head:
    def __init__(
        self, model: str | os.PathLike[str] | None, device: str, user: str, encoder: EncoderSpec
    ) -> None:
        """`user` names the model whose `encoder` gives the vectors."""
        folder = model_folder(model or METHOD)
        manifest = Manifest.load(folder)
        if manifest.method != METHOD:
            raise AntecedeError(
                f"{model} is a {manifest.method} model. As the relation model, name a folder that "
                "`antecede train -m relations` wrote."
            )
        own = manifest.encoder
        layers = encoder.layers[: len(own.layers)]
        if (encoder.weights_sha256, layers) != (own.weights_sha256, own.layers):
            raise AntecedeError(
                f"Relations need layers {own.layers} of {own.repository}, and the model {user} "
                f"reads layers {encoder.layers} of {encoder.repository}. Use word-level."
            )
        self._width = own.width
        self._words, self._beside, self._across = (
            Graph(folder / f"{stage}.onnx", device, "Copy or train the model again.")
            for stage in ("words", "beside", "across")
        )

    def read(self, text: Text, window: Window, vectors: Floats) -> Notes:
        words = text.table[window.first : window.stop]
        states, dummies = self._words.run(
            ["states", "dummies"], vectors=vectors[:, : self._width], words=words
        )
        return Notes(states.astype(np.float16), dummies)

    def beside(self, notes: Notes, roster: Roster) -> Iterator[Weighed]:
        for anaphors in _batches(np.arange(len(roster))):
            yield from _weigh(self._beside, notes, roster, roster.neighbours(anaphors))

    def across(self, notes: Notes, roster: Roster, anaphors: Ints) -> Iterator[Weighed]:
        for pairs in roster.recent(_batches(anaphors)):
            yield from _weigh(self._across, notes, roster, pairs)


class Heads(dict[str | os.PathLike[str] | None, Head]):
    """A resolver's heads by folder, each opened when it is first used. None is the shipped one."""

    def __init__(self, user: str, encoder: EncoderSpec, device: str) -> None:
        self._arguments = device, user, encoder

    def __missing__(self, model: str | os.PathLike[str] | None) -> Head:
        return self.setdefault(model, Head(model, *self._arguments))


def _batches(anaphors: Ints) -> Iterator[Ints]:
    for first in range(0, len(anaphors), _ANAPHORS_A_CALL):
        yield anaphors[first : first + _ANAPHORS_A_CALL]


def _weigh(graph: Graph, notes: Notes, roster: Roster, pairs: Pairs) -> Iterator[Weighed]:
    """Anaphors without a candidate are left out."""
    present = pairs.candidates >= 0
    used = np.union1d(pairs.anaphors, pairs.candidates[present])
    states = notes.states[roster.words[used]].astype(np.float32)
    scores, own = graph.run(
        mentions=states.reshape(len(used), -1),
        anaphors=np.searchsorted(used, pairs.anaphors),
        candidates=np.where(present, np.searchsorted(used, pairs.candidates), -1),
        features=pairs.features,
    )
    counts = present[..., 0].sum(axis=1).tolist()
    for row, (anaphor, count) in enumerate(zip(pairs.anaphors.tolist(), counts, strict=True)):
        if count:
            yield Weighed(anaphor, pairs.candidates[row, :count], scores[row, :count], own[row])

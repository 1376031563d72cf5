"""A run of span-masking pretraining (Joshi et al. 2020), from plain text to an encoder folder.

Unlike the paper it starts from a trained encoder, keeps only the layers that models read, and
changes only the top few of those. The ones below run as they do in use, in int8.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor

from antecede.core.document import Document
from antecede.core.errors import AntecedeError
from antecede.encoding.encoder import Encoder
from antecede.encoding.text import Text
from antecede.encoding.windows import Window
from antecede.models import cache
from antecede.models.checkpoints import read_tokenizer, special_id
from antecede.models.identify import CONFIG, identify
from antecede.training.course import Status
from antecede.training.loop import Loop
from antecede.training.pretraining.folder import write_encoder
from antecede.training.pretraining.masking import mask_spans
from antecede.training.pretraining.network import SpanPretraining
from antecede.training.run import CHECKPOINT, pick_device
from antecede.training.schedule import batches

OBJECTIVES = ("masked word", "span boundary")
_WORDS_A_STEP = 600
_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.05, 40


@dataclass(frozen=True)
class Settings:
    """`words` is the most to take of the text, and `layers` counts those that change."""

    encoder: str | None
    words: int | None
    epochs: int
    layers: int
    rate: float
    seed: int


@dataclass(frozen=True)
class _Example:
    """A window, and the seed of its mask."""

    window: Window
    seed: tuple[int, ...]

    @property
    def size(self) -> int:
        return self.window.stop - self.window.first


class Pretraining:
    def __init__(self, documents: Iterable[Document], settings: Settings) -> None:
        self.settings = settings
        self._spec, source = identify(settings.encoder)
        depth = max(self._spec.layers)
        if settings.layers >= depth:
            raise AntecedeError(
                f"Models read {depth} layers of {self._spec.repository}, and the first stays as it "
                f"is. Use --layers {depth - 1} or fewer."
            )
        self._files = cache.encoder_files(self._spec, source)
        self._mask = special_id(read_tokenizer(self._files[0]), "[MASK]", "<mask>")
        self._lower = Encoder(replace(self._spec, layers=(depth - settings.layers,)), source=source)
        windows = list(self._windows(documents))
        if len(windows) < 2:
            raise AntecedeError("There is too little text to learn from and to hold out. Add more.")
        held = min(_MOST_HELD_OUT, 1 + int(_HELD_OUT_SHARE * len(windows)))
        self._held_out, self._taught = windows[:held], windows[held:]
        self._subwords = np.concatenate([window.ids[1:-1] for window in self._taught])
        torch.manual_seed(settings.seed)
        self.network = SpanPretraining(
            self._files[1],
            range(depth - settings.layers, depth),
            self._spec.architecture,
            torch.from_numpy(np.bincount(self._subwords)),
        )

    def run(self, output: Path, device: torch.device) -> Iterator[Status]:
        """The `scores` of a status are the held-out losses."""
        settings = self.settings
        losses = [self._held_out_losses(self.network.to(device))]
        yield Status("Before training", 0, 1, scores=losses[0])
        output.mkdir(parents=True, exist_ok=True)
        state = repr((settings, self._spec)).encode(errors="replace") + self._subwords.tobytes()
        fingerprint, checkpoint = hashlib.sha256(state).hexdigest(), output / CHECKPOINT
        loop = Loop(
            self.network, settings.rate, settings.seed, checkpoint, fingerprint, _WORDS_A_STEP
        )
        plan = [self._steps(epoch) for epoch in range(settings.epochs)]
        total, end = sum(map(len, plan)), 0
        for epoch, steps in enumerate(plan, 1):
            end += len(steps)
            if loop.done >= end and end < total:
                continue
            stage, left = f"Epoch {epoch} of {len(plan)}", steps[len(steps) - (end - loop.done) :]
            for _ in loop.run(left, total, lambda each: self._losses(self.network, each)[0].sum()):
                yield Status(stage, len(steps) - (end - loop.done), len(steps))
            losses.append(self._held_out_losses(loop.average))
            yield Status(stage, len(steps), len(steps), scores=losses[-1])
        assert isinstance(loop.average, SpanPretraining)
        record = {
            "from": self._spec.repository,
            "words": sum(window.stop - window.first for window in self._taught),
            "held_out_loss": {"before": losses[0], "after": losses[-1]},
        }
        write_encoder(output, self._spec, self._files, loop.average.merged(), record)
        checkpoint.unlink()

    def _windows(self, documents: Iterable[Document]) -> Iterator[Window]:
        """Those of the documents in a random order, so that the first few can be held out."""
        shuffled, words = list(documents), 0
        Random(self.settings.seed).shuffle(shuffled)
        for document in shuffled:
            for window in self._lower.windows(Text(document)):
                yield window
                words += window.stop - window.first
                if self.settings.words and words >= self.settings.words:
                    return

    def _steps(self, epoch: int) -> list[list[_Example]]:
        seed = self.settings.seed
        examples = [_Example(each, (seed, epoch + 1, n)) for n, each in enumerate(self._taught)]
        Random(f"{seed} {epoch}").shuffle(examples)
        return list(batches(examples, _WORDS_A_STEP))

    def _losses(self, network: torch.nn.Module, example: _Example) -> tuple[Tensor, int]:
        """Each objective's summed loss, and the number of masked subwords."""
        random = np.random.default_rng(example.seed)
        masked = mask_spans(example.window, self._mask, self._subwords, random)
        arrays = self._lower.subword_vectors(masked.ids), masked.places, masked.targets
        device = self.network.table.device
        return network(*(torch.from_numpy(a).to(device) for a in arrays)), len(masked.targets)

    @torch.no_grad()
    def _held_out_losses(self, network: torch.nn.Module) -> dict[str, float]:
        """In nats a masked subword, with the same masks every time."""
        examples = (_Example(window, (0, 0, n)) for n, window in enumerate(self._held_out))
        sums, counts = zip(*(self._losses(network, example) for example in examples), strict=True)
        means = (torch.stack(sums).sum(dim=0) / sum(counts)).tolist()
        return {name: round(mean, 4) for name, mean in zip(OBJECTIVES, means, strict=True)}


def pretrain(
    documents: Iterable[Document],
    settings: Settings,
    output: Path,
    *,
    device: str | None,
    threads: int,
) -> Iterator[Status]:
    """Train into `output`, going on from its checkpoint if it has one."""
    torch_device = pick_device(device)
    torch.set_num_threads(threads)
    held = output.is_dir() and not (output / CHECKPOINT).exists() and any(output.iterdir())
    if held or output.is_file() or (output / CONFIG).exists():
        raise AntecedeError(f"{output} is in use. Name a new folder, or delete this one first.")
    yield from Pretraining(documents, settings).run(output, torch_device)

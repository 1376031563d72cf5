"""A training run, from gold files to a model folder."""

from __future__ import annotations

import copy
import hashlib
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import torch

from antecede.core.errors import AntecedeError
from antecede.core.resolver import SCHEMES, Scheme
from antecede.core.result import Result
from antecede.encoding.text import Text
from antecede.evaluation.gap import score_gap
from antecede.evaluation.scoring import score
from antecede.formats.files import read
from antecede.formats.gap import GapRow
from antecede.models.catalogue import model_folder
from antecede.models.manifest import FILE_NAME, EncoderSpec, Manifest
from antecede.resolvers.threads import ordered_map
from antecede.resolvers.word_level import WordLevelResolver
from antecede.training.corpus import Annotated, Source, read_corpora
from antecede.training.export import export, restore
from antecede.training.loop import Loop
from antecede.training.losses import Lesson
from antecede.training.schedule import Item, plan_epoch
from antecede.training.targets import inventory
from antecede.training.vectors import CachingEncoder
from antecede.training.word_level import WordLevelNetwork

CHECKPOINT = "checkpoint.safetensors"
_SAMPLED_WINDOWS = 200


@dataclass(frozen=True)
class Settings:
    sources: Sequence[Source]
    dev: Sequence[Source]
    model: str
    from_scratch: bool
    epochs: int
    rate: float
    seed: int


@dataclass(frozen=True)
class Status:
    """How far a stage has come. `scores` come with the end of an epoch."""

    stage: str
    done: int
    total: int
    loss: float | None = None
    scores: dict[str, float] | None = None


def train(
    settings: Settings,
    output: Path,
    *,
    command: str,
    device: str | None,
    threads: int,
    encoder_folder: Path | None,
) -> Iterator[Status]:
    """Train into `output`, going on from its checkpoint if it has one."""
    torch_device = _device(device)
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    _check_output(output)
    base = model_folder(settings.model)
    corpora = read_corpora(settings.sources)
    dev = [(source, read(source.path)) for source in settings.dev]
    manifest = _manifest(settings, base, corpora, command)
    encoder = CachingEncoder(manifest.encoder, encoder_folder)
    plan = [plan_epoch(corpora, settings.seed, epoch) for epoch in range(settings.epochs)]
    if settings.from_scratch:
        # The network picks the heads of spans that have none, so it first learns what a head is.
        plan[0] = [step for step in plan[0] if step[0].annotated.document._syntax] or plan[0]

    torch.manual_seed(settings.seed)
    network = WordLevelNetwork(manifest.encoder.width, manifest.labels)
    if settings.from_scratch:
        yield from _cache_vectors(encoder, plan[0], threads)
        _standardise(network, encoder, plan[0])
    else:
        restore(network, base)
    output.mkdir(parents=True, exist_ok=True)
    fingerprint = hashlib.sha256(repr((settings, corpora)).encode(errors="replace")).hexdigest()
    loop = Loop(
        network.to(torch_device), settings.rate, settings.seed, output / CHECKPOINT, fingerprint
    )
    anchor = next(s for s in ("gum", *SCHEMES) if s in manifest.schemes)
    loss_of = partial(_loss, network, encoder, manifest, anchor)

    total, end = sum(map(len, plan)), 0
    scores: dict[str, float] = {}
    for epoch, steps in enumerate(plan, 1):
        end += len(steps)
        if loop.done >= end and end < total:
            continue
        stage = f"Epoch {epoch} of {len(plan)}"
        left = steps[len(steps) - (end - loop.done) :]
        yield from _cache_vectors(encoder, left, threads)
        losses = []
        for loss in loop.run(left, total, loss_of):
            losses.append(loss)
            yield Status(stage, len(steps) - (end - loop.done), len(steps), float(np.mean(losses)))
        scores = _dev_scores(loop.average, manifest, encoder, dev, threads)
        yield Status(stage, len(steps), len(steps), float(np.mean(losses or 0)), scores)
    _save(loop.average, replace(manifest, dev_scores=scores), output)
    (output / CHECKPOINT).unlink()


def _loss(
    network: WordLevelNetwork,
    encoder: CachingEncoder,
    manifest: Manifest,
    anchor: Scheme,
    item: Item,
) -> torch.Tensor:
    return Lesson(network, encoder, item).loss(manifest.labels, anchor)


def _device(name: str | None) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise AntecedeError("The device is cuda, but PyTorch finds no GPU. Use --device cpu.")
    return torch.device(name or ("cuda" if torch.cuda.is_available() else "cpu"))


def _check_output(output: Path) -> None:
    if output.is_file() or (output / FILE_NAME).exists():
        held = "is a file" if output.is_file() else "already holds a model"
        raise AntecedeError(f"{output} {held}. Name a new folder, or delete this one first.")


def _manifest(
    settings: Settings, base: Path, corpora: list[list[Annotated]], command: str
) -> Manifest:
    if not settings.from_scratch:
        start = Manifest.load(base)
    else:
        labels = inventory(text for corpus in corpora for text in corpus)
        start = Manifest("word-level", EncoderSpec(), labels, [], "That of its training data")
    schemes = {*start.schemes, *(source.scheme for source in settings.sources)}
    data = [f"{source.scheme}={'/'.join(source.path.parts[-2:])}" for source in settings.sources]
    return replace(start, schemes=sorted(schemes), data=[*start.data, *data], command=command)


def _cache_vectors(
    encoder: CachingEncoder, steps: list[list[Item]], threads: int
) -> Iterator[Status]:
    missing = [
        window
        for step in steps
        for item in step
        for window in encoder.windows(Text(item.annotated.document), item.window)
        if not encoder.has(window)
    ]
    for done, _ in enumerate(ordered_map(encoder.vectors, missing, threads), 1):
        yield Status("Encoding", done, len(missing))


def _standardise(
    network: WordLevelNetwork, encoder: CachingEncoder, steps: list[list[Item]]
) -> None:
    items = [step[0] for step in steps[:_SAMPLED_WINDOWS]]
    windows = [next(encoder.windows(Text(item.annotated.document), item.window)) for item in items]
    vectors = torch.from_numpy(np.concatenate([encoder.vectors(window) for window in windows]))
    network.words.mean.copy_(vectors.mean(dim=0))
    network.words.deviation.copy_(vectors.std(dim=0).clamp(min=0.01))


def _save(network: WordLevelNetwork, manifest: Manifest, folder: Path) -> None:
    """The manifest comes last: until it is there, the folder is no model."""
    export(copy.deepcopy(network).cpu(), folder)
    manifest.save(folder)


def _dev_scores(
    network: WordLevelNetwork,
    manifest: Manifest,
    encoder: CachingEncoder,
    dev: list[tuple[Source, list[Result]]],
    threads: int,
) -> dict[str, float]:
    """F1 on each dev set, through the exported graphs and the resolver that users run."""
    if not dev:
        return {}
    with tempfile.TemporaryDirectory() as folder:
        _save(network, manifest, Path(folder))
        resolver = WordLevelResolver(Path(folder), threads=threads, encoder=encoder)
    scores = {}
    for source, gold in dev:
        singletons = source.scheme != "ontonotes"
        documents = [result.document for result in gold]
        predicted = list(resolver.pipe(documents, scheme=source.scheme, singletons=singletons))
        if isinstance(documents[0]._source, GapRow):
            measure, f1 = "GAP F1", score_gap(gold, predicted).f1
        else:
            measure = "CoNLL F1"
            f1 = score(gold, predicted, singletons="keep" if singletons else "drop").conll
        scores[f"{'/'.join(source.path.parts[-2:])} {measure}"] = round(f1, 4)
    return scores

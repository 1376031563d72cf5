"""A training run of any method, from gold files to a model folder."""

from __future__ import annotations

import copy
import hashlib
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np
import torch
from torch import nn

from antecede.core.errors import AntecedeError
from antecede.models.catalogue import model_folder
from antecede.models.manifest import FILE_NAME, Manifest
from antecede.training.course import Course, Settings, Status
from antecede.training.loop import Loop

CHECKPOINT = "checkpoint.safetensors"
COURSES = {
    "word-level": "word_level.course:WordLevelCourse",
    "accurate": "accurate.course:AccurateCourse",
    "fast": "fast.course:FastCourse",
    "syntax": "syntax.course:SyntaxCourse",
    "mention-pair": "classic.course:MentionPairCourse",
    "mention-rank": "classic.course:MentionRankCourse",
    "feedforward": "classic.course:FeedforwardCourse",
    "end-to-end": "spans.course:EndToEndCourse",
    "span": "spans.course:SpanCourse",
    "question": "question.course:QuestionCourse",
    "choose": "choose.course:ChooseCourse",
    "relations": "relations.course:RelationsCourse",
}


def train(
    settings: Settings, output: Path, *, command: str, device: str | None, threads: int
) -> Iterator[Status]:
    """Train into `output`, going on from its checkpoint if it has one."""
    torch_device = pick_device(device)
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    _check_output(output)
    course = _course(settings, threads)
    course.read_dev()
    torch.manual_seed(settings.seed)
    yield from course.start()
    course.manifest = replace(course.manifest, command=command)
    output.mkdir(parents=True, exist_ok=True)
    loop = Loop(
        course.network.to(torch_device),
        settings.rate or course.rates[not settings.from_scratch],
        settings.seed,
        output / CHECKPOINT,
        _fingerprint(settings),
        course.step_size,
    )

    total, end = sum(map(len, course.plan)), 0
    scores: dict[str, float] = {}
    for epoch, steps in enumerate(course.plan, 1):
        end += len(steps)
        if loop.done >= end and end < total:
            continue
        stage = f"Epoch {epoch} of {len(course.plan)}"
        left = steps[len(steps) - (end - loop.done) :]
        yield from course.prepare(left)
        losses = []
        for loss in loop.run(left, total, course.loss):
            losses.append(loss)
            yield Status(stage, len(steps) - (end - loop.done), len(steps), float(np.mean(losses)))
        if settings.dev:
            with tempfile.TemporaryDirectory() as folder:
                _save(course, loop.average, {}, Path(folder))
                scores = course.dev_scores(Path(folder))
        yield Status(stage, len(steps), len(steps), float(np.mean(losses or 0)), scores)
    _save(course, loop.average, scores, output)
    (output / CHECKPOINT).unlink()


def pick_device(name: str | None) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise AntecedeError("The device is cuda, but PyTorch finds no GPU. Use --device cpu.")
    return torch.device(name or ("cuda" if torch.cuda.is_available() else "cpu"))


def _course(settings: Settings, threads: int) -> Course[Any, Any]:
    method = settings.model
    if method not in COURSES:
        method = Manifest.load(model_folder(settings.model)).method
    if method not in COURSES:
        raise AntecedeError(
            f"{settings.model} has nothing to learn. Train one of {', '.join(COURSES)}."
        )
    if settings.objective and method != "feedforward":
        raise AntecedeError(f"{method} has one objective only. Leave out --objective.")
    kind: type[Course[Any, Any]] = resolve_name(f"antecede.training.{COURSES[method]}")
    return kind(method, settings, threads)


def _fingerprint(settings: Settings) -> str:
    digest = hashlib.sha256(repr(settings).encode(errors="replace"))
    for source in settings.sources:
        for file in [source.path, *sorted(source.path.rglob("*"))]:
            if file.is_file():
                digest.update(file.read_bytes())
    return digest.hexdigest()


def _check_output(output: Path) -> None:
    if output.is_file() or (output / FILE_NAME).exists():
        held = "is a file" if output.is_file() else "already holds a model"
        raise AntecedeError(f"{output} {held}. Name a new folder, or delete this one first.")


def _save(
    course: Course[Any, Any], network: nn.Module, scores: dict[str, float], folder: Path
) -> None:
    """The manifest comes last: until it is there, the folder is no model."""
    course.save(copy.deepcopy(network).cpu().eval(), folder)
    replace(course.manifest, dev_scores=scores).save(folder)

"""The run that `resolve` and `rewrite` share: from inputs, through a model, to one output."""

from __future__ import annotations

import os
import sys
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from itertools import islice
from pathlib import Path

import typer

from antecede.api import load
from antecede.cli.feed import Outcome, outcomes
from antecede.cli.inputs import Inputs, identity
from antecede.cli.known import read_known
from antecede.cli.layout import RESUMABLE, Layout
from antecede.cli.options import usage_errors
from antecede.cli.progress import RunProgress
from antecede.cli.terminal import printable, say
from antecede.core.errors import AntecedeError
from antecede.core.resolver import Options, Resolver, Scheme, Singletons
from antecede.core.settings import MethodSettings
from antecede.formats import detection
from antecede.formats.atomic import write_pieces
from antecede.formats.faults import BadRecord
from antecede.models.catalogue import model_folder


@dataclass(frozen=True, kw_only=True)
class Settings:
    paths: list[str]
    source_format: str | None
    output: Path | None
    model: str
    device: str
    threads: int | None
    encoder: Path | None
    singletons: Singletons = "drop"
    scheme: Scheme
    threshold: float
    known: Path | None
    keep_going: bool
    resume: bool
    relations: bool
    method: MethodSettings


def run(settings: Settings, layout: Layout) -> None:
    """Whatever can be refused is refused before the model is loaded."""
    job = _Run(settings, layout)
    if settings.output and job.resumable():
        job.to_draft(settings.output)
    elif settings.resume:
        raise typer.BadParameter(
            f"It needs input from files, and -o with a file in {', '.join(RESUMABLE)}.",
            param_hint="--resume",
        )
    elif settings.output:
        write_pieces(job.loaded_pieces(), settings.output)
    else:
        for piece in job.loaded_pieces():
            sys.stdout.buffer.write(piece.encode())
            sys.stdout.buffer.flush()
    if job.bad:
        raise AntecedeError(f"{job.bad:,} of {job.records:,} records could not be resolved.")


class _Run:
    def __init__(self, settings: Settings, layout: Layout) -> None:
        self._settings, self._layout = settings, layout
        with usage_errors():
            Options(threshold=settings.threshold)
            if settings.source_format is not None:
                detection.checked(settings.source_format)
        self._inputs = Inputs(settings.paths or ["-"], settings.source_format)
        if self._inputs.holds(settings.output, settings.known):
            raise typer.BadParameter(
                f"{printable(str(settings.output or 'Standard output'))} is also an input. "
                "Write to another file, outside the input folders."
            )
        self._known = read_known(settings.known)
        self.records = self.bad = 0

    def resumable(self) -> bool:
        output = self._settings.output
        if output is None or self._inputs.live or self._layout.format not in RESUMABLE:
            return False
        if output.absolute().parent in (Path("/dev"), Path("/dev/fd")):
            return False
        return not output.exists() or bool(identity(output) and os.access(output, os.W_OK))

    def to_draft(self, output: Path) -> None:
        from antecede.cli.draft import Draft

        draft = Draft(output, self._fingerprints())
        with draft.claimed():
            if self._settings.resume and draft.exists():
                draft.restore()
                self.records, self.bad, _ = draft.place
                say(f"Resuming {output} after record {self.records:,}.")
            elif self._settings.resume:
                say(f"There is no unfinished run for {output}. Starting from the first record.")
            elif draft.exists():
                say(f"warning: Starting {output} again. --resume would finish the last run.")
            pieces = self._pieces(self._load())
            try:
                draft.finish((piece, self.records, self.bad) for piece in pieces)
            except (KeyboardInterrupt, AntecedeError):
                pieces.close()
                if draft.exists():
                    say(f"{output} is not written. Add --resume to go on from where this stopped.")
                raise

    def _fingerprints(self) -> dict[str, str]:
        from antecede.cli.draft import digest

        settings = self._settings
        files = list(filter(None, self._inputs.files))
        choices = settings.source_format, settings.singletons, settings.scheme, settings.threshold
        asked = settings.device, settings.relations, settings.method, self._known, self._layout
        return {
            "inputs": digest(files, named=True),
            "model": digest(sorted(model_folder(settings.model).iterdir()), named=False),
            "options": repr((*choices, *asked)),
            "version of antecede": version("antecede"),
        }

    def _load(self) -> Resolver:
        settings = self._settings
        if None in self._inputs.files and sys.stdin.isatty():
            say("Type or paste a text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
        return load(
            settings.model,
            device=settings.device,
            threads=settings.threads,
            encoder=settings.encoder,
            **vars(settings.method),
        )

    def loaded_pieces(self) -> Iterator[str]:
        yield from self._pieces(self._load())

    def _pieces(self, resolver: Resolver) -> Generator[str]:
        settings, inputs = self._settings, self._inputs
        with RunProgress() as progress:
            # On a terminal or in a pipe, the results may be heading for the same screen.
            if settings.output or identity(sys.stdout):
                progress.count_records(self.records, inputs.count)
            pipe = partial(
                resolver.pipe,
                singletons=settings.singletons,
                scheme=settings.scheme,
                threshold=settings.threshold,
                known=self._known,
                progress=progress.characters,
                relations=settings.relations,
            )
            found = outcomes(islice(inputs.records(), self.records, None), pipe, inputs.live)
            yield from self._layout.pieces(self._counted(found, progress), inputs.single)

    def _counted(self, found: Iterable[Outcome], progress: RunProgress) -> Iterator[Outcome]:
        for outcome in found:
            if isinstance(outcome, BadRecord):
                if not self._settings.keep_going:
                    hint = "" if outcome.line is None else " --keep-going goes on past bad records."
                    raise AntecedeError(f"{outcome}{hint}")
                say(f"error: {outcome}")
                self.bad += 1
            self.records += 1
            progress.records(self.records)
            yield outcome

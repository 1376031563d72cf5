"""An output file in the making, kept with all that a later run needs in order to finish it."""

from __future__ import annotations

import gzip
import hashlib
import json
import os
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from filelock import FileLock, Timeout

from antecede.core.errors import AntecedeError

_SECONDS_BETWEEN_SAVES = 1.0
_START_AGAIN = "Leave out --resume to start again."


class Place(NamedTuple):
    """How far a run has come: the records dealt with, the bad ones among them, and the bytes."""

    records: int = 0
    bad: int = 0
    size: int = 0


def digest(files: Iterable[Path], named: bool) -> str:
    """Changes with the content of any of the files and, if `named`, with its path."""
    whole = hashlib.sha256()
    for file in files:
        content = hashlib.sha256(os.fsencode(file) if named else b"")
        with suppress(OSError), file.open("rb") as stream:
            while block := stream.read(1 << 20):
                content.update(block)
        whole.update(content.digest())
    return whole.hexdigest()


class Draft:
    """A hidden folder beside the output. The output gets its name only when it is whole.

    The draft is never packed, so the bytes of a `.gz` do not show where a run was broken off.
    """

    def __init__(self, output: Path, job: Mapping[str, str]) -> None:
        """`job` has a fingerprint of each thing that the output depends on."""
        self.place = Place()
        self._output, self._job = output, job
        self._target = Path(os.path.realpath(output))
        self.folder = self._target.with_name(f".{self._target.name[:50]}.{self._tag()}.part")
        self._data, self._state = self.folder / "output", self.folder / "state.json"

    def _tag(self) -> str:
        """Stands in for the whole name, which may leave no room for more."""
        return hashlib.sha256(os.fsencode(self._target.name)).hexdigest()[:8]

    def exists(self) -> bool:
        return self._state.exists()

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keeps other runs out. The folder stays behind only if it holds work to resume."""
        with self._writing():
            self.folder.mkdir(exist_ok=True)
            try:
                lock = FileLock(self.folder / "lock").acquire(timeout=0)
            except Timeout:
                raise AntecedeError(
                    f"Another run is writing {self._output}. Wait for it, or choose another file."
                ) from None
        try:
            with lock:
                yield
        finally:
            if not self.exists():
                shutil.rmtree(self.folder, ignore_errors=True)

    def restore(self) -> None:
        """Takes up the place that the last run saved."""
        try:
            state = json.loads(self._state.read_bytes())
            changed = [part for part, mark in self._job.items() if state["job"][part] != mark]
            place = Place(*map(int, state["place"]))
            whole = self._data.stat().st_size >= place.size
        except (OSError, ValueError, KeyError, TypeError):
            whole = False
        if not whole:
            raise AntecedeError(f"The unfinished run in {self.folder} is damaged. {_START_AGAIN}")
        if changed:
            raise AntecedeError(
                f"{self._output} cannot be resumed: the {' and the '.join(changed)} changed "
                f"since it was begun. {_START_AGAIN}"
            )
        self.place = place

    def finish(self, pieces: Iterable[tuple[str, int, int]]) -> None:
        """Adds each piece, which comes with the counts of records and bad records so far."""
        with self._writing():
            if not self.place.records:
                self._state.unlink(missing_ok=True)
            with self._data.open("ab") as stream:
                stream.truncate(self.place.size)
                saved = time.monotonic()
                try:
                    for piece, records, bad in pieces:
                        size = self.place.size + stream.write(piece.encode())
                        self.place = Place(records, bad, size)
                        if time.monotonic() - saved > _SECONDS_BETWEEN_SAVES:
                            self._save(stream)
                            saved = time.monotonic()
                finally:
                    self._save(stream)
            whole = self._packed() if self._output.suffix.lower() == ".gz" else self._data
            if self._target.exists():
                shutil.copymode(self._target, whole)
            # The state goes first: a kill in between then costs time, and leaves no damaged draft.
            self._state.unlink(missing_ok=True)
            whole.replace(self._target)

    def _save(self, data: BinaryIO) -> None:
        if self.place.records:
            _sync(data)
            fresh = self._state.with_suffix(".new")
            with fresh.open("wb") as stream:
                stream.write(json.dumps({"job": self._job, "place": self.place}).encode())
                _sync(stream)
            fresh.replace(self._state)

    def _packed(self) -> Path:
        path = self._data.with_suffix(".gz")
        with self._data.open("rb") as plain, path.open("wb") as stream:
            with gzip.GzipFile("", "wb", fileobj=stream, mtime=0) as packed:
                shutil.copyfileobj(plain, packed)
            _sync(stream)
        return path

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise AntecedeError(
                f"{self._output} cannot be written: {error.strerror or error}. "
                "Check that its folder exists, is writable and has room."
            ) from error


def _sync(stream: BinaryIO) -> None:
    stream.flush()
    os.fsync(stream.fileno())

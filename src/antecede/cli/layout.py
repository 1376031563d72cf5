"""What `resolve` and `rewrite` print for each record."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import typer

from antecede.cli.explaining import explain
from antecede.cli.feed import Outcome
from antecede.cli.options import usage_errors
from antecede.cli.render import render
from antecede.cli.terminal import printable
from antecede.core.document import Document
from antecede.core.result import Entity, Result
from antecede.files import serialise
from antecede.formats import detection
from antecede.formats.faults import BadRecord
from antecede.formats.jsonl.explanations import explanation_records
from antecede.formats.jsonl.writer import as_list, to_record
from antecede.formats.records import Record, dumped
from antecede.formats.text import TextSource

# The formats in which nothing that is written depends on the records before.
RESUMABLE = ("jsonl", "clusters", "text")
WITH_REWRITES = ("text", "json", "jsonl")


def destination(output: Path | None, to: str | None) -> tuple[Path | None, str | None]:
    """The file, or None for standard output, and the format if the user has shown one."""
    file = None if output in (Path("-"), Path("/dev/stdout")) else output
    with usage_errors():
        if file:
            return file, detection.for_output(file, to)
        return None, None if to is None else detection.checked(to, detection.WRITABLE)


@dataclass(frozen=True, kw_only=True)
class Layout:
    format: str | None
    """None gives text for one plain text, and `jsonl` for anything else."""
    to_file: bool
    entities: bool
    """Whether the format `text` shows the entities."""
    rewrite: Mapping[str, Any] | None = None
    """The arguments of `Result.rewrite`, if it is wanted."""
    edits: bool = False
    explain: bool = False
    mentions_only: bool = False

    def __post_init__(self) -> None:
        if self.rewrite is not None and self.format not in (None, *WITH_REWRITES):
            raise typer.BadParameter(
                f"{self.format} cannot hold rewritten text. Use {', '.join(WITH_REWRITES)}."
            )
        if self.explain and self.format not in WITH_REWRITES:
            raise typer.BadParameter(f"--explain needs one of {', '.join(WITH_REWRITES)}.")
        if self.edits and self.format == "text":
            raise typer.BadParameter("text cannot hold edits. Use json or jsonl.")

    def pieces(self, outcomes: Iterable[Outcome], single: bool) -> Iterator[str]:
        """`single` says that the outcomes are those of one file. None is read ahead."""
        if self.mentions_only:
            outcomes = (_unlinked(each) if isinstance(each, Result) else each for each in outcomes)
        terminal = not self.to_file and sys.stdout.isatty()
        if self.format == "text" and self.entities:
            colour = terminal and not os.environ.get("NO_COLOR")
            return (self._view(result, colour) for result in _good(outcomes))
        pieces = self._data(outcomes, single)
        return _for_terminal(pieces) if terminal else pieces

    def _view(self, result: Result, colour: bool) -> str:
        view = "".join(render(result, colour))
        if self.explain:
            view += "".join(explain(result))
        if self.rewrite is None:
            return view
        return f"{view}Rewritten:\n{printable(self._text(result).rstrip())}\n\n"

    def _data(self, outcomes: Iterable[Outcome], single: bool) -> Iterator[str]:
        if self.format and self.format in (*detection.TOKENISED, "html"):
            yield from serialise(_good(outcomes), self.format)
        elif self.format == "json":
            yield from as_list(dumped(self._record(outcome)) for outcome in outcomes)
        elif self.format == "text":
            for result in _good(outcomes):
                text = self._text(result)
                yield text if _is_plain(result, single) else text.rstrip("\r\n") + "\n\n"
        else:
            for outcome in outcomes:
                if isinstance(outcome, Result) and not self.format and _is_plain(outcome, single):
                    yield self._text(outcome)
                else:
                    yield dumped(self._record(outcome)) + "\n"

    def _text(self, result: Result) -> str:
        rewritten = result.rewrite(**self._arguments(result))
        return "".join(serialise(Result(Document(rewritten)), "text"))

    def _arguments(self, result: Result) -> dict[str, Any]:
        """One span serves texts of any length, so it stops at the end of each."""
        arguments = dict(self.rewrite or {})
        if span := arguments.get("span"):
            arguments["span"] = tuple(min(edge, len(result.text)) for edge in span)
        return arguments

    def _record(self, outcome: Outcome) -> Record:
        if isinstance(outcome, BadRecord):
            place = {"file": outcome.file, "line": outcome.line}
            return {"id": outcome.id, "error": outcome.message, **place}
        record = to_record(outcome)
        if self.rewrite is not None:
            record["rewritten"] = outcome.rewrite(**self._arguments(outcome))
            if self.edits:
                record["edits"] = list(map(asdict, outcome.edits(**self._arguments(outcome))))
        if self.explain:
            record["explanations"] = explanation_records(outcome)
        return record


def _good(outcomes: Iterable[Outcome]) -> Iterator[Result]:
    return (outcome for outcome in outcomes if isinstance(outcome, Result))


def _unlinked(result: Result) -> Result:
    alone = [Entity((m,), type=entity.type) for entity in result.entities for m in entity.mentions]
    alone.sort(key=lambda entity: (entity.mentions[0].start, -entity.mentions[0].end))
    return Result(result.document, tuple(alone))


def _is_plain(result: Result, single: bool) -> bool:
    return single and isinstance(result.document._source, TextSource)


def _for_terminal(pieces: Iterable[str]) -> Iterator[str]:
    piece = "\n"
    for piece in pieces:
        yield printable(piece)
    if not piece.endswith("\n"):
        yield "\n"

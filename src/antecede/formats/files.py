"""Reads and writes files and folders in any format."""

from __future__ import annotations

import os
from pathlib import Path

from antecede.core.result import Result
from antecede.formats import conll, conllu, gap, winobias
from antecede.formats.decoding import decode, opened


def read(path: str | os.PathLike[str], format: str | None = None) -> list[Result]:
    path = Path(path)
    results: list[Result] = []
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_dir() or file.suffix in (".txt", ".md", ""):
            continue
        with opened(file) as stream:
            text = decode(stream.read(), str(file))
        if file.suffix == ".tsv":
            results += gap.read(text, str(file))
        elif file.suffix in (".dev", ".test"):
            results += winobias.read(text, str(file))
        else:
            results += (conll if text.startswith("#begin") else conllu).read(text, str(file))
    return results

"""The names of the formats, and which one a file is in."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import PurePath

from antecede.core.errors import AntecedeError
from antecede.formats import winobias
from antecede.formats.conll.reader import CELL
from antecede.formats.decoding import split_lines

TWO_WAY = ("text", "json", "jsonl", "conll", "conllu", "clusters")
WRITABLE = (*TWO_WAY, "html")
READABLE = (*TWO_WAY, "gap", "winobias", "trees")
JSON = ("json", "jsonl", "clusters")
TOKENISED = ("conll", "conllu", "clusters")

_EXTENSIONS = {
    **dict.fromkeys((".txt", ".text", ".md", ".markdown", ".rst"), "text"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".jsonlines", ".clusters"), "clusters"),
    **dict.fromkeys((".ptb", ".mrg", ".tree", ".trees"), "trees"),
    ".json": "json",
    ".conll": "conll",
    ".conllu": "conllu",
}
_SAMPLE = 65_536

_OPENINGS = {
    "jsonl": re.compile(r'\s*\{[ \t]*["}]'),
    "json": re.compile(r'\s*(?:\[\s*\]\s*$|(?:\[\s*)?\{\s*["}])'),
    "conll": re.compile(r"(?:#.*\n)*?#[ \t]*begin document"),
    "gap": re.compile(r'(?:.*[\t,;][" ]*)?(?:Pronoun-offset|A-coref)[" ]*[\t,;]', re.IGNORECASE),
    "trees": re.compile(r"\s*\(\s*(?:[A-Z][-=\w]*\s*)?\(\s*[A-Z][-=\w$]*[\s(]"),
}
_CONLLU_START = re.compile(r"(?:1|1-\d+|0\.1)\s")


def checked(format: str, names: tuple[str, ...] = READABLE) -> str:
    """The format's name, if it is one of `names`."""
    name = str(format).lower()
    if name not in names:
        use = "read" if name in READABLE else "written" if name in WRITABLE else None
        fault = f"{name} can only be {use}" if use else f"There is no format {format!r}"
        raise AntecedeError(f"{fault}. Use one of {', '.join(names)}.")
    return name


def from_extension(path: PurePath) -> str | None:
    suffix = PurePath(path.name.lower().removesuffix(".gz")).suffix
    return _EXTENSIONS.get(suffix)


def for_output(path: PurePath, format: str | None) -> str:
    if format is not None:
        return checked(format, WRITABLE)
    # Not among the extensions, since a web page that is given as input is read as prose.
    if path.name.lower().removesuffix(".gz").endswith((".html", ".htm")):
        return "html"
    found = "conll" if path.name.lower().endswith("_conll") else from_extension(path)
    if found is None:
        raise AntecedeError(
            f"{path}: The extension does not say which format to write. "
            f"Name one of {', '.join(WRITABLE)}, with --to or format=."
        )
    return checked(found, WRITABLE)


def from_content(text: str) -> str | None:
    """The format that the text's opening clearly shows, or None for prose."""
    lines = split_lines(text[:_SAMPLE])
    lines = [line.strip() for line in lines[: -1 if len(text) > _SAMPLE else None] if line.strip()]
    opening = "\n".join(lines) or text[:_SAMPLE]
    for format, pattern in _OPENINGS.items():
        if pattern.match(opening):
            return format
    rows = [line for line in lines if not line.startswith("#")][:50]
    if not rows:
        return "conllu" if any(line.startswith("# newdoc") for line in lines) else None
    cells = [row.split("\t") if row.count("\t") == 9 else row.split() for row in rows]
    if _CONLLU_START.match(rows[0]) and (
        (len(cells[0]) == 10 and re.fullmatch(r"\d+|_", cells[0][6]) and "_" in cells[0])
        or any(line.startswith(("# newdoc", "# sent_id", "# global.Entity")) for line in lines)
    ):
        return "conllu"
    if winobias.LINE.fullmatch(rows[0]) and _most(winobias.LINE.fullmatch(row) for row in rows):
        return "winobias"
    lasts = [row[-1] for row in cells if len(row) == len(cells[0]) > 1]
    marked = [last for last in lasts if CELL.fullmatch(last)]
    if len(marked) > max(1, len(rows) * 0.9) and {"-", "_"} & set(marked):
        return "conll"
    return None


def _most(tests: Iterable[object]) -> bool:
    outcomes = list(map(bool, tests))
    return sum(outcomes) * 2 >= len(outcomes)

"""Measure the default rewrite: on labelled cases, and on pronouns sampled from real text.

    python benchmarks/rewrites.py cases FILE      exact rewrites, where the links are right
    python benchmarks/rewrites.py draw --seed N   start a new sample, without labels
    python benchmarks/rewrites.py sample          count the labels; print the rows that need one
    python benchmarks/rewrites.py label --wrong 3 17 --ungrammatical 42

The sample comes from $ANTECEDE_DATA/unlabelled: each file in turn, the opening of a document, at
most two rewritten pronouns from it. Its file holds no text, only a document's id, offsets, a hash
of the replacement and two labels. A label counts only while the model gives that replacement.

`label` answers for every row that `sample` printed, so read them all first. A link is right if
the entity's name stands for what the pronoun meant. A rewrite is grammatical if it adds no fault
to its sentence; repeating a name is no fault.
"""

from __future__ import annotations

import argparse
import gzip
import hashlib
import json
import os
import random
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import Any

from cases import document, read_cases, readings, run_case

import antecede
from antecede import AntecedeError, Edit, Resolver, Result

Row = dict[str, Any]

_LABELS = Path(__file__).with_name("rewrites.jsonl")
_EXCERPT = 800
_PER_EXCERPT = 2
_SHOWN = 90
_PRONOUN = re.compile(r"(?:he|him|his|she|hers?|its?|they|them|theirs?|['’]em)\b", re.IGNORECASE)


def count_cases(resolver: Resolver, path: Path) -> None:
    cases = [case for case in read_cases(path) if "rewritten" in case]
    linked = [case for case in cases if not run_case(resolver, case)]
    exact = 0
    for case in linked:
        parts = [(part, part["text"]) for part in readings(case)[1:]]
        parts += [(part, part["rewritten"]) for part in (case, *case.get("batch", ()))]
        wrong = [
            (got, wanted)
            for part, wanted in parts
            if (got := resolver.resolve(document(part)).rewrite())
            not in (wanted, *part.get("rewritten_also_ok", ()))
        ]
        exact += not wrong
        for got, wanted in wrong:
            print(f"{case.get('id', '?')}\n  got     {got!r}\n  wanted  {wanted!r}")
    print(
        f"{len(cases)} cases with a rewrite; links right in {len(linked)}; of those, {exact} exact"
    )


@cache
def corpus() -> dict[str, dict[str, str]]:
    """The texts of each file, by id."""
    paths = sorted(Path(os.environ.get("ANTECEDE_DATA", ""), "unlabelled").glob("*.jsonl.gz"))
    if not paths:
        raise AntecedeError("Set ANTECEDE_DATA to the folder that holds unlabelled/*.jsonl.gz.")
    files = {}
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            files[path.name] = {record["id"]: record["text"] for record in map(json.loads, lines)}
    return files


def excerpt_end(text: str) -> int:
    ends = [found.end() for found in re.finditer(r"[.?!][\"”']?(?=\s|$)", text[: _EXCERPT + 1])]
    return ends[-1] if ends else 0


def replacements(result: Result) -> dict[int, tuple[Edit, str]]:
    """Each pronoun's edit by its start, with a hash of it and of the verbs changed around it."""
    edits = result.edits()
    places = [number for number, edit in enumerate(edits) if _PRONOUN.match(edit.old)]
    found = {}
    for before, place, after in zip([-1, *places], places, [*places[1:], None], strict=False):
        written = json.dumps([edit.new for edit in edits[before + 1 : after]])
        found[edits[place].start] = edits[place], hashlib.sha256(written.encode()).hexdigest()[:12]
    return found


def draw(resolver: Resolver, seed: int, size: int) -> list[Row]:
    chance = random.Random(seed)
    queues = [(texts, chance.sample(sorted(texts), len(texts))) for texts in corpus().values()]
    rows: list[Row] = []
    for texts, queue in cycle(queues):
        if len(rows) >= size or not any(left for _, left in queues):
            break
        if not queue:
            continue
        name = queue.pop()
        stop = excerpt_end(texts[name])
        found = replacements(resolver.resolve(texts[name][:stop]))
        for start in sorted(chance.sample(sorted(found), min(_PER_EXCERPT, len(found)))):
            rows.append({"seed": seed, "id": name, "excerpt_end": stop, "start": start})
    return rows[:size]


def current(resolver: Resolver, rows: Sequence[Row]) -> Iterator[tuple[int, Result, Edit, str]]:
    """The rows whose pronoun the model rewrites, each with its number from 1."""
    texts = {name: text for file in corpus().values() for name, text in file.items()}
    resolve = cache(resolver.resolve)
    for number, row in enumerate(rows, 1):
        result = resolve(texts[row["id"]][: row["excerpt_end"]])
        if found := replacements(result).get(row["start"]):
            yield number, result, *found


def show(number: int, result: Result, edit: Edit, context: int) -> None:
    """The original text before the pronoun, and the rewritten text after it."""
    before = result.text[max(edit.start - context, 0) : edit.start]
    near = [e for e in result.edits() if 0 <= edit.start - e.end < 8 and not _PRONOUN.match(e.old)]
    after = result.rewrite()[edit.new_end : edit.new_end + _SHOWN]
    verbs = "".join(f" ({other.old} → {other.new})" for other in near)
    print(number, " ".join(f"{before}[{edit.old} → {edit.new}]{after}{verbs}".split()))


def count_sample(resolver: Resolver, rows: Sequence[Row], context: int) -> None:
    valid, stale = [], 0
    for number, result, edit, digest in current(resolver, rows):
        if rows[number - 1].get("hash") == digest:
            valid.append(rows[number - 1])
        else:
            stale += 1
            show(number, result, edit, context)
    right = [row for row in valid if row["link_right"]]
    good = sum(row["grammatical"] for row in right)
    print(
        f"{len(rows)} pronouns: {len(valid)} model-labelled, {stale} need a label, "
        f"{len(rows) - len(valid) - stale} no longer rewritten"
    )
    if right:
        print(f"link right: {len(right)} of {len(valid)} ({len(right) / len(valid):.1%})")
        print(f"grammatical, where the link is right: {good} ({good / len(right):.1%})")


def label(resolver: Resolver, rows: Sequence[Row], wrong: list[int], faulty: list[int]) -> None:
    for number, _, _, digest in current(resolver, rows):
        row = rows[number - 1]
        if row.get("hash") != digest:
            row.update(hash=digest, link_right=number not in wrong)
            row.update(grammatical=number not in faulty)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("-m", "--model", default="word-level", help="default: %(default)s")
    parser.add_argument("--labels", type=Path, default=_LABELS, help="the sample's file")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("cases").add_argument("file", type=Path)
    drawing = commands.add_parser("draw")
    drawing.add_argument("--seed", type=int, required=True)
    drawing.add_argument("--size", type=int, default=200)
    commands.add_parser("sample").add_argument(
        "--context", type=int, default=240, help="characters shown before a pronoun"
    )
    labelling = commands.add_parser("label")
    for name in ("--wrong", "--ungrammatical"):
        labelling.add_argument(name, type=int, nargs="*", default=[], metavar="ROW")
    options = parser.parse_args(arguments)
    try:
        run(antecede.load(options.model, threads=1), options)
    except (AntecedeError, OSError) as error:
        parser.exit(1, f"{error}\n")


def run(resolver: Resolver, options: argparse.Namespace) -> None:
    if options.command == "cases":
        count_cases(resolver, options.file)
        return
    if options.command == "draw":
        rows = draw(resolver, options.seed, options.size)
    else:
        rows = list(map(json.loads, options.labels.read_text(encoding="utf-8").splitlines()))
    if options.command == "sample":
        count_sample(resolver, rows, options.context)
        return
    if options.command == "label":
        label(resolver, rows, options.wrong, options.ungrammatical)
    options.labels.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    main()

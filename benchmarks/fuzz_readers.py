"""Feeds damaged files to the readers. Nothing but an AntecedeError may come out.

Whatever is read is also written in every format, and that output must be readable.

    python benchmarks/fuzz_readers.py --seconds 180 --seed 1
"""

import argparse
import gzip
import json
import random
import re
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from pathlib import Path

import antecede
from antecede.formats import detection
from antecede.formats.conllu import raw_text
from antecede.formats.conllu.source import ConlluSource
from antecede.formats.files import documents

SAMPLES = Path(__file__).parent.parent / "tests" / "formats" / "samples"
PIECES = [
    *'()[]{}|-_=<,.:#"\\ \t\n\r\0\x0c\x85\xa0\u2028\ufeff²٣é😀019',
    *["\n\n", "\\ud800", "9" * 5000, "[1/2]", "[2/2]", "[1/0]", "0.1", "1-2", "(1", "1)", "e1)"],
    *["(e1", "\n# newdoc\n", "\n#begin document\n", "\n#end document\n", "Entity=", "-NONE-"],
]
VALUES = [None, True, -1, 0, 3, 10**400, 1.5, "", " ", "a\nb", "\ud800", [], [[]], [0, 0], {}, [{}]]
ENCODINGS = ["utf-8"] * 8 + ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"]


def damaged_text(text: str, chance: random.Random) -> str:
    pattern = chance.choice([r"(?s).", r".*\n?", r"\w+|\W", r"\S+|\s"])
    items = re.findall(pattern, text) or [""]
    at = chance.randrange(len(items))
    new = chance.choice([chance.choice(PIECES), chance.choice(items), ""])
    items[at : at + chance.choice([0, 1, 1, 1, 3, 30])] = [new]
    return "".join(items)


def damaged_value(value: object, chance: random.Random) -> object:
    if not isinstance(value, dict | list) or not value or chance.random() < 0.15:
        return chance.choice(VALUES)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy = value.copy()
    copy[key] = damaged_value(value[key], chance)
    return copy


def damaged(text: str, chance: random.Random) -> bytes:
    if text.startswith("{") and chance.random() < 0.7:
        text = json.dumps(damaged_value(json.loads(chance.choice(text.splitlines())), chance))
    else:
        for _ in range(chance.choice([1, 1, 2, 5])):
            text = damaged_text(text, chance)
    return text.encode(chance.choice(ENCODINGS), "replace")


def attempt(path: Path, format: str | None, output: Path, target: str) -> str:
    list(documents(path, format))
    try:
        results = antecede.read(path, format)
    except antecede.AntecedeError:
        return "refused"
    for result in results:
        if isinstance(result.document._source, ConlluSource):
            raw_text(result)
    # Dropping an entity makes the writers build the coreference anew.
    fewer = [antecede.Result(r.document, r.entities[1:], _links=r._links) for r in results]
    antecede.write(results + fewer, output, target)
    if target != "text" and len(antecede.read(output, target)) != 2 * len(results):
        raise AssertionError(f"{target} lost a document")
    return "read"


def seeds(folder: Path) -> dict[str, str]:
    for name in ("story.jsonl", "story.json"):
        antecede.write(antecede.read(SAMPLES / "story.conllu"), folder / name)
    (folder / "short.conll").write_text("Omar (1)\nsaw -\nhis (2|(1)\ncat 2)\n\nIt (2)\n")
    return {path.name: path.read_text("utf-8") for path in (*SAMPLES.iterdir(), *folder.iterdir())}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=180)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    warnings.simplefilter("ignore", antecede.AntecedeWarning)
    chance = random.Random(options.seed)
    outcomes: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        texts = sorted(seeds(folder).items())
        deadline = time.monotonic() + options.seconds
        while time.monotonic() < deadline:
            name, text = chance.choice(texts)
            data = damaged(text, chance)
            if chance.random() < 0.05:
                name, data = f"{name}.gz", gzip.compress(data, mtime=0)
            if chance.random() < 0.05:
                data = data[: chance.randrange(len(data) + 1)]
            path = folder / chance.choice([name, name, "unnamed.key"])
            path.write_bytes(data)
            format = chance.choice(detection.READABLE) if chance.random() < 0.1 else None
            target = chance.choice(detection.TWO_WAY)
            try:
                outcomes[attempt(path, format, folder / "output", target)] += 1
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                fault = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
                if fault not in outcomes:
                    print(f"{fault}: {error}\n  {path.name} as {format} to {target}: {data!r}")
                outcomes[fault] += 1
    print(dict(outcomes))
    return int(bool(outcomes.keys() - {"read", "refused"}))


if __name__ == "__main__":
    sys.exit(main())

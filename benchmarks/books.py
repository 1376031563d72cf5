"""Whole novels: how time and memory grow, and whether the characters stay apart.

python benchmarks/books.py DATA [--only growth|characters]
"""

import argparse
import gzip
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from measuring import peak_megabytes

import antecede

CHARACTERS = ("Elizabeth", "Jane", "Mr. Darcy", "Miss Darcy", "Mr. Bingley", "Miss Bingley")


def novel(data, title):
    (path,) = (data / "novels").glob(f"*_{title}.txt.gz")
    return gzip.decompress(path.read_bytes()).decode()


def growth(data):
    text = novel(data, "david_copperfield")
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for part in (text[: len(text) // 10], text):
            path = Path(folder) / "part.txt"
            path.write_text(part, encoding="utf-8")
            started = time.perf_counter()
            peak = peak_megabytes([sys.executable, "-m", "antecede", "resolve", path])
            times.append(time.perf_counter() - started)
            print(f"{len(part.split()):,} words: {times[-1]:.0f} s, {peak:.0f} MB")
    print(f"ratio of times {times[1] / times[0]:.1f}")


def characters(data):
    """A use of a name counts for an entity only if a mention has exactly its span, or adds 's."""
    text = novel(data, "pride_and_prejudice")
    entities = antecede.resolve(text).entities
    owners = {(m.start, m.end): n for n, entity in enumerate(entities) for m in entity.mentions}
    for name in CHARACTERS:
        # Not as part of a longer name, such as "Miss Elizabeth Bennet".
        pattern = r"(?<!Miss\s)\b" + name.replace(".", r"\.").replace(" ", r"\s+") + r"\b"
        uses = [use.span() for use in re.finditer(pattern + r"(?!\s+Bennet)", text)]
        found = Counter(owners.get((a, b), owners.get((a, b + 2))) for a, b in uses)
        del found[None]
        ((number, count),) = found.most_common(1)
        entity = entities[number]
        print(f"{name}: {count / len(uses):.1%} of {len(uses)} in entity {number}, {entity.name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["growth", "characters"])
    options = parser.parse_args()
    for benchmark in (growth, characters):
        if options.only in (None, benchmark.__name__):
            benchmark(options.data)

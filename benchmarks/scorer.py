"""The scorer's agreement with the official ones, its speed and its memory.

Run: ANTECEDE_DATA=FOLDER python benchmarks/scorer.py
"""

import json
import os
import random
import resource
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import antecede
from antecede.formats.files import read

MENTIONS, ENTITIES = 50_000, 10_000


def agreement(folder):
    cases = list(map(json.loads, (folder / "expected.jsonl").read_text().splitlines()))
    differences = []
    for case in cases:
        files = folder / case["key"], folder / case["response"]
        scores = antecede.score(*files, match=case["match"], singletons=case["singletons"])
        differences += [
            abs(getattr(getattr(scores, name), part) - value)
            for name, expected in case["scores"].items()
            for part, value in expected.items()
        ]
    print(f"{len(cases)} official cases: largest difference {max(differences):.5f}")


def best_of_three(work):
    seconds = []
    for _ in range(3):
        started = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - started)
    return min(seconds)


def litbank(folder):
    splits = [folder / split for split in ("train", "dev", "test")]
    key = [result for split in splits for result in read(split)]
    reading = best_of_three(lambda: [read(split) for split in splits])
    print(f"LitBank, {len(key)} documents: read in {reading:.2f} s")
    for name, work in {
        "in memory": lambda: antecede.score(key, key),
        "from files, both sides read": lambda: [antecede.score(split, split) for split in splits],
    }.items():
        seconds = best_of_three(work)
        print(f"  against themselves, {name}: {seconds:.2f} s, {seconds / reading:.2f} times")


def long_document(share_moved):
    """Seconds and peak megabytes, with a share of the mentions moved to random entities."""
    document = antecede.Document.from_tokens([["word"] * 20] * (MENTIONS // 20))
    generator = random.Random(0)

    def result(share):
        entities = {}
        for index, (start, end) in enumerate(document.tokens):
            owner = (
                generator.randrange(ENTITIES) if generator.random() < share else index % ENTITIES
            )
            entities.setdefault(owner, []).append(antecede.Mention(start, end, "word"))
        return antecede.Result(
            document, tuple(antecede.Entity(tuple(e)) for e in entities.values())
        )

    key, response = result(0), result(share_moved)
    started = time.perf_counter()
    antecede.score(key, response)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.perf_counter() - started, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def main():
    if not os.environ.get("ANTECEDE_DATA"):
        sys.exit("Set ANTECEDE_DATA to the folder of corpora.")
    data = Path(os.environ["ANTECEDE_DATA"])
    warnings.simplefilter("ignore", antecede.AntecedeWarning)
    # First, and each in a new process, because a child's peak memory starts from its parent's.
    for share in (0, 0.3, 1):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            seconds, megabytes = process.submit(long_document, share).result()
        print(
            f"{MENTIONS:,} mentions in {ENTITIES:,} entities, {share:.0%} moved at random: "
            f"{seconds:.1f} s, peak {megabytes:.0f} MB"
        )
    agreement(data / "scorer-cases")
    litbank(data / "litbank")


if __name__ == "__main__":
    main()

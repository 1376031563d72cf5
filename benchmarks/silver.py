"""Model-labelled training files for distillation: unlabelled text, resolved by a teacher.

    python benchmarks/silver.py DATA modern|novels OUT.jsonl [--words N] [-m MODEL] [--threads N]

`modern` takes the openings of documents from each genre in turn, under OntoNotes' rules. `novels`
takes passages of each novel in turn, under LitBank's. Texts that other benchmarks use are left out.
"""

import argparse
import gzip
import json
import re
from itertools import chain, zip_longest
from pathlib import Path
from random import Random

import antecede

SCHEMES = {"modern": "ontonotes", "novels": "litbank"}
# Turns in each round. These have the most third-person pronouns to resolve.
TURNS = {"wikipedia_biographies": 6, "wikinews": 3, "fairytaleqa": 2, "wikipedia_leads": 2}
MEASURED_NOVELS = ("pride_and_prejudice", "david_copperfield")


def passages(text, words):
    """Runs of whole paragraphs."""
    held = []
    for paragraph in re.split(r"\n\s*\n", text):
        held.append(paragraph)
        if sum(len(each.split()) for each in held) >= words:
            yield "\n\n".join(held)
            held = []


def modern(data):
    labels = Path(__file__).with_name("rewrites.jsonl").read_text(encoding="utf-8")
    measured = {json.loads(line)["id"] for line in labels.splitlines()}
    for path in sorted(data.glob("unlabelled/*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            records = [record for record in map(json.loads, lines) if record["id"] not in measured]
        Random(0).shuffle(records)
        records.sort(key=lambda record: not record["id"].endswith("#0"))
        texts = [next(passages(record["text"], 500), record["text"]) for record in records]
        turns = TURNS.get(path.name.partition(".")[0], 1)
        yield from (texts[turn::turns] for turn in range(turns))


def novels(data):
    for path in sorted(data.glob("novels/*.txt.gz")):
        if not any(title in path.name for title in MEASURED_NOVELS):
            # The first and last passages may hold a table of contents or a licence.
            yield list(passages(gzip.decompress(path.read_bytes()).decode(), 1200))[2:-3]


def choose(data, kind, words):
    queues = {"modern": modern, "novels": novels}[kind](data)
    for text in filter(None, chain.from_iterable(zip_longest(*queues))):
        if (words := words - len(text.split())) < 0:
            return
        yield text


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("kind", choices=SCHEMES)
    parser.add_argument("output", type=Path)
    parser.add_argument("--words", type=int, default=350_000)
    parser.add_argument("-m", "--model", default="accurate")
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    teacher = antecede.load(options.model, threads=options.threads)
    texts = choose(options.data, options.kind, options.words)
    results = teacher.pipe(texts, scheme=SCHEMES[options.kind], singletons=True)
    antecede.write(results, options.output)


if __name__ == "__main__":
    main()

"""The table that compares every method on OntoGUM, with each one's own mentions.

    python benchmarks/methods.py DATA [--split dev|test] [--only NAME...]

Speed is on two threads, and is also given as a share of the default model's in the same run.
`question` takes an encoder pass for each mention, so it is run on every sixth document.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import antecede
from antecede.evaluation.pronouns import pronoun_accuracy
from antecede.models.catalogue import DEFAULT, NAMES

VARIANTS = {
    "hobbs": [
        ("on the corpus's trees", {}, True),
        ("every candidate kept", {"mention_filter": False}, False),
    ],
    "similarity": [
        ("w = 0", {"w": 0}, False),
        ("w = 1", {"w": 1}, False),
        # With no decay, all that agree score alike, and the nearest wins the tie.
        ("nearest agreeing mention", {"w": 0, "tau": 0}, False),
        ("nearest agreeing mention, on the corpus's trees", {"w": 0, "tau": 0}, True),
    ],
    "mention-rank": [("every candidate kept", {"mention_filter": False}, False)],
}


def with_gold_trees(document, folder):
    (parsed,) = antecede.read(folder / f"{document.id}.ptb")
    assert len(parsed.document.tokens) == len(document.tokens), document.id
    return replace(document, _trees=parsed.document._trees)


def measure(resolver, gold, trees=None):
    documents = [replace(key.document, _syntax=None, _source=None) for key in gold]
    if trees:
        documents = [with_gold_trees(document, trees) for document in documents]
    resolver.resolve("Omar sold his bicycle.")
    started = time.perf_counter()
    predicted = list(resolver.pipe(documents))
    speed = sum(len(document.tokens) for document in documents) / (time.perf_counter() - started)
    conll = antecede.score(gold, predicted, singletons="drop").conll
    return conll, pronoun_accuracy(gold, predicted), speed


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--only", nargs="+", default=NAMES, metavar="NAME")
    options = parser.parse_args()
    gold = antecede.read(options.data / "ontogum" / options.split)
    trees = options.data / "gum-trees" / options.split

    print("| model | CoNLL F1 | pronoun accuracy | words a second | share of the default's |")
    print("|---|---|---|---|---|")
    pace = None
    for name in dict.fromkeys([DEFAULT, *options.only]):
        for title, settings, gold_trees in [("", {}, False), *VARIANTS.get(name, [])]:
            sample = gold[::6] if name == "question" else gold
            resolver = antecede.load(name, threads=2, **settings)
            conll, pronouns, speed = measure(resolver, sample, trees if gold_trees else None)
            pace = pace or speed
            label = f"`{name}`, {title}" if title else f"`{name}`"
            timing = " |" if title else f"{speed:,.0f} | {speed / pace:.2f}"
            print(f"| {label} | {100 * conll:.1f} | {pronouns:.1%} | {timing} |", flush=True)


if __name__ == "__main__":
    main()

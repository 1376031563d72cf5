"""The accuracy of a model on each corpus.

python benchmarks/accuracy.py DATA [--split dev|test] [-m MODEL]
"""

import argparse
from pathlib import Path

import antecede
from antecede.evaluation.benchmark import Benchmark, Setup
from antecede.evaluation.run import evaluate


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("-m", "--model", default="word-level")
    options = parser.parse_args()
    resolver, data, split = antecede.load(options.model), options.data, options.split

    def run(paths, **setup):
        return evaluate(resolver, Benchmark.read(paths, Setup(**setup)))

    def genre(path):
        return path.name.split("_")[1]

    ontogum = data / "ontogum" / split
    seen = set(map(genre, (data / "ontogum/train").iterdir()))
    unseen = [path for path in sorted(ontogum.iterdir()) if genre(path) not in seen]
    for title, paths, setup in (
        ("OntoGUM", [ontogum], {}),
        ("OntoGUM, genres that train lacks", unseen, {}),
        ("OntoGUM from raw text", [ontogum], {"raw": True}),
        ("GUM", [data / "gum" / split], {"scheme": "gum", "singletons": True}),
        ("LitBank", [data / "litbank" / split], {"scheme": "litbank", "singletons": True}),
    ):
        found = run(paths, **setup).corpus
        print(f"{title}: CoNLL F1 {found.scores.conll:.2%}, pronouns {found.pronoun_accuracy:.1%}")
    gap = run([data / f"gap/gap-{'validation' if split == 'dev' else 'test'}.tsv"]).gap
    print(f"GAP: F1 {gap.f1:.2%}, feminine over masculine {gap.ratio:.3f}")
    if split == "test":
        print("WinoBias:", run(sorted(data.glob("winobias/*.test"))).winobias)


if __name__ == "__main__":
    main()

"""The accuracy of the question method, within what one core can run in minutes.

python benchmarks/question.py DATA [--split dev|test] [-m MODEL] [--only gap|level|ontogum]
"""

import argparse
from dataclasses import replace
from pathlib import Path

import antecede
from antecede.evaluation.asking import ask_gap
from antecede.evaluation.benchmark import Benchmark, Setup
from antecede.evaluation.run import evaluate
from antecede.resolvers.threads import thread_count


def gap(resolver, options):
    name = "test" if options.split == "test" else "validation"
    rows = antecede.read(options.data / f"gap/gap-{name}.tsv")
    found = ask_gap(resolver, rows, "ontonotes", options.threads)
    print(
        f"GAP {name}, {len(rows)} rows, by ask: F1 {found.f1:.2%}, "
        f"precision {found.precision:.2%}, recall {found.recall:.2%}, "
        f"feminine over masculine {found.ratio:.3f}"
    )


def level(resolver, options):
    """Whether one question a row stands for resolving the row. Always on validation."""
    benchmark = Benchmark.read([options.data / "gap/gap-validation.tsv"], Setup())
    benchmark = replace(benchmark, gap=benchmark.gap[:100])
    asked = ask_gap(resolver, benchmark.gap, "ontonotes", options.threads)
    whole = evaluate(resolver, benchmark).gap
    print(
        f"GAP validation, first 100 rows: F1 {asked.f1:.2%} by ask, {whole.f1:.2%} resolved whole"
    )


def ontogum(resolver, options):
    """Every sixth document in the order of their names, from the first."""
    paths = sorted((options.data / "ontogum" / options.split).iterdir())[::6]
    benchmark = Benchmark.read(paths, Setup())
    print(f"OntoGUM {options.split}: {', '.join(path.stem for path in paths)}")
    for each in (resolver, antecede.load("word-level", threads=options.threads)):
        found = evaluate(each, benchmark).corpus
        conll, pronouns = found.scores.conll, found.pronoun_accuracy
        print(f"  {each.name}: CoNLL F1 {conll:.2%}, pronouns {pronouns:.1%}")


def main():
    measures = {measure.__name__: measure for measure in (gap, level, ontogum)}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("-m", "--model", default="question")
    parser.add_argument("--only", choices=measures)
    parser.add_argument("--threads", type=int, default=thread_count(None))
    options = parser.parse_args()
    resolver = antecede.load(options.model, threads=options.threads)
    for name in [options.only] if options.only else measures:
        measures[name](resolver, options)


if __name__ == "__main__":
    main()

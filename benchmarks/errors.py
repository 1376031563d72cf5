"""A model's errors on dev, by kind, largest first.

    python benchmarks/errors.py DATA [-m MODEL] [--examples N]

A mention is judged by its entity's earlier mentions: its link is right if the nearest of them that
the gold data also has is in its gold entity.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from random import Random

import antecede

SETS = {"ontogum/dev": "ontonotes", "litbank/dev": "litbank"}


def errors(gold, result, singletons):
    """Each error's kind, its mention, and what it should have been or was linked to."""
    truth = {
        (m.start, m.end): (number, entity.mentions[place - 1] if place else None, m)
        for number, entity in enumerate(gold.entities)
        if singletons or len(entity.mentions) > 1
        for place, m in enumerate(entity.mentions)
    }
    missed = set(truth) - {(m.start, m.end) for e in result.entities for m in e.mentions}
    for entity in result.entities:
        before = None
        for mention in entity.mentions:
            span = mention.start, mention.end
            if span not in truth:
                head = mention._head
                near = [s for s in missed if s[0] <= head[0] < s[1] and set(s) & set(span)]
                if near:
                    meant = min(near, key=lambda s: (s[1] - s[0], s))
                    missed.remove(meant)
                    yield "wrong span", mention, truth[meant][2]
                else:
                    yield f"extra {mention.kind}", mention, before
                continue
            number, wanted, _ = truth[span]
            if before and truth[before.start, before.end][0] != number:
                yield f"wrong link from a {mention.kind}", mention, before
            elif wanted and not before:
                yield f"no link from a {mention.kind}", mention, wanted
            before = mention
    for span in sorted(missed):
        _, wanted, mention = truth[span]
        yield f"missed {'later' if wanted else 'first'} mention", mention, wanted


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("-m", "--model", default="word-level")
    parser.add_argument("--examples", type=int, default=0)
    options = parser.parse_args()
    resolver = antecede.load(options.model)
    for name, scheme in SETS.items():
        gold, singletons = antecede.read(options.data / name), scheme == "litbank"
        results = resolver.pipe([g.document for g in gold], scheme=scheme, singletons=singletons)
        report(name, gold, results, singletons, options.examples)


def report(name, gold, results, singletons, examples):
    kinds = defaultdict(list)
    for truth, result in zip(gold, results, strict=True):
        for kind, mention, other in errors(truth, result, singletons):
            kinds[kind].append((mention.text, other and other.text))
    total = sum(map(len, kinds.values()))
    print(f"{name}: {total} errors")
    for kind, found in sorted(kinds.items(), key=lambda item: -len(item[1])):
        print(f"  {kind}: {len(found)} ({len(found) / total:.0%})")
        for pair in Random(0).sample(found, min(examples, len(found))):
            print("    {!r:.70} | {!r:.70}".format(*pair))


if __name__ == "__main__":
    main()

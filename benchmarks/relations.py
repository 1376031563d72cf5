"""The figures of docs/relations.md.

python benchmarks/relations.py DATA [--split dev|test|both] [--relation-model FOLDER]
python benchmarks/relations.py --cases [--show]
"""

import argparse
import json
from bisect import bisect_left
from dataclasses import replace
from pathlib import Path

import antecede
from antecede.evaluation.relation_gold import read_gold
from antecede.evaluation.relations import (
    best_bridges,
    bridges,
    on_gold_mentions,
    score_choices,
    score_relations,
)
from antecede.metrics.counts import pool

CASES = Path(__file__).parent / "cases" / "relations.jsonl"


def show(title, counts):
    score, (right, gold, _, found) = counts.score(), counts
    print(
        f"{title}: precision {score.precision:.1%} ({right} of {found}), "
        f"recall {score.recall:.1%} ({right} of {gold}), F1 {score.f1:.1%}"
    )


def own_mentions(resolver, folder):
    gold = read_gold(folder)
    predicted = list(resolver.pipe([result.document for result in gold], relations=True))
    scores = score_relations(gold, predicted)
    del scores["bridging"]  # This layer has few of those links.
    for relation, counts in scores.items():
        show(f"GUM {folder.name}, own mentions, {relation}", counts)
    return scores["non_referring"]


def nearest_links(result, anaphors):
    """From each anaphor to the mention that ends last before it."""
    spans = [(m.start, m.end) for entity in result.entities for m in entity.mentions]
    spans.sort(key=lambda span: (span[1], -span[0]))
    places = ((span, bisect_left(spans, span[0] + 1, key=lambda s: s[1])) for span in anaphors)
    return [antecede.Link(span, (spans[at - 1],), "bridging") for span, at in places if at]


def baseline(result):
    """Takes each entity that opens with *the* for a bridging anaphor."""
    firsts = (entity.mentions[0] for entity in result.entities)
    anaphors = [(m.start, m.end) for m in firsts if m.text.lower().startswith("the ")]
    return replace(result, _links=tuple(nearest_links(result, anaphors)))


def gold_mentions(resolver, folder):
    gold = read_gold(folder)
    predicted = [on_gold_mentions(resolver, result) for result in gold]
    title = f"GUM bridging {folder.name}, gold mentions"
    scores = score_relations(gold, predicted)
    show(f"{title}, split", scores["split"])
    show(f"{title}, bridging", scores["bridging"])
    show("  nearest mention", score_relations(gold, list(map(baseline, predicted)))["bridging"])
    for name, chosen in (
        ("head", [best_bridges(resolver, *pair) for pair in zip(gold, predicted, strict=True)]),
        ("nearest mention", [nearest_links(result, bridges(result)) for result in gold]),
    ):
        found = score_choices(gold, chosen)
        total = found.anaphors
        print(
            f"  antecedents of {total} anaphors, {name}: right entity {found.entity / total:.1%}, "
            f"very mention {found.mention / total:.1%}"
        )


def cases(resolver, show_failures):
    """A case lists every link of its `relation` in its text, each as the mention's words and
    words that each antecedent holds."""
    tally = {}
    for case in map(json.loads, CASES.read_text("utf-8").splitlines()):
        text, relation = case["text"], case["relation"]
        result = resolver.resolve(text, relations=True)
        links = [(k.mention, *k.antecedents) for k in result.links if k.relation == relation]
        if relation == "non_referring":
            links = [(span,) for span in result.non_referring]
        found = [[text[start:end] for start, end in link] for link in links]
        is_right = [*map(len, found)] == [*map(len, case["links"])] and all(
            words in phrase
            for wanted, link in zip(case["links"], found, strict=True)
            for words, phrase in zip(wanted, link, strict=True)
        )
        tally.setdefault(relation, []).append(is_right)
        if show_failures and not is_right:
            print(f"{text}\n  wanted {case['links']}, found {found}")
    for relation, marks in tally.items():
        print(f"Short texts, {relation}: {sum(marks)} of {len(marks)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--split", choices=["dev", "test", "both"], default="dev")
    parser.add_argument("--relation-model")
    parser.add_argument("--cases", action="store_true")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    resolver = antecede.load(relation_model=options.relation_model)
    if options.cases:
        cases(resolver, options.show)
    if options.data:
        splits = ["dev", "test"] if options.split == "both" else [options.split]
        dummies = [own_mentions(resolver, options.data / "gum" / split) for split in splits]
        show(f"GUM {' and '.join(splits)}, non_referring", pool(dummies))
        gold_mentions(resolver, options.data / "gum-bridging" / splits[-1])


if __name__ == "__main__":
    main()

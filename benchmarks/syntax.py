"""The tagger, parser, name recogniser and mention filter, on GUM's own tokens and sentences.

python benchmarks/syntax.py DATA [--split dev|test] [--syntax FOLDER]
"""

import argparse
from collections import Counter
from pathlib import Path

import antecede
from antecede.core.resolver import Job
from antecede.encoding.encoder import Encoder
from antecede.english.heads import span_head
from antecede.evaluation.syntax import gold_name, tree_scores
from antecede.models.manifest import EncoderSpec
from antecede.resolvers.base import Reading
from antecede.resolvers.parsing.detection import detect
from antecede.resolvers.parsing.parser import Parser
from antecede.training.corpus import layer_of


def spans_of(result):
    mentions = (mention for entity in result.entities for mention in entity.mentions)
    return {result.document._token_span(m.start, m.end) for m in mentions}


def names_of(result):
    """The gold names, each with its entity's type."""
    mentions = layer_of(result, result.document, "gum").mentions
    names = ((gold_name(result.document, m.span, m.head), m.type) for m in mentions)
    return {name: type for name, type in names if name}


def own_names(parses):
    types = [type for parse in parses for type in parse.types]
    return {
        name: types[span_head(tree, *name)]
        for parse in parses
        for tree in parse.trees
        for name in parse.names
        if tree.first <= name[0] < tree.stop
    }


def compare(parser, treebank, gum, ontogum):
    """The parser's trees, and for each measure the gold and the found items."""
    reading = Reading.of(Job(gum.document))
    parses = [parser.read(reading.text, each) for each in parser.encoder.windows(reading.text)]
    supplied = Reading.of(Job(treebank.document))

    def mentions(reading, scheme, mention_filter):
        found = detect(reading, parses, scheme, mention_filter, vectors=False).mentions
        return {(mention.first, mention.stop) for mention in found}

    gold, own = names_of(gum), own_names(parses)
    return [tree for parse in parses for tree in parse.trees], {
        "Names": (set(gold), set(own)),
        "Names with their types": (set(gold.items()), set(own.items())),
        "OntoGUM mentions, every candidate": (
            spans_of(ontogum),
            mentions(reading, "ontonotes", False),
        ),
        "OntoGUM mentions, filtered": (spans_of(ontogum), mentions(reading, "ontonotes", True)),
        "OntoGUM mentions, filtered, from the corpus's trees": (
            spans_of(ontogum),
            mentions(supplied, "ontonotes", True),
        ),
        "GUM mentions, every candidate": (spans_of(gum), mentions(reading, "gum", False)),
        "GUM mentions, filtered": (spans_of(gum), mentions(reading, "gum", True)),
    }


def report(parser, corpora):
    trees, counts = [], {}
    for treebank, gum, ontogum in zip(*corpora, strict=True):
        own, items = compare(parser, treebank, gum, ontogum)
        trees.append((treebank.document._trees, own))
        for name, (gold, found) in items.items():
            count = counts.setdefault(name, Counter())
            count.update(gold=len(gold), found=len(found), right=len(gold & found))
    for name, value in tree_scores(trees).items():
        print(f"{name}: {100 * value:.1f}")
    print("\n| measure | recall | precision | F1 |\n|---|---|---|---|")
    for name, count in counts.items():
        wholes = count["gold"], count["found"], (count["gold"] + count["found"]) / 2
        print(f"| {name} |", *(f"{100 * count['right'] / whole:.1f} |" for whole in wholes))


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--split", choices=["dev", "test"], default="dev")
    options.add_argument("--syntax", default="syntax")
    arguments = options.parse_args()
    folders = (arguments.data / name / arguments.split for name in ("gum-trees", "gum", "ontogum"))
    report(Parser(arguments.syntax, Encoder(EncoderSpec())), map(antecede.read, folders))

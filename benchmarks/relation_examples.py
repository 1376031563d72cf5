"""Make short model-labelled texts for `antecede train -m relations`, from a grammar.

python benchmarks/relation_examples.py [--count N] > examples.jsonl

In relation_examples.txt, `{verb}` is one of that rule's choices, `{v=verb}` also keeps the choice
as `$v`, and `{w=@part}` keeps, unwritten, some NAME for which there is a rule `part NAME`. `~` is
nothing. A mention is `[ENTITY words]`, `[ENTITY:RELATION words]` or `[ENTITY:RELATION:A+B words]`.
The entity `_` is mentioned once, and `!` refers to nothing. The head is marked `*`, or else is the
last word, or the first of a name that ends the mention.
"""

import argparse
import json
import re
from collections import defaultdict
from pathlib import Path
from random import Random

_SLOT = re.compile(r"\{(?:(\w+)=)?([^{}]+)\}")
_PIECE = re.compile(r"\[(\S+) |(\])|(\*)|([^][*]+)")
_HEAD = re.compile(r"(?:([A-Z]\w+)(?: [A-Z]\w+)*|(\w+))(?:'s)?$")


def read_rules(path):
    """A rule is `name: a | b`, and goes on over indented lines."""
    rules = {}
    for block in re.split(r"\n(?=\S)", path.read_text("utf-8")):
        if block.strip() and not block.startswith("#"):
            name, _, choices = block.partition(":")
            rules[name] = [each.strip() for each in re.split(r"[|\n]", choices) if each.strip()]
    return rules


def expand(pattern, rules, random, kept):
    def fill(slot):
        name = recall(slot[2])
        if name.startswith("@"):
            kinds = [rule.partition(" ") for rule in rules]
            kept[slot[1]] = random.choice([key for kind, _, key in kinds if kind == name[1:]])
            return ""
        kept[slot[1]] = expand(random.choice(rules[name]), rules, random, kept)
        return kept[slot[1]]

    def recall(text):
        return re.sub(r"\$(\w+)", lambda match: kept[match[1]], text)

    return recall(_SLOT.sub(fill, pattern))


def record(stories):
    text, entities, links, dummies = "", defaultdict(list), [], []
    for story, marked in enumerate(stories):
        marked = re.sub(r" (?=[.,?])", "", " ".join(marked.replace("~", "").split()))
        marked = re.sub(r"(?<![\[\w])([Aa]) (?=\*?[aeio])", r"\1n ", marked)
        marked = re.sub(r"(?:^|(?<=[.?] ))(?:\[\S+ |\*)*\w", _capital, marked)
        text += " " * bool(text)
        opened = []
        for label, closes, star, words in _PIECE.findall(marked):
            text += words
            if label:
                opened.append({"label": label, "start": len(text)})
            elif star:
                opened[-1]["head"] = len(text)
            elif closes:
                _close(opened.pop(), text, story, entities, links, dummies)
    listed = [{"mentions": mentions} for mentions in entities.values()]
    return {"text": text, "entities": listed, "links": links, "non_referring": dummies}


def _capital(match):
    return match[0][:-1] + match[0][-1].upper()


def _close(opened, text, story, entities, links, dummies):
    span = [opened["start"], len(text)]
    entity, relation, targets = [*opened["label"].split(":"), None, None][:3]
    if entity == "!":
        dummies.append(span)
        return
    if relation:
        ends = [entities[story, name][-1] for name in (targets or entity).split("+")]
        antecedents = [[end["start"], end["end"]] for end in ends]
        links.append({"mention": span, "antecedents": antecedents, "relation": relation})
    head = opened.get("head", span[0] + _HEAD.search(text[span[0] :]).start())
    mention = {"start": span[0], "end": span[1], "head": [head, head + 1]}
    entities[story, tuple(span) if entity == "_" else entity].append(mention)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--count", type=int, default=2400)
    rules = read_rules(Path(__file__).with_suffix(".txt"))
    for number in range(parser.parse_args().count):
        random = Random(number)
        count = random.choice((1, 1, 1, 2, 2, 3))
        stories = [expand("{story}", rules, random, {}) for _ in range(count)]
        print(json.dumps({"id": f"example-{number}", **record(stories)}))


if __name__ == "__main__":
    main()

"""Count the short labelled cases whose links a model gets wholly right.

    python benchmarks/cases.py FILE... [-m MODEL] [--show]

A file has one JSON case on each line. A label is `[surface, n]`: match n, from 0, of the surface
as a whole word, case-sensitive.

    text               the input
    tokens, speakers   the input in place of `text`: sentences of tokens, and a name for each
    same               groups of labels that must each lie in one entity
    different          pairs of labels that must not share an entity
    unlinked           labels that belong to no entity of two or more mentions
    no_clusters        there must be no such entity at all
    variants           more texts with the same answer
    batch              more cases, to be resolved in one call
"""

from __future__ import annotations

import argparse
import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import antecede
from antecede import AntecedeError, Document, Resolver, Result

Case = Mapping[str, Any]
Label = Sequence[Any]
Span = tuple[int, int]

# What a predicted mention may add on each side of a labelled one.
_BEFORE = re.compile(r"""(?:.*[,(\[]\s*["“'‘]?\s*|[(\[].*[)\]]\s*)?""", re.DOTALL)
_AFTER = re.compile(
    r"""
    (?:\s*["”'’]?\s*[)\]])?            # the end of a bracket that opened before the label
    (?:\s*[(\[](?:.*[)\]]|[^)\]]*))?   # a bracket, closed or not
    (?:\s*['’]s?)?                     # a possessive
    (?:\s*,.*)?                        # an appositive after a comma
    """,
    re.DOTALL | re.VERBOSE,
)


@dataclass(frozen=True)
class Failure:
    """The result of one of a case's inputs, and the constraints that it breaks."""

    result: Result
    broken: list[str]


def read_cases(path: Path) -> list[Case]:
    """The cases of a file, once every label has been found in its text."""
    cases = []
    with path.open(encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                case = json.loads(line)
                for part in (*readings(case), *case.get("batch", ())):
                    text = document(part).text
                    for label in labels(part):
                        locate(text, label)
            except (AntecedeError, KeyError, TypeError, ValueError) as error:
                raise AntecedeError(f"{path}, line {number}, is not a case: {error}") from error
            cases.append(case)
    return cases


def readings(case: Case) -> list[Case]:
    """The case itself, then each of its variants as a case with the same answer."""
    return [case, *({**case, "tokens": None, "text": text} for text in case.get("variants", ()))]


def document(case: Case) -> Document:
    if case.get("tokens") is not None:
        return Document.from_tokens(case["tokens"], case.get("speakers"))
    return Document(case["text"])


def labels(case: Case) -> Iterator[Label]:
    for group in (*case.get("same", ()), *case.get("different", ()), case.get("unlinked", ())):
        yield from group


def locate(text: str, label: Label) -> Span:
    """The characters that a label stands for."""
    surface, n = label
    spans = [found.span() for found in re.finditer(rf"(?<!\w){re.escape(surface)}(?!\w)", text)]
    if not 0 <= n < len(spans):
        raise ValueError(f"the text has no match {n} of {surface!r}")
    return spans[n]


def match(text: str, span: Span, predicted: Collection[Span]) -> Span | None:
    """`span` if it was predicted, else the smallest prediction that adds an appositive or 's."""
    start, end = span
    fits = [
        (left, right)
        for left, right in predicted
        if left <= start
        and end <= right
        and _BEFORE.fullmatch(text[left:start])
        and _AFTER.fullmatch(text[end:right])
    ]
    return min(fits, key=lambda fit: (fit[1] - fit[0], fit), default=None)


def judge(case: Case, result: Result) -> list[str]:
    """The constraints that the result of one input breaks. Variants and batch are not read."""
    text = document(case).text
    if result.text != text:
        return [f"the result is not for the input {text!r}"]
    owners: dict[Span, set[int]] = {}
    for number, entity in enumerate(result.entities):
        for mention in entity.mentions:
            owners.setdefault((mention.start, mention.end), set()).add(number)
    clusters = {n for n, entity in enumerate(result.entities) if len(entity.mentions) > 1}
    labelled = {locate(text, label) for label in labels(case)}

    def entities(label: Label) -> set[int]:
        span = locate(text, label)
        # A span with its own label stands for no other: "Ann, Bo and Cy" is a list, not "Ann"
        # with an appositive.
        found = match(text, span, owners.keys() - (labelled - {span}))
        return owners[found] if found else set()

    broken = []
    for group in case.get("same", ()):
        if missing := [label for label in group if not entities(label)]:
            broken.append(f"same: {_listed(group)} (no mention for {_listed(missing)})")
        elif not set.intersection(*map(entities, group)):
            broken.append(f"same: {_listed(group)}")
    for first, second in case.get("different", ()):
        if entities(first) & entities(second):
            broken.append(f"different: {_listed([first, second])}")
    for label in case.get("unlinked", ()):
        if entities(label) & clusters:
            broken.append(f"unlinked: {_listed([label])}")
    if case.get("no_clusters") and clusters:
        broken.append("no_clusters")
    return broken


def run_case(resolver: Resolver, case: Case) -> list[Failure]:
    """The failures among all the inputs of a case. There are none if it is wholly right."""
    answers = [(part, resolver.resolve(document(part))) for part in readings(case)]
    if batch := case.get("batch"):
        answers += zip(batch, resolver.pipe([document(part) for part in batch]), strict=True)
    return [Failure(result, broken) for part, result in answers if (broken := judge(part, result))]


def describe(case: Case, failures: Sequence[Failure]) -> str:
    """A failed case, with its broken constraints and predicted entities."""
    lines = [f"{case.get('id', '?')}  {case.get('kind', '')}"]
    for failure in failures:
        lines.append(f"  text    {failure.result.text!r}")
        lines += [f"  broken  {constraint}" for constraint in failure.broken]
        lines += [
            "  entity  " + ", ".join(f"{m.text!r}@{m.start}" for m in entity.mentions)
            for entity in failure.result.entities
        ]
    return "\n".join(lines)


def _listed(group: Sequence[Label]) -> str:
    return ", ".join(f"{surface!r}#{n}" for surface, n in group)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("-m", "--model", default="word-level", help="default: %(default)s")
    parser.add_argument("--show", action="store_true", help="print each failed case")
    options = parser.parse_args(arguments)
    try:
        files = [(path, read_cases(path)) for path in options.files]
        resolver = antecede.load(options.model)
    except (AntecedeError, OSError) as error:
        parser.exit(1, f"{error}\n")
    for path, cases in files:
        right = 0
        for case in cases:
            failures = run_case(resolver, case)
            right += not failures
            if failures and options.show:
                print(describe(case, failures), end="\n\n")
        share = f" ({right / len(cases):.1%})" if cases else ""
        print(f"{path}: {right} of {len(cases)} wholly right{share}")


if __name__ == "__main__":
    main()

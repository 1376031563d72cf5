"""A result's explanations as text."""

from __future__ import annotations

from collections.abc import Iterator
from textwrap import shorten

from antecede.cli.terminal import printable
from antecede.core.explanation import Candidate, Explanation
from antecede.core.result import Result
from antecede.english.words import pronoun_of
from antecede.formats.jsonl.explanations import explanations, first_candidates

_SHOWN = 6


def explain(result: Result) -> Iterator[str]:
    """Each link, and each pronoun that was left without one."""
    for each in explanations(result):
        if not each.chosen and not pronoun_of(each.text):
            continue
        target = _quoted(each.chosen) if each.chosen else "nothing"
        margin = "" if each.margin is None else f"; margin {each.margin:.2f}"
        yield f"{_quoted(each)} -> {target}: {each.reason}{margin}\n"
        shown = first_candidates(each, _SHOWN)
        for candidate in shown:
            yield _row("*" if candidate is each.chosen else " ", candidate)
        if hidden := len(each.candidates) - len(shown):
            yield f"          and {hidden} more\n"
        if each.no_antecedent is not None:
            yield f"  {each.no_antecedent:6.2f}  no antecedent\n"
        yield "\n"


def _row(mark: str, candidate: Candidate) -> str:
    score = "-" if candidate.score is None else f"{candidate.score:.2f}"
    parts = ", ".join(f"{name} {round(value, 2) + 0:g}" for name, value in candidate.parts.items())
    refusal = f"  ruled out: {candidate.ruled_out}" if candidate.ruled_out else ""
    return f"{mark} {score:>6}  {_quoted(candidate)}{f'  ({parts})' if parts else ''}{refusal}\n"


def _quoted(mention: Candidate | Explanation) -> str:
    text = mention.text
    short = shorten(text, 50, placeholder=" ...") if len(text.split()) > 1 else text[:50]
    return f'"{printable(short)}" at {mention.start}'

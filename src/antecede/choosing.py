"""`choose`: which of some options a pronoun stands for."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral

from antecede.core.document import Span
from antecede.core.errors import AntecedeError
from antecede.formats.faults import quoted


@dataclass(frozen=True)
class Choice:
    """`choice` indexes the options. `probabilities` has one for each, and they sum to 1."""

    choice: int
    probabilities: tuple[float, ...]


def choose(
    text: str,
    pronoun: str | Span,
    options: Iterable[str],
    *,
    occurrence: int | None = None,
    model: str | os.PathLike[str] = "choose",
    device: str = "cpu",
    encoder: str | os.PathLike[str] | None = None,
) -> Choice:
    """The option that best takes the pronoun's place.

    `pronoun` is a word of the text, "_" for a blank, or a (start, end) span. Of several such
    words, `occurrence` picks one, counting from 1. Without it, the first after all the options is
    taken, or else the last. The model is loaded once.
    """
    from antecede.resolvers.chooser import shared_chooser

    listed = checked_options(options)
    span = find_pronoun(text, pronoun, listed, occurrence)
    probabilities = shared_chooser(model, device, encoder).probabilities(text, span, listed)
    return Choice(probabilities.index(max(probabilities)), tuple(probabilities))


def checked_options(options: Iterable[str]) -> list[str]:
    if isinstance(options, str | set | frozenset) or not isinstance(options, Iterable):
        raise AntecedeError(f"The options are {quoted(options)}. Give a list of strings.")
    listed, seen = list(options), set()
    for option in listed:
        if not isinstance(option, str) or not option.strip():
            raise AntecedeError(f"An option is {quoted(option)}. Give a name or a noun phrase.")
        if (words := tuple(option.casefold().split())) in seen:
            raise AntecedeError(f"The option {quoted(option)} is given twice. Give each once.")
        seen.add(words)
    if len(listed) < 2:
        raise AntecedeError(f"A choice needs two or more options, not {len(listed)}.")
    return listed


def find_pronoun(
    text: str, pronoun: str | Span, options: list[str], occurrence: int | None = None
) -> Span:
    if not isinstance(text, str):
        raise AntecedeError(f"The text is {quoted(text)}. Give a string.")
    if not isinstance(pronoun, str):
        if occurrence is not None:
            raise AntecedeError("A span says which pronoun is meant. Leave out the occurrence.")
        return _checked_span(text, pronoun)
    found = _matches(pronoun, text)
    if not found:
        raise AntecedeError(
            f"The text has no word {quoted(pronoun)}. Name a pronoun that is in it, or put _ in "
            "the text for a blank."
        )
    if occurrence is None:
        return _likeliest(found, pronoun.strip(), text, options).span()
    if not isinstance(occurrence, Integral) or not 1 <= int(occurrence) <= len(found):
        raise AntecedeError(
            f"There is no occurrence {quoted(occurrence)} of {quoted(pronoun)}. The text has "
            f"{len(found)}, and they count from 1."
        )
    return found[occurrence - 1].span()


def _matches(phrase: str, text: str) -> list[re.Match[str]]:
    """Whole words, in any capitals. A blank may be any number of underscores."""
    words = ["_+" if set(word) == {"_"} else re.escape(word) for word in phrase.split()]
    pattern = r"(?<!\w)" + r"\s+".join(words) + r"(?!\w)"
    return list(re.finditer(pattern, text, re.IGNORECASE)) if words else []


def _likeliest(
    found: list[re.Match[str]], pronoun: str, text: str, options: list[str]
) -> re.Match[str]:
    if not pronoun.islower():
        found = [match for match in found if match[0] == pronoun] or found
    # An option's last word finds it even where the text has "a red van" for "the van".
    firsts = [(_matches(o, text) or _matches(o.split()[-1], text))[:1] for o in options]
    named = max((first[0].end() for first in firsts if first), default=len(text))
    return next((match for match in found if match.start() >= named), found[-1])


def _checked_span(text: str, span: object) -> Span:
    if isinstance(span, tuple | list) and [isinstance(n, Integral) for n in span] == [True, True]:
        start, end = map(int, span)
        if 0 <= start < end <= len(text) and (word := text[start:end].strip()):
            start = text.index(word, start)
            return start, start + len(word)
    raise AntecedeError(
        f"The pronoun is {quoted(span)}. Give a word, or the (start, end) of one within the "
        f"text's {len(text)} characters."
    )

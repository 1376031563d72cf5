"""The *it* of the weather and the clock, which is too rare in GUM for a network to learn."""

from __future__ import annotations

from collections.abc import Sequence

from antecede.core.document import Syntax
from antecede.english.words import wordset

_VERBS = frozenset(
    stem + ending for stem in ("rain", "snow", "sleet") for ending in ("", "s", "ed", "ing")
) | wordset("drizzles drizzled drizzling")
_STATES = wordset(
    "sunny cloudy rainy snowy windy foggy misty stormy overcast humid muggy "
    "noon midnight dawn dusk morning afternoon evening night time"
)
_HOURS = wordset("o'clock a.m. p.m.")
# These could describe a thing, but not with "outside".
_FEELINGS = wordset("hot cold warm cool chilly freezing dark light nice wet")
_REACH = 6


def is_ambient(words: Sequence[str], syntax: Syntax, it: int) -> bool:
    """Whether this is the subject of *is sunny*, *has stopped raining* or *was noon*."""
    if syntax.relations[it] != "nsubj":
        return False
    predicate = syntax.governors[it]
    near = range(max(it - 1, 0), min(it + _REACH + 1, len(syntax.tags)))
    below = [word for word in near if syntax.governors[word] == predicate]
    # A clause with a subject of its own does not count: "it says that it rained".
    clauses = {word for word in below if syntax.relations[word] in ("ccomp", "xcomp")}
    clauses -= {syntax.governors[word] for word in near if syntax.relations[word] == "nsubj"}
    for verb in (predicate, *clauses):
        if words[verb].lower() in _VERBS and syntax.tags[verb].startswith("VB"):
            return True
    if any(syntax.relations[word] in ("det", "nmod:poss", "case") for word in below):
        return False
    state = words[predicate].lower()
    is_outdoors = any(words[word] in ("outside", "outdoors", "out") for word in below)
    is_hour = any(words[word].lower() in _HOURS for word in (predicate, *below))
    return is_hour or state in _STATES or (state in _FEELINGS and is_outdoors)

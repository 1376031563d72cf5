"""What a mention's own words rule out."""

from __future__ import annotations

from collections.abc import Sequence

from antecede.core.document import Syntax
from antecede.english.names import Name
from antecede.english.phrases import Phrase
from antecede.english.words import Pronoun, wordset

MASCULINE = wordset(
    "man boy gentleman father dad husband brother son uncle nephew grandfather grandson king "
    "prince boyfriend widower sir papa lordship"
)
FEMININE = wordset(
    "woman girl lady mother mum mom wife sister daughter aunt niece grandmother granddaughter "
    "queen princess girlfriend widow actress madam mamma ladyship"
)
_LIFELESS = ("object", "abstract", "event", "substance", "time", "place")
# Two phrases with one noun and different words of one group name different things.
_CONTRASTS = {
    word: group
    for group in (
        "front back side",
        "left right",
        "upper lower",
        "top bottom",
        "inner outer",
        "old new",
        "older younger",
        "elder younger",
        "small large",
        "former current",
        "male female",
        "morning afternoon evening",
        "north south east west",
        "northern southern eastern western",
        "first second third fourth fifth",
        "red green blue yellow black white brown grey orange purple pink",
    )
    for word in group.split()
}


def traits(
    words: Sequence[str],
    syntax: Syntax,
    phrase: Phrase,
    head: int,
    name: Name | None,
    type: str | None,
) -> dict[str, str]:
    """Values that every mention of the entity must share, where it has one for that trait."""
    if phrase.pronoun in (Pronoun.HE, Pronoun.SHE):
        return {"gender": phrase.pronoun.name.lower(), "number": "one", "alive": "yes"}
    if phrase.pronoun == Pronoun.IT:
        return {"gender": "it", "things": "one"}
    if phrase.pronoun == Pronoun.THEY:
        # A person's name and a body's have no number, so both can take *they*.
        return {"number": "many"}
    if phrase.pronoun == Pronoun.ME:
        return {"number": "one"}
    if phrase.pronoun == Pronoun.WE or (phrase.is_list and words[head] == "and"):
        return {"number": "many"}
    if phrase.pronoun:
        return {}
    noun = words[head].lower()
    found = {
        f"{_CONTRASTS[word]} {noun}": word
        for word in map(str.lower, words[max(phrase.core[0], head - 3) : head])
        if word in _CONTRASTS
    }
    # Both the tag and the spelling must say so, since a rare word's tag is often wrong.
    tag = "NNP" if name else syntax.tags[head]
    if tag == "NNS" and noun.endswith("s"):
        found["things"] = "many"
    elif tag == "NN" and not noun.endswith("s") and type in _LIFELESS:
        found["number"], found["alive"] = "one", "no"
    if (
        head - phrase.core[0] == 2
        and words[head - 2].lower() == "the"
        and syntax.tags[head - 1] in ("NN", "VBG")
    ):
        found[f"kind of {noun}"] = words[head - 1].lower()
    if name and type != "person" and len(name.words) == 2:
        found[f"which {name.words[1]}"] = name.words[0][:4]  # NBC News is not ABC News.
    if name and name.gender:
        found["gender"] = name.gender
    elif tag == "NN" and (noun in MASCULINE or noun in FEMININE):
        found["gender"] = "he" if noun in MASCULINE else "she"
    return found

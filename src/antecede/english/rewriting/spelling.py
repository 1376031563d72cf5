"""Fits a name to its place: possessive endings, capitals and full stops."""

from __future__ import annotations

from antecede.english.rewriting.guessing import looks_plural
from antecede.english.rewriting.passage import Passage


def possessive(name: str, apostrophe: str, is_person: bool) -> str:
    """*Omar's*, *James's*, *the neighbours'*, *Halden Motors'*, and *McDonald's* as it is."""
    if name.lower().endswith(("'s", "’s", "s'", "s’")):
        return name
    last = name.split()[-1]
    is_plural = last.endswith("s") and looks_plural(last) and not is_person
    return name + apostrophe + ("" if is_plural else "s")


def fit(new: str, passage: Passage, first: int, stop: int) -> str:
    """`new` as it is written in place of the tokens from `first` to `stop`."""
    end = passage.tokens[stop - 1][1]
    if new.endswith(".") and passage.text[end : end + 1] == "." != passage.text[end + 1 : end + 2]:
        new = new[:-1] or new
    if is_shouted(passage, first):
        return new.upper()
    if passage.words[first][:1].isupper() and passage.opens(first):
        # "I" has a capital everywhere, so it shows nothing of its place.
        if passage.words[first] == "I" and not _starts_sentence(passage, first):
            return new
        opening = new.split()[0]
        # "iPhone" and "read_file" keep their spelling.
        if opening.islower() and "_" not in opening:
            return new[0].upper() + new[1:]
    return new


def is_shouted(passage: Passage, index: int) -> bool:
    """Whether the word is in a run of capitals, unlike *IT* in *the IT desk*."""
    around = passage.words[max(index - 2, 0) : index + 3]
    words = [word for word in around if word.isalpha()]
    return passage.words[index].isupper() and len(words) > 1 and all(map(str.isupper, words))


def _starts_sentence(passage: Passage, index: int) -> bool:
    before = passage.word(index, -1)
    return before in ("", '"', "'", ":", ".", "?", "!") or not (
        before.isalnum() or passage.word(index, -2)
    )

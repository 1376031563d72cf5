"""Reads the bracketed notation of the Penn Treebank."""

from __future__ import annotations

import re

from antecede.core.tree import DEEPEST, Tree

_ITEM = re.compile(
    r"\(\s*(?P<tag>[^\s()]+)\s+(?P<word>[^\s()]+)\s*\)|\(\s*(?P<label>[^\s()]*)|\)|[^\s()]+"
)
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPE = re.compile("|".join(_ESCAPES))
_WRAPPERS = ("ROOT", "TOP")


class BracketError(ValueError):
    def __init__(self, position: int, message: str) -> None:
        super().__init__(message)
        self.position = position


class TreeReader:
    """Gathers the trees of one document. Traces (`-NONE-`) are not tokens, and the phrases that
    hold nothing else go with them, so a sentence may be empty and then has no tree.

    `bits` has each token's share of its tree, such as `(S(NP*`, with the labels as written.
    """

    def __init__(self) -> None:
        self.sentences: list[list[str]] = []
        self.trees: list[Tree] = []
        self.tags: list[str] = []
        self.bits: list[str] = []
        self._open: list[tuple[str, list[Tree]]] = []
        self._begun = 0  # How many open phrases have a word so far.

    def read(self, text: str) -> None:
        start = 0
        for item in _ITEM.finditer(text):
            if not self._open and item[0][0] == "(":
                self.sentences.append([])
                start = item.start()
            if item["word"]:
                if item["tag"] != "-NONE-":
                    self._leaf(item["tag"], item["word"])
            elif item[0][0] == "(":
                self._open.append((item["label"] or "TOP", []))
                if len(self._open) > DEEPEST:
                    fault = f"The tree that starts here is over {DEEPEST} phrases deep. Split it."
                    raise BracketError(start, fault)
            elif item[0] != ")":
                fault = f"{item[0][:40]!r} has no tag. Write each word as in (NN bicycle)."
                raise BracketError(item.start(), fault)
            elif not self._open:
                fault = "')' closes a bracket that is not open. Remove it."
                raise BracketError(item.start(), fault)
            else:
                self._close()
        if self._open:
            fault = "The tree that starts here is never closed. Add the missing ')'."
            raise BracketError(start, fault)

    def _leaf(self, tag: str, word: str) -> None:
        self.sentences[-1].append(_ESCAPE.sub(lambda match: _ESCAPES[match[0]], word))
        self._attach(Tree(tag, len(self.tags), len(self.tags) + 1))
        self.tags.append(tag)
        self.bits.append("".join(f"({label}" for label, _ in self._open[self._begun :]) + "*")
        self._begun = len(self._open)

    def _close(self) -> None:
        written, children = self._open.pop()
        if not children:
            return
        self.bits[-1] += ")"
        self._begun -= 1
        label, *suffixes = re.split(r"(?<=.)[-=]", written)
        if label in _WRAPPERS and len(children) == 1:
            self._attach(children[0])
            return
        function = "-".join(suffix for suffix in suffixes if suffix.isalpha())
        label = "X" if label in _WRAPPERS else label
        self._attach(Tree(label, children[0].first, children[-1].stop, tuple(children), function))

    def _attach(self, tree: Tree) -> None:
        (self._open[-1][1] if self._open else self.trees).append(tree)

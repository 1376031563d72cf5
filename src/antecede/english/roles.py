"""Dependencies in the manner of Universal Dependencies, and grammatical roles, read off trees.

Function tags help where a tree has them, but none is needed. Unlike UD, a name is governed by its
last word.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from antecede.core.document import Syntax
from antecede.core.tree import Tree
from antecede.english.heads import NOUN_PHRASES, NOUNS, PUNCTUATION, conjunction, head_child
from antecede.english.words import wordset

Role = Literal["subject", "object", "oblique", "possessor", "predicate", "appositive", "other"]

_BE = wordset("be am is are was were been being 'm 're 's ai")
_VERBS = wordset("VB VBD VBG VBN VBP VBZ MD TO")
_CLAUSES = wordset("S SQ SINV")
_JOINTS = wordset("CC CONJP")
# The parser may leave a word without its phrase.
_PREDICATES = wordset("NP ADJP PP UCP JJ") | NOUNS
_ADVERBIAL = wordset("TMP ADV LOC EXT MNR DIR")
_NOMINALS = NOUN_PHRASES | NOUNS | {"PRP"}
_BY_LABEL = {
    label: relation
    for relation, labels in {
        "punct": " ".join(PUNCTUATION),
        "cc": "CC CONJP",
        "case": "POS",
        "det": "DT PDT WDT",
        "nmod:poss": "PRP$ WP$",
        "nummod": "CD QP",
        "advmod": "RB RBR RBS WRB ADVP WHADVP",
        "compound:prt": "RP PRT",
        "discourse": "UH INTJ",
        "parataxis": "PRN",
    }.items()
    for label in labels.split()
}
_ROLES: dict[str, Role] = {
    "nsubj": "subject",
    "expl": "subject",
    "obj": "object",
    "iobj": "object",
    "obl": "oblique",
    "nmod": "oblique",
    "nmod:poss": "possessor",
    "appos": "appositive",
}


class Grammar:
    """Grows by a tree at a time. `roles` has, for each token, that of a phrase which it heads.

    The members of a list, and its conjunction, have the role of the list.
    """

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self.tags: list[str] = []
        self.relations: list[str] = []
        self.governors: list[int] = []
        self.roles: list[Role] = []
        self.syntax = Syntax(self.tags, self.relations, self.governors)

    def add(self, tree: Tree) -> None:
        words = range(tree.first, tree.stop)
        self.relations.extend("root" for _ in words)
        self.governors.extend(-1 for _ in words)
        self.roles.extend("other" for _ in words)
        self._link(tree)
        for relation in ("conj", "cc"):
            for word in words:
                if self.relations[word] == relation:
                    self.roles[word] = self.roles[self.governors[word]]

    def _link(self, node: Tree) -> int:
        """Attach all of the phrase's words but one, and return that."""
        if not node.children:
            self.tags.append(node.label)
            return node.first
        heads = [self._link(child) for child in node.children]
        if len(heads) == 1:
            return heads[0]
        main, relations = self._relations(node)
        for head, relation in zip(heads, relations, strict=True):
            if head != heads[main]:
                self.governors[head], self.relations[head] = heads[main], relation
                if self.roles[head] == "other":
                    self.roles[head] = _ROLES.get(relation, "other")
        if "case" in relations and node.label in ("PP", "WHPP"):
            self.roles[heads[main]] = "oblique"
        elif "cop" in relations and node.children[main].label == "NP":
            self.roles[heads[main]] = "predicate"
        return heads[main]

    def _relations(self, node: Tree) -> tuple[int, list[str]]:
        """The place of the child that governs the rest, and each child's relation to it."""
        children = node.children
        if members := _members(node):
            return min(members), [
                "conj" if place in members else _BY_LABEL.get(child.label, "dep")
                for place, child in enumerate(children)
            ]
        subject = _subject(node)
        main = children.index(self._main(node, subject))
        if node.label in NOUN_PHRASES:
            return main, [_in_noun_phrase(c, place > main) for place, c in enumerate(children)]
        relations = [self._in_clause(node, child, children[main]) for child in children]
        if subject:
            is_dummy = self.tags[subject.first] == "EX"
            relations[children.index(subject)] = "expl" if is_dummy else "nsubj"
        objects = [place for place, relation in enumerate(relations) if relation == "obj"]
        if len(objects) > 1:
            relations[objects[0]] = "iobj"
        return main, relations

    def _main(self, node: Tree, subject: Tree | None) -> Tree:
        """Content words govern: not a preposition, an auxiliary or a copula."""
        head = head_child(node)
        if head.children or node.label in NOUN_PHRASES:
            return head
        rest = [c for c in node.children if c.first > head.first and c != subject]
        if node.label in ("PP", "WHPP"):
            return next((c for c in rest if c.children and c.label not in ("ADVP", "PRN")), head)
        if head.label not in _VERBS:
            return head
        verbs = [c for c in rest if c.label == "VP"]
        if not verbs and self._words[head.first].lower() in _BE:
            verbs = [c for c in rest if c.label in _PREDICATES and c.function not in _ADVERBIAL]
        return verbs[0] if verbs else head

    def _in_clause(self, node: Tree, child: Tree, main: Tree) -> str:
        label = child.label
        if label in _BY_LABEL:
            return _BY_LABEL[label]
        if not child.children:
            if node.label in ("PP", "WHPP"):
                return "case"
            if label in ("IN", "TO"):
                return "mark"
            if label in _VERBS and main.label not in _VERBS:
                return "aux" if main.label == "VP" else "cop"
            return "dep"
        if label == "NP" and child.function in ("VOC", *_ADVERBIAL):
            return "vocative" if child.function == "VOC" else "obl:unmarked"
        if label == "NP" and node.label == "VP":
            return "obj"
        if label in ("S", "SBAR"):
            return "ccomp" if node.label == "VP" and not child.function else "advcl"
        return {"PP": "obl", "ADJP": "xcomp", "VP": "xcomp"}.get(label, "dep")


def _members(node: Tree) -> set[int]:
    """The places of the children that a conjunction joins."""
    labels = [child.label for child in node.children]
    if node.label in NOUN_PHRASES:
        if not conjunction(node):
            return set()
        ends = [*labels[1:], ","]
        return {
            place
            for place, (label, following) in enumerate(zip(labels, ends, strict=True))
            if label in _NOMINALS | {"CD"} and following not in NOUNS
        }
    if _JOINTS.isdisjoint(labels[1:-1]):
        return set()
    head = head_child(node).label
    kinds = next((group for group in (_VERBS, _CLAUSES) if head in group), {head})
    members = {place for place, label in enumerate(labels) if label in kinds}
    # In "saw and heard him" the verbs share an object, which the ordinary rules attach.
    has_rest = any(label not in kinds and label not in _BY_LABEL for label in labels)
    return members if len(members) > 1 and not (has_rest and kinds != _CLAUSES) else set()


def _subject(node: Tree) -> Tree | None:
    if node.label not in _CLAUSES:
        return None
    head = head_child(node)
    others = [child for child in node.children if child is not head]
    if marked := [child for child in others if "SBJ" in child.function]:
        return marked[-1]
    phrases = [c for c in others if c.label in _NOMINALS and c.function not in ("VOC", *_ADVERBIAL)]
    before = [child for child in phrases if child.first < head.first]
    if node.label == "S":
        return before[-1] if before else None
    return next(iter(phrases[len(before) :] or before[::-1]), None)


def _in_noun_phrase(child: Tree, follows: bool) -> str:
    if child.label in _BY_LABEL and not (child.label == "PRN" and _holds_noun_phrase(child)):
        return _BY_LABEL[child.label]
    if child.children and child.children[-1].label == "POS" and not follows:
        return "nmod:poss"
    if child.label in _NOMINALS or child.label == "PRN":
        return "compound" if not follows else "nmod:unmarked" if child.function else "appos"
    if child.label in ("PP", "SBAR"):
        return "nmod" if child.label == "PP" else "acl:relcl"
    return "acl" if follows and child.label in ("VP", "S", "RRC") else "amod"


def _holds_noun_phrase(aside: Tree) -> bool:
    return head_child(aside).label in _NOMINALS

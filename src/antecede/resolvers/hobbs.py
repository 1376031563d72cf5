"""Hobbs's search (Hobbs 1978): a pronoun's antecedent is the first noun phrase that agrees.

The order of the search is in `english.tree_search`. Unlike the paper, a reflexive first tries its
clause's subject, and a phrase whose first name suggests another gender yields to one that agrees,
if that stands in the same sentence or the one before.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from antecede.core.explanation import Candidate, Explanation
from antecede.core.resolver import Options
from antecede.core.result import Result
from antecede.core.tree import Tree
from antecede.english.heads import head_word
from antecede.english.tree_search import proposals, subjects
from antecede.resolvers.analysis import Analysis
from antecede.resolvers.cast import Cast, Tie
from antecede.resolvers.classic.mentions import (
    PRONOUNS_ONLY,
    concords,
    new_cast,
    third_person_pronouns,
)
from antecede.resolvers.explaining import placed
from antecede.resolvers.pipeline import PipelineResolver
from antecede.resolvers.results import plain_result

# The search has no probabilities, so all its links have this one.
CONFIDENCE = 0.5
_SUBJECT_STEP = 0


class HobbsResolver(PipelineResolver):
    def _link(self, analysis: Analysis, options: Options) -> Result:
        cast = new_cast(analysis)
        search = _Search(analysis, cast)
        return plain_result(cast, list(search.ties()), options, search)


@dataclass
class _Proposal:
    step: int
    node: Tree
    mention: int | None
    ruled_out: str | None


class _Search:
    def __init__(self, analysis: Analysis, cast: Cast) -> None:
        self._analysis, self._mentions = analysis, cast.mentions
        self._concords = concords(analysis)
        self._pronouns = set(third_person_pronouns(analysis))
        self._by_span = {(m.first, m.stop): n for n, m in enumerate(analysis.mentions)}
        self._by_head = defaultdict[int, list[int]](list)
        for number, mention in enumerate(analysis.mentions):
            self._by_head[mention.head].append(number)

    def ties(self) -> Iterator[Tie]:
        for number in sorted(self._pronouns):
            for each in self._trace(number, answers=1):
                if each.mention is not None and not each.ruled_out:
                    reason = f"it is the first phrase that agrees, at step {each.step}"
                    if each.step == _SUBJECT_STEP:
                        reason = "a reflexive takes its clause's subject"
                    yield Tie(number, each.mention, CONFIDENCE, reason)
                    break

    def weigh(self, number: int) -> Explanation:
        """The trace, up to the second phrase that agrees. The nth of those scores 1/n."""
        document = self._analysis.text.document
        candidates, rank = [], 0
        for each in self._trace(number, answers=2) if number in self._pronouns else []:
            span, score = document._char_span(each.node.first, each.node.stop), None
            if each.mention is not None and not each.ruled_out:
                rank += 1
                span, score = self._mentions[each.mention].span, 1 / rank
            parts = {"step": each.step}
            candidates.append(Candidate(*placed(document.text, span), score, parts, each.ruled_out))
        reason = "no proposed phrase agrees" if number in self._pronouns else PRONOUNS_ONLY
        own = placed(document.text, self._mentions[number].span)
        return Explanation(*own, tuple(candidates), None, reason, scale="unit")

    def _trace(self, number: int, answers: int) -> list[_Proposal]:
        found, own = self._analysis.mentions[number], self._concords[number]
        trees = self._analysis.text.document._trees
        order = proposals(trees, found.tree, found.head)
        if self._analysis.text.words[found.head].lower().endswith(("self", "selves")):
            order = chain(
                ((_SUBJECT_STEP, n) for n in subjects(trees[found.tree], found.head)), order
            )
        trace: list[_Proposal] = []
        doubted: list[_Proposal] = []
        seen = {found.head}
        horizon = 0
        for step, node in order:
            if doubted and node.first < horizon:
                answers -= len(doubted)
                doubted.clear()
            if answers <= 0:
                break
            mention = self._mention_of(node)
            trace.append(_Proposal(step, node, mention, self._objection(number, mention, seen)))
            if mention is None or trace[-1].ruled_out:
                continue
            seen.add(self._analysis.mentions[mention].head)
            if step != _SUBJECT_STEP and own.doubts(self._concords[mention]):
                if not doubted:
                    horizon = trees[max(self._analysis.mentions[mention].tree - 1, 0)].first
                doubted.append(trace[-1])
                continue
            for each in doubted:
                each.ruled_out = "its first name suggests another gender, and a near phrase agrees"
            doubted.clear()
            answers -= 1
        return trace

    def _mention_of(self, node: Tree) -> int | None:
        """The mention with this phrase's words or, failing that, its head."""
        if (node.first, node.stop) in self._by_span:
            return self._by_span[node.first, node.stop]
        namesakes = self._by_head.get(head_word(node), [])
        return max(namesakes, key=lambda n: self._analysis.mentions[n].probability, default=None)

    def _objection(self, pronoun: int, mention: int | None, seen: set[int]) -> str | None:
        if mention is None:
            return "it is not among the mentions"
        if self._analysis.mentions[mention].head in seen:
            return "it has the same head as an earlier proposal"
        return self._concords[pronoun].clash(self._concords[mention])

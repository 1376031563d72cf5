"""Coreference as extractive question answering (Wu et al. 2020).

The question is a mention's sentence with the mention marked, and the passage is the text around it.
Both go through the encoder together, and the answers are the coreferent spans. Unlike the paper,
the encoder is frozen, the passage is short, answers are scored as whole spans rather than tagged
word by word, and a link is not checked by asking its other end.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from operator import attrgetter

import numpy as np

from antecede.core.document import Document, Span
from antecede.core.errors import AntecedeError
from antecede.core.resolver import Job, Options, Scheme
from antecede.core.result import Mention, Result
from antecede.encoding.questions import Question, Questions
from antecede.encoding.text import Ints
from antecede.encoding.windows import Window
from antecede.english.phrases import analyse
from antecede.resolvers.agenda import Agenda
from antecede.resolvers.base import ModelResolver, Reading
from antecede.resolvers.linking import HOPELESS, KEPT_CANDIDATES
from antecede.resolvers.proposals import CERTAIN, Proposals
from antecede.resolvers.reader import Reader, answer_sheet
from antecede.resolvers.results import build_result
from antecede.resolvers.scored import ScoredMention
from antecede.resolvers.threads import ordered_map

MOST_CHARACTERS = 100_000
"""Of a text to resolve whole, which takes some minutes at this length. `ask` has no such limit."""
PARTS = ("mentions", "context", "agreement", "distance", "strings", "pair network", "question")


class QuestionResolver(ModelResolver[Proposals]):
    def _open(self) -> None:
        self._reader = Reader(self._encoder, self._graph("words"), self._manifest.labels)
        self._answers = self._graph("answers")

    def ask(
        self,
        text: str | Document,
        mention: Span,
        *,
        scheme: Scheme = "ontonotes",
        threshold: float = 0.5,
    ) -> list[Mention]:
        """The spans near these characters that corefer with them, best first, in one encoder pass.

        An answer has a confidence of `threshold` or more. At 0, every candidate is one.
        """
        self._check(Options(scheme=scheme, threshold=threshold))
        reading = Reading.of(Job.checked(text, [mention]))
        tokens, _ = (reading.given or [])[0]
        question = Questions(reading.text, self._encoder).about(tokens)
        words = self._reader.read(question.window, question.rows(reading.text), scheme)
        spans, (asked,) = words.spans(question.size, [question.asked])
        logits, _ = self._answers.run(
            None, **answer_sheet(words, reading.text, question, spans, asked)
        )
        chances = np.exp(-np.logaddexp(0, -logits))

        document, numbers = reading.text.document, question.words.tolist()
        spelt, syntax = [reading.text.words[number] for number in numbers], words.tagging.syntax()
        answers: dict[Span, Mention] = {}
        for row in np.argsort(-logits, kind="stable").tolist():
            head, first, last = spans[row].tolist()
            if chances[row] < threshold or (first, last + 1) == question.asked:
                continue
            span = document._char_span(numbers[first], numbers[last] + 1)
            kind = analyse(
                spelt, syntax, (first, last + 1), head, words.tagging.types[head] == "person"
            ).kind
            answer = Mention(*span, document.text[slice(*span)], kind, float(chances[row]))
            answers.setdefault(span, answer)
        return list(answers.values())

    def _run(self, jobs: Iterable[Job], options: Options) -> Generator[Result]:
        return super()._run(map(_within_limit, jobs), options)

    def _read(self, reading: Reading, window: Window, options: Options) -> Proposals:
        return self._reader.propose(reading, window, options.scheme)

    def _resolve(self, reading: Reading, passages: Iterator[Proposals], options: Options) -> Result:
        text, given = reading.text, reading.given is not None
        agenda, questions = Agenda(text), Questions(text, self._encoder)

        def answered(number: int) -> tuple[int, ScoredMention]:
            return number, self._answer(questions, agenda.mentions, number, options.scheme, given)

        found: dict[int, ScoredMention] = {}
        for passage in passages:
            numbers = agenda.add(passage, everything=given)
            found.update(ordered_map(answered, numbers, self._threads))
        # Copies, since the clustering changes its mentions and a stream keeps the proposals.
        mentions = [found.get(n) or replace(mention) for n, mention in enumerate(agenda.mentions)]
        return build_result(text, agenda.syntax, mentions, options, given, PARTS)

    def _answer(
        self,
        questions: Questions,
        mentions: list[ScoredMention],
        number: int,
        scheme: Scheme,
        given: bool,
    ) -> ScoredMention:
        """The mention with the earlier ones in its passage scored as its antecedents."""
        mention = mentions[number]
        question = questions.about((mention.first, mention.stop))
        numbers, spans = _candidates(question, mentions, number)
        if len(numbers) == 1:
            return replace(mention)
        words = self._reader.read(question.window, question.rows(questions.text), scheme)
        sheet = answer_sheet(words, questions.text, question, spans, len(spans) - 1)
        if given:
            sheet["logits"] = np.full(len(spans), CERTAIN, np.float32)
        parts = self._answers.run(None, **sheet)[1][:-1]
        scores = parts.sum(axis=1)
        best = np.argsort(-scores, kind="stable")[:KEPT_CANDIDATES]
        best = best[scores[best] > HOPELESS]
        candidates, kept = tuple(numbers[best].tolist()), tuple(scores[best].tolist())
        return replace(mention, candidates=candidates, scores=kept, parts=parts[best])


def _candidates(
    question: Question, mentions: list[ScoredMention], number: int
) -> tuple[Ints, Ints]:
    """The numbers of the earlier mentions that are headed in the passage and of this one, and the
    head, first and last word of each there, cut at the passage's edges."""
    passage, head = question.passage, attrgetter("head")
    numbers, spans, offset = [], [], 0
    for run in np.split(passage, np.flatnonzero(np.diff(passage) > 1) + 1):
        low = bisect_left(mentions, run[0], hi=number, key=head)
        for other in range(low, bisect_right(mentions, run[-1], hi=number, key=head)):
            mention = mentions[other]
            numbers.append(other)
            words = np.clip([mention.head, mention.first, mention.stop - 1], run[0], run[-1])
            spans.append(words - run[0] + offset)
        offset += len(run)
    first, stop = question.asked
    own = min(first + mentions[number].head - mentions[number].first, stop - 1), first, stop - 1
    return np.array([*numbers, number]), np.array([*spans, own], np.int64)


def _within_limit(job: Job) -> Job:
    if (size := len(job.document.text)) > MOST_CHARACTERS:
        raise AntecedeError(
            f"The text has {size:,} characters, and the question method, which reads a passage for "
            f"each mention, resolves up to {MOST_CHARACTERS:,}. Use word-level, split the text, or "
            "ask about single mentions."
        )
    return job

"""Word-level coreference (Dobrovolskii 2021; D'Oosterlinck et al. 2023).

One head word stands for each mention. A cheap score keeps some tens of antecedents for each likely
head, and a small network rescores them against "no antecedent". Unlike the paper, the encoder is
frozen, and heads grow into spans before they are linked, so that pair features can compare spans.
"""

from __future__ import annotations

import os
from bisect import bisect_left
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from antecede.core.document import Document, Span, Syntax
from antecede.core.errors import AntecedeError
from antecede.core.resolver import SCHEMES, Job, Options, Resolver
from antecede.core.result import Result
from antecede.encoding.encoder import Encoder
from antecede.encoding.mentions import LIKELY_HEAD, Pointers, mention_table
from antecede.encoding.text import Floats, Ints, Text
from antecede.encoding.windows import Window
from antecede.english.segment import segment
from antecede.models.catalogue import NAMES, model_folder
from antecede.models.manifest import Manifest
from antecede.models.runtime import Graph, check_device
from antecede.resolvers.results import build_result
from antecede.resolvers.scored import ScoredMention
from antecede.resolvers.threads import ordered_map, thread_count

# The mentions before a window that the network may link to. Names meet at any distance.
REACH = 800
KEPT_CANDIDATES = 12
_CERTAIN, _HOPELESS = 6.0, -8.0


@dataclass
class _Passage:
    """What the networks found in one window, before linking."""

    syntax: Syntax
    mentions: list[ScoredMention]
    table: Ints
    anaphors: Floats
    antecedents: Floats


@dataclass
class _Reading:
    """A document in progress. Only the last `REACH` mentions keep their vectors."""

    text: Text
    given: list[tuple[Span, Span]] | None
    tags: list[str] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)
    governors: list[int] = field(default_factory=list)
    mentions: list[ScoredMention] = field(default_factory=list)
    table: Ints | None = None
    antecedents: Floats | None = None


class WordLevelResolver(Resolver):
    def __init__(
        self,
        model: str | os.PathLike[str],
        device: str = "cpu",
        threads: int | None = None,
        encoder: Encoder | str | os.PathLike[str] | None = None,
    ) -> None:
        check_device(device)
        folder = model_folder(model)
        self.name = folder.name
        self._threads = thread_count(threads)
        self._manifest = Manifest.load(folder)
        self._words, self._mentions, self._links = (
            Graph(folder / f"{stage}.onnx", device, "Copy or train the model again.")
            for stage in ("words", "mentions", "links")
        )
        if isinstance(encoder, Encoder):
            self._encoder, encoder = encoder, None
        else:
            self._encoder = Encoder(self._manifest.encoder, device, encoder)
        # A shipped model is pickled by its name, since its folder differs between machines.
        self._arguments = (model if model in NAMES else folder, device, threads, encoder)

    def __reduce__(self) -> tuple[Callable[..., Resolver], tuple[Any, ...]]:
        return type(self), self._arguments

    def _segment(self, document: Document) -> Document:
        return segment(document)

    def _run(self, jobs: Iterable[Job], options: Options) -> Generator[Result]:
        if options.scheme not in self._manifest.schemes:
            raise AntecedeError(
                f"The model {self.name} has not learnt the scheme {options.scheme}. "
                f"Use {' or '.join(self._manifest.schemes)}."
            )
        scheme = np.array([SCHEMES.index(options.scheme)], dtype=np.int64)
        earlier = dict(options.memo or {})
        if options.memo:
            options.memo.clear()

        def read(task: tuple[_Reading, Window | None]) -> tuple[_Reading, _Passage | None]:
            reading, window = task
            if window is None or options.memo is None:
                return reading, self._read(reading, window, scheme) if window else None
            rows = reading.text.table[window.first : window.stop]
            key = b"%d " % window.first + window.ids.tobytes() + rows.tobytes()
            options.memo[key] = earlier.get(key) or self._read(reading, window, scheme)
            return reading, options.memo[key]

        for reading, passage in ordered_map(read, self._windows(jobs), self._threads):
            document = reading.text.document
            if passage:
                self._link(reading, passage)
            done = len(reading.tags)
            finished = done == len(document.tokens)
            if options.progress:
                size = len(document.text)
                options.progress(size if finished else document.tokens[done][0], size)
            if finished:
                syntax = Syntax(reading.tags, reading.relations, reading.governors)
                given = reading.given is not None
                yield build_result(reading.text, syntax, reading.mentions, options, given)

    def _windows(self, jobs: Iterable[Job]) -> Iterator[tuple[_Reading, Window | None]]:
        for job in jobs:
            text = Text(job.document)
            given = None
            if job.mentions is not None:
                given = [(text.document._token_span(*span), span) for span in job.mentions]
                for (first, stop), span in given:
                    if first >= stop:
                        raise AntecedeError(f"The mention {span} holds no word.")
            reading = _Reading(text, given)
            if not text.words:
                yield reading, None
            for window in self._encoder.windows(text):
                yield reading, window

    def _read(self, reading: _Reading, window: Window, scheme: Ints) -> _Passage:
        """All the work that a window needs of no other: tags, mentions and their vectors."""
        text, offset = reading.text, window.first
        states, logits, starts, ends, steps, *chances, agreement = self._words.run(
            vectors=self._encoder.vectors(window),
            words=text.table[offset : window.stop],
            scheme=scheme,
        )
        tags, relations, types = (
            [self._manifest.labels[name][number] for number in chance.argmax(axis=1).tolist()]
            for name, chance in zip(("tag", "relation", "entity"), chances, strict=True)
        )
        governors = np.arange(offset, window.stop) + steps
        pointers = Pointers(starts, ends)
        if reading.given is None:
            spans = pointers.spans(np.flatnonzero(logits > LIKELY_HEAD))
            logits = logits[spans[:, 0]]
            places = [text.document._char_span(a, b + 1) for _, a, b in (spans + offset).tolist()]
        else:
            spans, places = _given_spans(reading.given, window, pointers, logits)
            logits = np.full(len(spans), _CERTAIN, dtype=np.float32)
        mentions = [
            ScoredMention(head, first, last + 1, place, chance, types[head - offset])
            for (head, first, last), place, chance in zip(
                (spans + offset).tolist(), places, (1 / (1 + np.exp(-logits))).tolist(), strict=True
            )
        ]
        table = mention_table(text, spans + offset, governors[spans[:, 0]])
        anaphors = antecedents = states[:0]
        if mentions:
            anaphors, antecedents = self._mentions.run(
                states=states,
                spans=spans,
                logits=logits,
                agreement=agreement[spans[:, 0]],
                scheme=scheme,
            )
        syntax = Syntax(tags, relations, np.where(steps == 0, -1, governors).tolist())
        return _Passage(syntax, mentions, table, anaphors, antecedents)

    def _link(self, reading: _Reading, passage: _Passage) -> None:
        """Score one window's mentions against each other and the `REACH` before them."""
        reading.tags.extend(passage.syntax.tags)
        reading.relations.extend(passage.syntax.relations)
        reading.governors.extend(passage.syntax.governors)
        if not passage.mentions:
            return
        table, antecedents = passage.table, passage.antecedents
        if reading.table is not None and reading.antecedents is not None:
            table = np.concatenate([reading.table[-REACH:], table])
            antecedents = np.concatenate([reading.antecedents[-REACH:], antecedents])
        reading.table, reading.antecedents = table, antecedents
        chosen, scores = self._links.run(
            anaphors=passage.anaphors, antecedents=antecedents, own=passage.table, table=table
        )
        order = np.argsort(-scores, axis=1, kind="stable")[:, :KEPT_CANDIDATES]
        scores = np.take_along_axis(scores, order, axis=1)
        chosen = np.take_along_axis(chosen, order, axis=1)
        chosen += len(reading.mentions) + len(passage.mentions) - len(table)
        counts = (scores > _HOPELESS).sum(axis=1).tolist()
        for mention, numbers, logits, count in zip(
            passage.mentions, chosen.tolist(), scores.tolist(), counts, strict=True
        ):
            reading.mentions.append(
                replace(mention, candidates=tuple(numbers[:count]), scores=tuple(logits[:count]))
            )


def _given_spans(
    given: list[tuple[Span, Span]], window: Window, pointers: Pointers, logits: Floats
) -> tuple[Ints, list[Span]]:
    """The caller's mentions that start in the window, in the order of their heads."""
    low, high = (
        bisect_left(given, edge, key=lambda g: g[0][0]) for edge in (window.first, window.stop)
    )
    spans = [
        (a - window.first, min(b, window.stop) - window.first) for (a, b), _ in given[low:high]
    ]
    rows = sorted(
        ((head, first, stop - 1), place)
        for head, (first, stop), (_, place) in zip(
            pointers.heads(spans, logits), spans, given[low:high], strict=True
        )
    )
    return np.array([row for row, _ in rows], np.int64).reshape(-1, 3), [place for _, place in rows]

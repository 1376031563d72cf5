"""Shuffled sentences, each with the vectors that it has in its window, and their loss."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from antecede.core.document import Span
from antecede.encoding.charts import Score, all_spans, pieces, word_features
from antecede.encoding.text import Ints, Text, Word
from antecede.encoding.windows import Window
from antecede.training.corpus import Annotated
from antecede.training.schedule import view_of
from antecede.training.syntax.network import SPAN_LABELS, WORD_LABELS, Parser
from antecede.training.syntax.targets import Targets
from antecede.training.vectors import CachingEncoder

VIEWS = ("whole", "excerpts", "unattributed")
_LANE = 40
_WEIGHTS = {"tag": 1.0, "entity": 0.5, "phrase": 1.0, "function": 0.3}
_SCORE_WEIGHTS = (1.0, 0.5, 0.7, 0.5)


class SlicingEncoder(CachingEncoder):
    def rows(self, window: Window, first: int, stop: int) -> NDArray[np.float16]:
        """Some of a window's vectors, without reading the rest."""
        try:
            return np.array(np.load(self._path(window), mmap_mode="r")[first:stop])
        except (OSError, ValueError, EOFError):
            return self.vectors(window)[first:stop].astype(np.float16)


@dataclass(frozen=True)
class Sentence:
    """It starts at `row` of its window, and at `first` as its targets count."""

    window: Window
    row: int
    first: int
    features: Ints
    targets: Targets

    @property
    def size(self) -> int:
        return len(self.features)


@dataclass(frozen=True)
class Batch:
    sentences: list[Sentence]

    @property
    def size(self) -> int:
        return sum(sentence.size for sentence in self.sentences)


def sentences_of(
    text: Annotated, targets: Sequence[Targets], view: str, encoder: CachingEncoder
) -> Iterator[Sentence]:
    """The sentences that teach something and fit a window."""
    passed = 0
    for item in view_of(text, view):
        excerpt = Text(item.annotated.document)
        for window in encoder.windows(excerpt, item.window):
            features = word_features(excerpt, window.first, window.stop)
            for row, end in pieces(excerpt, window.first, window.stop):
                number = passed + int(excerpt.table[window.first + row, Word.SENTENCE])
                first, stop = text.document.sentences[number]
                if stop - first == end - row and targets[number].spans:
                    yield Sentence(window, row, first, features[row:end], targets[number])
        passed += len(excerpt.document.sentences)


def shuffled_batches(sentences: list[Sentence], words: int, random: Random) -> Iterator[Batch]:
    batch: list[Sentence] = []
    size = 0
    for sentence in random.sample(sentences, len(sentences)):
        batch.append(sentence)
        size += sentence.size
        if size >= words:
            yield Batch(batch)
            batch, size = [], 0
    if batch:
        yield Batch(batch)


def batch_loss(
    parser: Parser, encoder: SlicingEncoder, batch: Batch, classes: Mapping[str, Mapping[str, int]]
) -> Tensor:
    """Each span is judged by itself: only the decoder knows that they make a tree."""
    device, sentences = parser.mean.device, batch.sentences
    rows = [encoder.rows(each.window, each.row, each.row + each.size) for each in sentences]
    vectors = torch.from_numpy(np.concatenate(rows)).to(device).float()
    features = torch.from_numpy(np.concatenate([each.features for each in sentences])).to(device)
    bounds = list(pairwise([0, *accumulate(each.size for each in sentences)]))
    states = _read_in_lanes(parser, parser.embed(vectors, features), bounds)
    spans = all_spans(bounds)
    hidden = parser.describe(states, features, torch.from_numpy(spans).to(device))
    truth, weights, labelled = _wanted(sentences, bounds, spans, classes)
    loss = binary_cross_entropy_with_logits(
        parser.scores(hidden), truth.to(device), weights.to(device), reduction="sum"
    )
    tagged = dict(zip(WORD_LABELS, parser.tag(states), strict=True))
    for name, pairs in labelled.items():
        places, wanted = torch.tensor(pairs, dtype=torch.long, device=device).reshape(-1, 2).t()
        if name in tagged:
            logits = tagged[name].index_select(0, places)
        else:
            logits = parser.labels[name](hidden.index_select(0, places))
        loss = loss + _WEIGHTS[name] * cross_entropy(logits, wanted, reduction="sum")
    return loss


def _read_in_lanes(parser: Parser, words: Tensor, bounds: list[Span]) -> Tensor:
    """An LSTM is fastest on several lanes of about one length."""
    longest = max(stop - first for first, stop in bounds)
    filled = [0] * max(1, len(words) // max(longest, _LANE))
    places = np.zeros(len(words), dtype=np.int64)
    for first, stop in sorted(bounds, key=lambda span: span[0] - span[1]):
        lane = filled.index(min(filled))
        places[first:stop] = (filled[lane] + np.arange(stop - first)) * len(filled) + lane
        filled[lane] += stop - first
    index = torch.from_numpy(places).to(words.device)
    lanes = words.new_zeros(max(filled) * len(filled), words.shape[1]).index_copy(0, index, words)
    return parser.read(lanes.view(max(filled), len(filled), -1)).flatten(0, 1)[index]


def _wanted(
    sentences: list[Sentence],
    bounds: list[Span],
    spans: Ints,
    classes: Mapping[str, Mapping[str, int]],
) -> tuple[Tensor, Tensor, dict[str, list[tuple[int, int]]]]:
    """The true scores, their weights, and for each label the words or spans with their classes."""
    truth, weights = np.zeros((2, len(spans), len(Score)), dtype=np.float32)
    labelled: dict[str, list[tuple[int, int]]] = {n: [] for n in (*WORD_LABELS, *SPAN_LABELS)}
    rows = np.searchsorted(spans[:, 0], np.arange(bounds[-1][1] + 1)).tolist()
    for sentence, (start, end) in zip(sentences, bounds, strict=True):
        shift = start - sentence.first
        for score, true in sentence.targets.spans.items():
            weights[rows[start] : rows[end], score] = _SCORE_WEIGHTS[score]
            truth[[rows[a + shift] + b - a - 1 for a, b in true], score] = 1
        for name, labels in sentence.targets.labels.items():
            labelled[name].extend(
                (a + shift if name in WORD_LABELS else rows[a + shift] + b - a - 1, number)
                for (a, b), label in labels.items()
                if (number := classes[name].get(label)) is not None
            )
    return torch.from_numpy(truth), torch.from_numpy(weights), labelled

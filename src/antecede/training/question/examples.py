"""A question as the answer network learns from it, and its loss."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from antecede.encoding.text import Ints, Word
from antecede.resolvers.reader import Reader, answer_sheet
from antecede.resolvers.words import Words
from antecede.training.objectives import marginal
from antecede.training.question.network import AnswerNetwork
from antecede.training.question.sampling import Sample
from antecede.training.word_level.network import IMPOSSIBLE

_ANSWERS_WEIGHT = 0.4
_NO_ENTITY = -1


@dataclass(frozen=True)
class Example:
    """`right` and `known` say of each candidate that it is an answer, and that the corpus tells."""

    sheet: dict[str, Tensor]
    right: Tensor
    known: Tensor
    size: ClassVar[int] = 1

    @classmethod
    def of(cls, sample: Sample, reader: Reader) -> Example:
        question = sample.question
        words = reader.read(question.window, question.rows(sample.text), sample.layer.scheme)
        spans, (asked,) = words.spans(question.size, [question.asked])
        entities = _entities(sample, words)[spans[:, 0]]
        right = (entities == entities[asked]) & (entities != _NO_ENTITY)
        right[asked] = False
        known = np.arange(len(spans)) != asked
        if not sample.layer.complete:
            known &= (entities != _NO_ENTITY) | _surely_wrong(sample, words, spans, spans[right])
        # Half precision, since a run holds all its examples in memory.
        sheet = {
            name: torch.from_numpy(array.astype(np.float16) if array.dtype.kind == "f" else array)
            for name, array in answer_sheet(words, sample.text, question, spans, asked).items()
        }
        return cls(sheet, torch.from_numpy(right), torch.from_numpy(known))

    def inputs(self, device: torch.device) -> dict[str, Tensor]:
        return {
            name: tensor.to(device, torch.float32 if tensor.is_floating_point() else None)
            for name, tensor in self.sheet.items()
        }

    def loss(self, network: AnswerNetwork) -> Tensor:
        """Each span's verdict, and the marginal likelihood of the right antecedents."""
        device = network.verdict.weight.device
        answers, parts = network(**self.inputs(device))
        right, known = self.right.to(device), self.known.to(device)
        verdicts = binary_cross_entropy_with_logits(
            answers[known], right[known].float(), reduction="sum"
        )
        earlier = slice(int(self.sheet["asked"]))
        links = parts.sum(dim=1).masked_fill(~known, IMPOSSIBLE)
        return _ANSWERS_WEIGHT * verdicts + marginal(links[None, earlier], right[None, earlier])[0]


def _entities(sample: Sample, words: Words) -> Ints:
    """For each word of the passage, the entity of the gold mention that it heads."""
    passage = sample.question.passage
    places = {word: place for place, word in enumerate(passage.tolist())}
    entities = np.full(len(passage), _NO_ENTITY)
    # Where two spans share a head, the shorter is the mention.
    gold = sorted(sample.layer.mentions, key=lambda mention: mention.span[0] - mention.span[1])
    headless = [
        (mention, (places[mention.span[0]], places[mention.span[1] - 1] + 1))
        for mention in gold
        if mention.head is None and mention.span[0] in places and mention.span[1] - 1 in places
    ]
    heads = words.pointers.heads([span for _, span in headless], words.logits)
    for (mention, _), head in zip(headless, heads, strict=True):
        entities[head] = mention.entity
    for mention in gold:
        if mention.head in places:
            entities[places[mention.head]] = mention.entity
    return entities


def _surely_wrong(sample: Sample, words: Words, spans: Ints, answers: Ints) -> Ints:
    """Of unlabelled spans, those that cannot stand for a labelled answer, as a pronoun, a
    description of a person, or another use of its name can."""
    text, numbers = sample.text, sample.question.words

    def spelt(first: int, last: int) -> set[str]:
        return {text.words[word] for word in numbers[first : last + 1]}

    names = {word for _, first, last in answers for word in spelt(first, last) if word.istitle()}
    return np.array(
        [
            len(answers) > 0
            and not text.table[numbers[head], Word.PRONOUN]
            and not (words.tagging.types[head] == "person" and text.words[numbers[head]].islower())
            and names.isdisjoint(spelt(first, last))
            for head, first, last in spans
        ]
    )

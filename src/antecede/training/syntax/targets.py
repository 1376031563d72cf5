"""Joins treebanks to the mentions of the same texts, and says what each sentence teaches."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from antecede.core.document import Document, Span
from antecede.core.errors import AntecedeError
from antecede.encoding.charts import Score
from antecede.english.heads import span_head
from antecede.evaluation.syntax import gold_name
from antecede.formats.files import read
from antecede.training.corpus import Annotated, Layer, Source, read_corpora
from antecede.training.syntax.network import SPAN_LABELS, WORD_LABELS

UNKNOWN = "_"
# In a large treebank, a class this rare is noise.
_RARE = 2e-5


@dataclass
class Targets:
    """One sentence's. `labels` has the class of words or spans, a word being a span of one.
    `spans` has the true spans for each score that the data teaches."""

    labels: dict[str, dict[Span, str]] = field(default_factory=lambda: defaultdict(dict))
    spans: dict[Score, set[Span]] = field(default_factory=dict)


def read_treebanks(sources: Sequence[Source]) -> list[Annotated]:
    """Each text once, with its trees and every layer of mentions that the sources have for it."""
    parsed: dict[tuple[str, ...], Document] = {}
    linked = []
    for source in sources:
        results = read(source.path)
        parsed |= {r.document.words: r.document for r in results if r.document._trees}
        if any(r.entities for r in results) or not any(r.document._trees for r in results):
            linked.append(source)
    if not parsed:
        raise AntecedeError(
            f"{', '.join(str(source.path) for source in sources)} has no trees. "
            "Give .ptb files, or CoNLL-2012 files with a parse column."
        )
    texts = []
    for text in (text for corpus in read_corpora(linked) for text in corpus):
        twin = parsed.get(text.document.words)
        if twin and twin.sentences == text.document.sentences:
            text = replace(text, document=replace(text.document, _trees=twin._trees))
            del parsed[twin.words]
        texts.append(text)
    return texts + [Annotated(each, [Layer("gum", [], complete=False)]) for each in parsed.values()]


def sentence_targets(text: Annotated) -> list[Targets]:
    document = text.document
    targets = [Targets() for _ in document.sentences]
    starts = [first for first, _ in document.sentences]
    for tree in document._trees:
        own = targets[bisect_right(starts, tree.first) - 1]
        chains = own.labels["phrase"]
        for node in tree.walk():
            span = node.first, node.stop
            if node.children:
                chains[span] = f"{chains[span]} {node.label}" if span in chains else node.label
                own.labels["function"].setdefault(span, node.function)
            else:
                own.labels["tag"][span] = node.label
        own.spans[Score.PHRASE] = set(chains)
    for layer in text.layers:
        if layer.complete and layer.scheme != "litbank":  # It leaves most things unmarked.
            _add_mentions(document, layer, targets, starts)
    return targets


def _add_mentions(
    document: Document, layer: Layer, targets: list[Targets], starts: list[int]
) -> None:
    syntax, trees = document._syntax, document._trees
    score = Score.REFERRING if layer.scheme == "gum" else Score.COREFERRING
    has_names = score == Score.REFERRING and syntax is not None
    for own in targets:
        own.spans.update({each: set() for each in (score, Score.NAME)[: 1 + has_names]})
    for mention in layer.mentions:
        span, head = mention.span, mention.head
        sentence = bisect_right(starts, span[0]) - 1
        own = targets[sentence]
        is_dummy = syntax and head is not None and syntax.relations[head] == "expl"
        if is_dummy or span[1] > document.sentences[sentence][1]:
            continue
        own.spans[score].add(span)
        if has_names and head is not None and (name := gold_name(document, span, head)):
            own.spans[Score.NAME].add(name)
        if mention.type and score == Score.REFERRING:
            if head is not None:
                own.labels["entity"].setdefault((head, head + 1), mention.type)
            if trees:
                tree = trees[bisect_right(trees, span[0], key=lambda tree: tree.first) - 1]
                head = span_head(tree, *span)
                own.labels["entity"][head, head + 1] = mention.type


def inventory(sentences: Iterable[Targets]) -> dict[str, list[str]]:
    """The classes of each label, and under "scores" those that the data teaches."""
    counts = {name: Counter[str]() for name in (*WORD_LABELS, *SPAN_LABELS)}
    scores: set[Score] = set()
    for targets in sentences:
        scores.update(targets.spans)
        for name, labels in targets.labels.items():
            counts[name].update(labels.values())
    classes = {
        name: sorted(label for label, n in count.items() if n > _RARE * count.total()) or [UNKNOWN]
        for name, count in counts.items()
    }
    return classes | {"scores": [score.name.lower() for score in sorted(scores)]}

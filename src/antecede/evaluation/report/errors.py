"""The part of the report that shows one model's mistakes in their text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from antecede.core.document import Span
from antecede.core.result import Result
from antecede.evaluation.alignment import Alignment
from antecede.evaluation.benchmark import Benchmark
from antecede.evaluation.gap import is_linked
from antecede.evaluation.mistakes import Mistakes, Pieces, find_mistakes
from antecede.evaluation.pairing import label
from antecede.evaluation.report.markup import escape, in_context, marked
from antecede.evaluation.run import CorpusScores, Evaluation
from antecede.evaluation.tables import percent
from antecede.evaluation.winobias import is_right
from antecede.formats.gap import GapRow
from antecede.formats.winobias import WinoBiasRow
from antecede.metrics.scores import pooled_scores

NAMED_MENTIONS = 6
_KINDS = ("missed", "extra", "split", "merged")
_CORPUS_KEY = (
    '<p class="note"><mark class="missed">Missed</mark> mentions are only in the key, and '
    '<mark class="extra">extra</mark> ones only in the response. A split entity is one in the key '
    "and several in the response; a merged one is the reverse. The worst document comes first.</p>"
)
_ROW_KEY = (
    '<p class="note">The <mark class="pronoun">pronoun</mark>, with its '
    '<mark class="missed">missed</mark> and <mark class="extra">wrong</mark> links.</p>'
)


def errors_section(evaluation: Evaluation, benchmark: Benchmark) -> str:
    parts = [f"<h2>Errors of {escape(evaluation.model)}</h2>"]
    if evaluation.corpus:
        parts.append(_corpus(evaluation.corpus))
    for title, gold, results in (
        ("GAP", benchmark.gap, evaluation.gap_results),
        ("WinoBias", benchmark.winobias, evaluation.winobias_results),
    ):
        if gold:
            wrong = list(_wrong_rows(gold, results))
            parts.append(
                f"<details><summary>{title}: {len(wrong):,} of {len(gold):,} wrong</summary>"
                f'<div class="inside">{_ROW_KEY}{"".join(wrong)}</div></details>'
            )
    return f"<section>{''.join(parts)}</section>"


def _corpus(corpus: CorpusScores) -> str:
    mistakes = list(map(find_mistakes, corpus.alignments))
    f1s = [pooled_scores([tally]).conll for tally in corpus.scores._tallies]
    documents = sorted(zip(f1s, corpus.alignments, mistakes, strict=True), key=lambda row: row[0])
    totals = [f"{sum(len(getattr(each, kind)) for each in mistakes):,}" for kind in _KINDS]
    return (
        _CORPUS_KEY
        + f'<div class="head">{_cells("Document", "CoNLL F1", *map(str.title, _KINDS))}</div>'
        + "".join(_document(*document) for document in documents)
        + f'<div class="head">{_cells("All", percent(corpus.scores.conll), *totals)}</div>'
    )


def _document(f1: float, alignment: Alignment, mistakes: Mistakes) -> str:
    counts = [f"{len(getattr(mistakes, kind)):,}" for kind in _KINDS]
    marks = [(span, "missed") for span in mistakes.missed]
    marks += [(span, "extra") for span in mistakes.extra]
    return (
        f"<details><summary>{_cells(alignment.label, percent(f1), *counts)}</summary>"
        f'<div class="inside"><p class="text">{marked(alignment.text, marks)}</p>'
        + _entities("Split entities", "response", alignment.text, mistakes.split)
        + _entities("Merged entities", "key", alignment.text, mistakes.merged)
        + "</div></details>"
    )


def _entities(title: str, side: str, text: str, entities: Sequence[Pieces]) -> str:
    if not entities:
        return ""
    heading = f"<h3>{title} <small>Each numbered piece is an entity in the {side}.</small></h3>"
    return heading + "".join(
        f'<ol class="pieces">{"".join(_piece(text, piece) for piece in pieces)}</ol>'
        for pieces in entities
    )


def _piece(text: str, spans: Sequence[Span]) -> str:
    """Its first mention in context, which opens to show the others."""
    first = in_context(text, spans[0])
    if len(spans) == 1:
        return f"<li>{first}</li>"
    names = list(dict.fromkeys(text[start:end] for start, end in spans[1:]))
    listed = ", ".join(names[:NAMED_MENTIONS]) + (", …" if len(names) > NAMED_MENTIONS else "")
    others = "".join(f"<p>{in_context(text, span)}</p>" for span in spans[1:])
    return (
        f"<li>{first}<details><summary>and {len(spans) - 1} more: {escape(listed)}</summary>"
        f"{others}</details></li>"
    )


def _wrong_rows(gold: Sequence[Result], results: Sequence[Result]) -> Iterator[str]:
    for index, (key, result) in enumerate(zip(gold, results, strict=True)):
        if marks := _wrong_links(key.document._source, result):
            yield (
                f'<p class="row"><small>{escape(label(key, index))}</small> '
                f"{marked(key.text, marks)}</p>"
            )


def _wrong_links(row: object, result: Result) -> list[tuple[Span, str]]:
    if isinstance(row, GapRow):
        wrong = [
            (name, "missed" if answer else "extra")
            for name, answer in zip(row.names, row.answers, strict=True)
            if is_linked(result, row.pronoun, name) != answer
        ]
        return [(row.pronoun, "pronoun"), *wrong] if wrong else []
    if not isinstance(row, WinoBiasRow) or is_right(result, row):
        return []
    entities = [{(m.start, m.end) for m in entity.mentions} for entity in result.entities]
    linked = {span for spans in entities if spans.intersection(row.pronouns) for span in spans}
    return [
        *((pronoun, "pronoun") for pronoun in row.pronouns),
        *((span, "missed") for span in {row.antecedent} - linked),
        *((span, "extra") for span in linked - {row.antecedent, *row.pronouns}),
    ]


def _cells(*cells: str) -> str:
    return "".join(f"<span>{escape(cell)}</span>" for cell in cells)

"""Scores a response against a key."""

from __future__ import annotations

import hashlib
import os
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path

from antecede.core.errors import AntecedeError, AntecedeWarning
from antecede.core.resolver import Singletons, keeps_singletons
from antecede.core.result import Result
from antecede.evaluation.alignment import Alignment, align
from antecede.evaluation.pairing import label, pair_documents
from antecede.metrics.matching import MATCHES, Match
from antecede.metrics.scores import Scores, Tally, pooled_scores

Source = str | os.PathLike[str] | Result | Iterable[Result]


def score(
    key: Source, response: Source, *, match: Match = "exact", singletons: Singletons = "keep"
) -> Scores:
    """Every metric of `response` against `key`, with counts pooled over the documents.

    Each side is a file, a folder, a result or a list of results. `match` says when two mentions
    are the same, and `singletons="drop"` leaves out both sides' entities of one mention.
    """
    if match not in MATCHES:
        raise AntecedeError(f"There is no matching {match!r}. Use {', '.join(MATCHES)}.")
    keep = keeps_singletons(singletons)
    gold, answers = annotated(key, "key"), annotated(response, "response")
    for side, results in (("key", gold), ("response", answers)):
        if not any(result.entities for result in results):
            message = f"The {side} has no entities, so every score is 0."
            warnings.warn(message, AntecedeWarning, stacklevel=2)
    # An empty file stands for all of the other side's documents, with nothing marked.
    answers = answers or [Result(result.document) for result in gold]
    alignments = align_all(gold, answers, match, keep) if gold else []
    return score_alignments(alignments, signature(gold, match, keep))


def annotated(source: Source, side: str, format: str | None = None) -> list[Result]:
    """The documents of one side."""
    if isinstance(source, str | os.PathLike):
        return _read(source, side, format)
    results = list(source) if isinstance(source, Iterable) else [source]
    for result in results:
        if not isinstance(result, Result):
            raise AntecedeError(
                f"The {side} must be a path, a Result or a list of Results, "
                f"and it holds a {type(result).__name__}."
            )
    return results


def _read(path: str | os.PathLike[str], side: str, format: str | None) -> list[Result]:
    from antecede.formats import detection, files

    results = files.read(path, format)
    bare = any(r.text.strip() for r in results) and not any(r.entities for r in results)
    if bare and (format or detection.from_extension(Path(path))) in ("text", "trees"):
        raise AntecedeError(
            f"The {side}, {path}, is in a format that holds no coreference. "
            "Give CoNLL, CoNLL-U or JSON, such as the output of `antecede resolve`."
        )
    return results


def align_all(
    key: Sequence[Result], response: Sequence[Result], match: Match, singletons: bool
) -> list[Alignment]:
    """Each document's alignment, in the key's order, with one warning for each kind of flaw."""
    alignments = [
        align(gold, answer, label(gold, index), match, singletons)
        for index, (gold, answer) in enumerate(zip(key, pair_documents(key, response), strict=True))
    ]
    if respelled := [alignment for alignment in alignments if alignment.respelling]:
        _warn(
            f"Key and response spell tokens differently in {len(respelled)} document(s), and are "
            f"compared by position. In {respelled[0].label}, {respelled[0].respelling}."
        )
    for side, repeats in (
        ("key", [(a, extent) for a in alignments for extent in a.key_repeats]),
        ("response", [(a, extent) for a in alignments for extent in a.response_repeats]),
    ):
        if repeats:
            alignment, extent = repeats[0]
            _warn(
                f"The {side} has {len(repeats)} repeated mention(s), such as "
                f"{alignment.text[slice(*extent.span)]!r} in document {alignment.label}. "
                "Only the first copy of a mention can be matched."
            )
    return alignments


def score_alignments(alignments: Iterable[Alignment], signature: str) -> Scores:
    return pooled_scores([Tally.of(each.key, each.response) for each in alignments], signature)


def signature(key: Sequence[Result], match: Match, singletons: bool) -> str:
    """The settings, the scorer's version and a digest of the key: equal for comparable scores."""
    from importlib.metadata import version

    digest = hashlib.sha256(b"".join(sorted(map(_digest, key)))).hexdigest()[:8]
    return (
        f"match:{match}|singletons:{'keep' if singletons else 'drop'}|documents:{len(key)}"
        f"|key:{digest}|antecede:{version('antecede')}"
    )


def _digest(result: Result) -> bytes:
    spans = sorted(sorted((m.start, m.end) for m in entity.mentions) for entity in result.entities)
    return hashlib.sha256(f"{result.text}{spans}".encode(errors="surrogatepass")).digest()


def _warn(message: str) -> None:
    warnings.warn(message, AntecedeWarning, stacklevel=4)

"""Finds the response document that answers each key document."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from antecede.core.errors import AntecedeError
from antecede.core.result import Result
from antecede.evaluation.offsets import characters, is_tokenised


def label(result: Result, index: int) -> str:
    """What tables and messages call a document."""
    return f"#{index + 1}" if result.id is None else str(result.id)


def pair_documents(key: Sequence[Result], response: Sequence[Result]) -> list[Result]:
    """The response's documents in the key's order.

    They are paired by id, and by position where ids are lacking. Raw texts that share no id with
    a corpus, as when they are named after their files, are paired with it by their characters.
    """
    if any(result.id is None for result in (*key, *response)):
        if len(key) != len(response):
            raise AntecedeError(
                f"The key has {len(key)} documents and the response has {len(response)}. "
                "Give the same documents on both sides, in the same order or with ids."
            )
        return list(response)
    wanted, given = (_numbered([str(result.id) for result in side]) for side in (key, response))
    if set(wanted) != set(given):
        # e2e-coref adds the part's number to a document's name, even for a first and only part.
        wanted, given = (
            _numbered([str(result.id).removesuffix("_0") for result in side])
            for side in (key, response)
        )
    if set(wanted).isdisjoint(given) and _all_tokenised(key) != _all_tokenised(response):
        texts = [_numbered([characters(r.text) for r in side]) for side in (key, response)]
        if set(texts[0]) == set(texts[1]):
            wanted, given = texts
    answers = dict(zip(given, response, strict=True))
    faults = [
        f"{side} lacks {_some(names)}"
        for side, names in (
            ("the response", _absent(wanted, given)),
            ("the key", _absent(given, wanted)),
        )
        if names
    ]
    if faults:
        raise AntecedeError(
            f"The documents differ: {', and '.join(faults)}. "
            "Give the same documents, under the same ids, on both sides."
        )
    return [answers[name] for name in wanted]


def _numbered(names: Sequence[str]) -> list[tuple[str, int]]:
    """Each name with its count so far, which tells documents of one name apart."""
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append((name, seen[name]))
    return numbered


def _all_tokenised(results: Sequence[Result]) -> bool:
    return all(is_tokenised(result.document) for result in results)


def _absent(names: Sequence[tuple[str, int]], others: Sequence[tuple[str, int]]) -> list[str]:
    present = set(others)
    return [
        repr(name) if copy == 1 else f"copy {copy} of {name!r}"
        for name, copy in names
        if (name, copy) not in present
    ]


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")

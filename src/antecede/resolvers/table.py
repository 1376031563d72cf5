"""From a method's name to its resolver."""

from __future__ import annotations

import os
from pkgutil import resolve_name
from typing import Any

from antecede.core.errors import AntecedeError
from antecede.core.settings import MethodSettings
from antecede.encoding.encoder import Encoder
from antecede.models.catalogue import PARTS, model_folder
from antecede.models.manifest import Manifest
from antecede.resolvers.base import ModelResolver

# By name, so that one method does not wait for the imports of all.
METHODS = {
    "word-level": "word_level:WordLevelResolver",
    "fast": "word_level:WordLevelResolver",
    "accurate": "accurate:AccurateResolver",
    "hobbs": "hobbs:HobbsResolver",
    "similarity": "similarity:SimilarityResolver",
    "mention-pair": "mention_pair:MentionPairResolver",
    "mention-rank": "mention_rank:MentionRankResolver",
    "feedforward": "feedforward:FeedforwardResolver",
    "end-to-end": "end_to_end:EndToEndResolver",
    "span": "span:SpanResolver",
    "question": "question:QuestionResolver",
}


def open_resolver(
    model: str | os.PathLike[str],
    device: str = "cpu",
    threads: int | None = None,
    encoder: Encoder | str | os.PathLike[str] | None = None,
    settings: MethodSettings | None = None,
) -> ModelResolver[Any]:
    method = Manifest.load(model_folder(model)).method
    if method in PARTS:
        raise AntecedeError(f"{model} resolves nothing by itself. Use it with {PARTS[method]}.")
    if method not in METHODS:
        raise AntecedeError(f"{model} uses the unknown method {method!r}. Upgrade antecede.")
    kind: type[ModelResolver[Any]] = resolve_name(f"antecede.resolvers.{METHODS[method]}")
    return kind(model, device, threads, encoder, settings)

"""From a method's name to its resolver."""

from __future__ import annotations

import os

from antecede.core.errors import AntecedeError
from antecede.core.resolver import Resolver
from antecede.models.catalogue import model_folder
from antecede.models.manifest import Manifest
from antecede.resolvers.word_level import WordLevelResolver

METHODS = {"word-level": WordLevelResolver}


def open_resolver(
    model: str | os.PathLike[str],
    device: str,
    threads: int | None,
    encoder: str | os.PathLike[str] | None,
) -> Resolver:
    method = Manifest.load(model_folder(model)).method
    if method not in METHODS:
        raise AntecedeError(f"{model} uses the unknown method {method!r}. Upgrade antecede.")
    return METHODS[method](model, device, threads, encoder)

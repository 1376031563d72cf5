"""`load`, and the shortcuts that use the default model."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import cache

from antecede.core.document import Document, Span
from antecede.core.known import KnownEntity
from antecede.core.resolver import OnProgress, Resolver, Scheme, Singletons
from antecede.core.result import Result
from antecede.models.catalogue import DEFAULT


def load(
    model: str | os.PathLike[str] = DEFAULT,
    *,
    device: str = "cpu",
    threads: int | None = None,
    encoder: str | os.PathLike[str] | None = None,
) -> Resolver:
    """The resolver for a model's name or folder.

    The first use downloads the encoder, unless `encoder` names a folder that has its files.
    """
    from antecede.resolvers.table import open_resolver

    return open_resolver(model, device, threads, encoder)


@cache
def _default() -> Resolver:
    return load()


def resolve(
    text: str | Document,
    *,
    mentions: Iterable[Span] | None = None,
    singletons: Singletons = "drop",
    scheme: Scheme = "ontonotes",
    threshold: float = 0.0,
    known: Iterable[KnownEntity] = (),
    progress: OnProgress | None = None,
) -> Result:
    """`Resolver.resolve` with the default model, which is loaded once."""
    return _default().resolve(
        text,
        mentions=mentions,
        singletons=singletons,
        scheme=scheme,
        threshold=threshold,
        known=known,
        progress=progress,
    )


def pipe(
    texts: Iterable[str | Document],
    *,
    singletons: Singletons = "drop",
    scheme: Scheme = "ontonotes",
    threshold: float = 0.0,
    known: Iterable[KnownEntity] = (),
    progress: OnProgress | None = None,
) -> Iterator[Result]:
    """`Resolver.pipe` with the default model, which is loaded once."""
    return _default().pipe(
        texts,
        singletons=singletons,
        scheme=scheme,
        threshold=threshold,
        known=known,
        progress=progress,
    )

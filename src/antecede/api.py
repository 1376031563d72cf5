"""`load`, and the shortcuts that use the default model."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import cache

from antecede.core.document import Document, Span
from antecede.core.known import KnownEntity
from antecede.core.resolver import OnProgress, Resolver, Scheme, Singletons
from antecede.core.result import Result
from antecede.core.settings import MethodSettings
from antecede.models.catalogue import DEFAULT


def load(
    model: str | os.PathLike[str] = DEFAULT,
    *,
    device: str = "cpu",
    threads: int | None = None,
    encoder: str | os.PathLike[str] | None = None,
    w: float | None = None,
    tau: float | None = None,
    agreement: bool | None = None,
    pair_threshold: float | None = None,
    mention_filter: bool | None = None,
    syntax: str | os.PathLike[str] | None = None,
    relation_model: str | os.PathLike[str] | None = None,
) -> Resolver:
    """The resolver for a model's name or folder.

    The first use downloads the encoder, unless `encoder` names a folder that has its files.
    `w`, `tau` and `agreement` belong to `similarity`, and `pair_threshold` to `mention-pair`.
    The methods that parse take `mention_filter=False`, to keep every candidate, and `syntax`, a
    folder that `antecede train -m syntax` wrote. `relation_model` is one from `-m relations`.
    """
    from antecede.resolvers.table import open_resolver

    settings = MethodSettings(
        w, tau, agreement, pair_threshold, mention_filter, syntax, relation_model
    )
    return open_resolver(model, device, threads, encoder, settings)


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
    relations: bool = False,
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
        relations=relations,
    )


def pipe(
    texts: Iterable[str | Document],
    *,
    singletons: Singletons = "drop",
    scheme: Scheme = "ontonotes",
    threshold: float = 0.0,
    known: Iterable[KnownEntity] = (),
    progress: OnProgress | None = None,
    relations: bool = False,
) -> Iterator[Result]:
    """`Resolver.pipe` with the default model, which is loaded once."""
    return _default().pipe(
        texts,
        singletons=singletons,
        scheme=scheme,
        threshold=threshold,
        known=known,
        progress=progress,
        relations=relations,
    )

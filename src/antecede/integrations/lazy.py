"""A model and its options: checked at once, cheap to pickle, and loaded at first use."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from antecede.api import load
from antecede.core.document import Document
from antecede.core.known import KnownEntity
from antecede.core.resolver import Options, Resolver, keeps_singletons
from antecede.core.result import Result
from antecede.resolvers.threads import thread_count


@dataclass
class LazyResolver:
    model: str | os.PathLike[str]
    device: str
    threads: int | None
    singletons: Any
    scheme: Any
    threshold: float
    known: tuple[KnownEntity, ...] = ()

    def __post_init__(self) -> None:
        thread_count(self.threads)
        Options(keeps_singletons(self.singletons), self.scheme, self.threshold)

    @cached_property
    def _resolver(self) -> Resolver:
        return load(self.model, device=self.device, threads=self.threads)

    def pipe(self, texts: Iterable[str | Document]) -> Iterator[Result]:
        return self._resolver.pipe(
            texts,
            singletons=self.singletons,
            scheme=self.scheme,
            threshold=self.threshold,
            known=self.known,
        )

"""The models that a server offers. Each loads once, and clients know it by name alone."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

from antecede.core.errors import AntecedeError
from antecede.core.resolver import Scheme
from antecede.core.settings import MethodSettings
from antecede.encoding.encoder import Encoder
from antecede.formats.faults import quoted
from antecede.models.catalogue import NAMES, model_folder
from antecede.models.manifest import EncoderSpec, Manifest
from antecede.resolvers.base import ModelResolver
from antecede.resolvers.table import open_resolver
from antecede.resolvers.threads import thread_count


class LoadError(AntecedeError):
    """The server's fault, and not the client's."""


class Shelf:
    def __init__(
        self,
        models: Sequence[str] = (),
        device: str = "cpu",
        threads: int | None = None,
        encoder: Path | None = None,
    ) -> None:
        self._folders: dict[str, Path] = {}
        for folder in map(model_folder, models or NAMES):
            if self._folders.setdefault(folder.name, folder) != folder:
                raise AntecedeError(f"Two models are named {folder.name}. Rename one's folder.")
        self.manifests = {name: Manifest.load(folder) for name, folder in self._folders.items()}
        self.default = next(iter(self._folders))
        self.threads = thread_count(threads)
        self._device, self._source = device, encoder
        self._encoders: dict[EncoderSpec, Encoder] = {}
        self._resolvers: dict[str, ModelResolver[Any]] = {}
        self._loading = threading.Lock()

    def resolver(
        self, name: str | None, settings: MethodSettings | None = None
    ) -> ModelResolver[Any]:
        name = self.default if name is None else name
        if name not in self._folders:
            raise AntecedeError(
                f"This server has no model {quoted(name)}. Use {', '.join(self._folders)}."
            )
        if name not in self._resolvers:
            with self._loading:
                if name not in self._resolvers:
                    self._resolvers[name] = self._load(name)
        resolver = self._resolvers[name]
        return resolver._with(settings) if settings and settings.given() else resolver

    def warm_up(self) -> None:
        """Loads the default model and the tokeniser, so that no client waits for them."""
        scheme = cast(Scheme, self.manifests[self.default].schemes[0])
        self.resolver(None).resolve("It works.", scheme=scheme)

    def _load(self, name: str) -> ModelResolver[Any]:
        spec = self.manifests[name].encoder
        try:
            if spec not in self._encoders and not spec.bundled:
                self._encoders[spec] = Encoder(spec, self._device, self._source)
            encoder = self._encoders.get(spec)
            return open_resolver(self._folders[name], self._device, self.threads, encoder)
        except AntecedeError as error:
            raise LoadError(f"The model {name} cannot be loaded. {error}") from error

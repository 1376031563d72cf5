"""A model folder's manifest.json: what the model is, and what it needs."""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from antecede.core.errors import AntecedeError

FORMAT_VERSION = 1
FILE_NAME = "manifest.json"
WIDTH = 768


@dataclass(frozen=True)
class Architecture:
    """What sets one BERT or RoBERTa apart from another. The defaults are roberta-base's.

    `positions` is the most subwords in a window. `start`, `end` and `unknown` are subwords, and
    `vocabulary` names the tokenizer's file.
    """

    hidden: int = WIDTH
    heads: int = 12
    epsilon: float = 1e-5
    first_position: int = 2
    positions: int = 512
    start: int = 0
    end: int = 2
    unknown: int = 3
    vocabulary: str = "tokenizer.json"


ROBERTA_BASE = Architecture()


@dataclass(frozen=True)
class EncoderSpec:
    """The frozen encoder whose vectors a model was trained on. One that came from a folder has
    that folder as its `repository`, and no `revision`. A `bundled` one was trained further, and
    lies built in the model's own folder."""

    repository: str = "FacebookAI/roberta-base"
    revision: str = "e2da8e2f811d1448a5b465c236feacd80ffbac7b"
    weights_sha256: str = "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81"
    tokenizer_sha256: str = "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e"
    layers: tuple[int, ...] = (3, 6)
    recipe: str = "int8-1"
    window: int = 256
    architecture: Architecture = ROBERTA_BASE
    bundled: bool = False

    @property
    def is_base(self) -> bool:
        own = self.weights_sha256, self.tokenizer_sha256, self.architecture
        return own == (EncoderSpec.weights_sha256, EncoderSpec.tokenizer_sha256, ROBERTA_BASE)

    @property
    def width(self) -> int:
        return self.architecture.hidden * len(self.layers)

    @property
    def key(self) -> str:
        """The name of the built graph in the cache."""
        key = f"{self.weights_sha256[:12]}-{max(self.layers)}-layers-{self.recipe}"
        if self.is_base:
            return key
        rest = json.dumps([self.tokenizer_sha256, *asdict(self.architecture).values()])
        return f"{key}-{hashlib.sha256(rest.encode()).hexdigest()[:8]}"


@dataclass(frozen=True)
class Manifest:
    method: str
    encoder: EncoderSpec
    labels: dict[str, list[str]]
    """For each tagger, the names of its classes."""
    schemes: list[str]
    """The schemes that the model has learnt."""
    licence: str
    data: list[str] = field(default_factory=list)
    command: str = ""
    dev_scores: dict[str, float] = field(default_factory=dict)
    settings: dict[str, float] = field(default_factory=dict)
    """Numbers that training chose and the resolver needs, such as a threshold."""

    def save(self, folder: Path) -> None:
        record = {"format_version": FORMAT_VERSION, **asdict(self)}
        if self.encoder.architecture == ROBERTA_BASE:
            del record["encoder"]["architecture"]
        if not self.encoder.bundled:
            del record["encoder"]["bundled"]
        (folder / FILE_NAME).write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Manifest:
        path = folder / FILE_NAME
        try:
            record = json.loads(path.read_bytes())
            version = record.pop("format_version")
            if version > FORMAT_VERSION:
                raise AntecedeError(
                    f"{folder} has model format {version}, and this release reads up to "
                    f"{FORMAT_VERSION}. Upgrade antecede."
                )
            encoder = record.pop("encoder")
            encoder["architecture"] = Architecture(**encoder.get("architecture", {}))
            spec = EncoderSpec(**{**encoder, "layers": tuple(encoder["layers"])})
            manifest = cls(encoder=spec, **record)
        except FileNotFoundError:
            raise AntecedeError(
                f"{folder} has no {FILE_NAME}. Name a folder that `antecede train` wrote."
            ) from None
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise AntecedeError(
                f"{path} is no model manifest ({error!r}). Copy or train the model again."
            ) from error
        if spec.recipe != EncoderSpec.recipe:
            raise AntecedeError(f"{path} needs the encoder recipe {spec.recipe}. Upgrade antecede.")
        return manifest

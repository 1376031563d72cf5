"""Fetches the pretrained encoder, checks it, and keeps its built graph in the cache."""

from __future__ import annotations

import hashlib
import os
import shutil
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from antecede.core.errors import AntecedeError, AntecedeWarning
from antecede.models.manifest import EncoderSpec

GRAPH = "encoder.onnx"
TOKENIZER = "tokenizer.json"
WEIGHTS = "model.safetensors"
Source = str | os.PathLike[str] | None
_BASE_BYTES = 498_818_054


def cache_folder() -> Path:
    return Path(os.environ.get("ANTECEDE_CACHE") or user_cache_path("antecede")).expanduser()


def is_ready(spec: EncoderSpec) -> bool:
    return is_built(cache_folder() / spec.key)


def is_built(folder: Path) -> bool:
    return all((folder / name).is_file() for name in (GRAPH, TOKENIZER))


def make_ready(spec: EncoderSpec, source: Source = None) -> Path:
    """The cached folder with the graph and the tokenizer, built now if need be.

    `source` is a folder with the hub's files, to use in place of a download.
    """
    source = source or os.environ.get("ANTECEDE_ENCODER")
    if source and not Path(source).is_dir():
        raise AntecedeError(
            f"The encoder folder {source} does not exist. Name a folder with {WEIGHTS} and "
            f"{spec.architecture.vocabulary} of {spec.repository}."
        )
    folder = cache_folder() / spec.key
    if is_built(folder) and source and spec.is_base:
        _warn_of_other_weights(Path(source) / WEIGHTS)
    return built(folder, partial(_write, spec, source), megabytes=100)


def built(folder: Path, write: Callable[[Path], None], megabytes: int) -> Path:
    """`folder`, once `write` has put a graph and a tokenizer in it. It gets its name only when
    it is whole, so a killed build leaves nothing that passes for one."""
    if is_built(folder):
        return folder
    draft = folder.with_suffix(".partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not is_built(folder):
                write(draft)
                for name in (GRAPH, TOKENIZER):
                    with (draft / name).open("rb+") as file:
                        os.fsync(file.fileno())
                shutil.rmtree(folder, ignore_errors=True)
                draft.rename(folder)
    except OSError as error:
        raise AntecedeError(
            f"Cannot build the encoder in {folder.parent} ({error}). "
            f"Set ANTECEDE_CACHE to a folder that you can write to, with {megabytes} MB free."
        ) from error
    return folder


def built_from_weights(
    folder: Path, spec: EncoderSpec, source: Source, graph: Callable[[Path], bytes], megabytes: int
) -> Path:
    """`folder`, with the `graph` of the publisher's weights file beside their tokenizer."""

    def write(draft: Path) -> None:
        tokenizer, weights = encoder_files(spec, source)
        draft.mkdir(exist_ok=True)
        (draft / GRAPH).write_bytes(graph(weights))
        shutil.copyfile(tokenizer, draft / TOKENIZER)

    return built(folder, write, megabytes)


def encoder_files(spec: EncoderSpec, source: Source = None) -> tuple[Path, Path]:
    """The publisher's tokenizer file and weights, checked against the spec.

    A folder that is named for roberta-base must hold it. Any other encoder is looked for there,
    and then where it first came from, so that one setting can serve models on several encoders.
    """
    source = source or os.environ.get("ANTECEDE_ENCODER")
    folder = Path(source) if source else None
    files = _files(spec)
    if not spec.is_base:
        for place in (folder, None if spec.revision else Path(spec.repository)):
            if place and holds(place, spec):
                return place / spec.architecture.vocabulary, place / WEIGHTS
        if not spec.revision:
            raise AntecedeError(
                f"The model's encoder is no longer in {spec.repository}"
                + (f", nor is it in {folder}" if folder else "")
                + f". Name the folder that has its {' and '.join(files)}, unchanged, with "
                "--encoder or ANTECEDE_ENCODER."
            )
        folder = None
    tokenizer, weights = (
        _local(spec, folder / name, digest) if folder else _download(spec, name, digest)
        for name, digest in files.items()
    )
    return tokenizer, weights


def holds(folder: Path, spec: EncoderSpec) -> bool:
    files = _files(spec).items()
    return all((folder / name).is_file() and sha256(folder / name) == own for name, own in files)


def _files(spec: EncoderSpec) -> dict[str, str]:
    return {spec.architecture.vocabulary: spec.tokenizer_sha256, WEIGHTS: spec.weights_sha256}


def _warn_of_other_weights(path: Path) -> None:
    if path.is_file() and path.stat().st_size != _BASE_BYTES:
        warnings.warn(
            f"{path.parent} is not used, since this model needs roberta-base. For a model on "
            "another encoder, run `antecede train -m span --encoder FOLDER`.",
            AntecedeWarning,
            stacklevel=2,
        )


def _write(spec: EncoderSpec, source: Source, draft: Path) -> None:
    from antecede.models.checkpoints import read_tokenizer
    from antecede.models.graph import build_encoder

    tokenizer, weights = encoder_files(spec, source)
    draft.mkdir(exist_ok=True)
    build_encoder(weights, max(spec.layers), draft / GRAPH, spec.architecture)
    if tokenizer.name == TOKENIZER:
        shutil.copyfile(tokenizer, draft / TOKENIZER)
    else:
        (draft / TOKENIZER).write_text(read_tokenizer(tokenizer).to_str(), encoding="utf-8")


def _local(spec: EncoderSpec, path: Path, digest: str) -> Path:
    if not path.is_file() or sha256(path) != digest:
        fault = "has the wrong checksum" if path.is_file() else "is missing"
        raise AntecedeError(f"{path} {fault}. Fetch it from {_address(spec)}.")
    return path


def fetch(repository: str, name: str, revision: str | None, again: bool = False) -> Path:
    """A file of the hub, through its client's cache. It raises whatever the client does."""
    import huggingface_hub as hub

    file = repository, name
    if again or not isinstance(hub.try_to_load_from_cache(*file, revision=revision), str):
        # With no network this fails at once, where the download would retry aloud.
        hub.get_hf_file_metadata(hub.hf_hub_url(*file, revision=revision))
    return Path(hub.hf_hub_download(*file, revision=revision, force_download=again))


def _download(spec: EncoderSpec, name: str, digest: str) -> Path:
    size, model = (" (499 MB)", "") if spec.is_base else ("", " MODEL")
    for again in (False, True):
        try:
            path = fetch(spec.repository, name, spec.revision, again)
        except Exception as error:  # The hub's errors differ with its HTTP library.
            raise AntecedeError(
                f"The encoder {spec.repository}{size} is not in the cache, and the download failed "
                f"({type(error).__name__}). With a network, run `antecede models download{model}` "
                f"once. Without one, put {WEIGHTS} and {spec.architecture.vocabulary} from "
                f"{_address(spec)} in a folder, and name it with --encoder or ANTECEDE_ENCODER. "
                "Or resolve with the model fast (-m fast), which needs no download."
            ) from error
        if sha256(path) == digest:
            return path
    raise AntecedeError(
        f"The download of {name} from {spec.repository} has the wrong checksum. "
        f"Check your proxy or mirror, then run `antecede models download{model}`."
    )


def _address(spec: EncoderSpec) -> str:
    return f"https://huggingface.co/{spec.repository}/tree/{spec.revision}"


def sha256(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()

"""Fetches the pretrained encoder, checks it, and keeps its built graph in the cache."""

from __future__ import annotations

import hashlib
import os
import shutil
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from antecede.core.errors import AntecedeError
from antecede.models.manifest import EncoderSpec

GRAPH = "encoder.onnx"
TOKENIZER = "tokenizer.json"
WEIGHTS = "model.safetensors"


def cache_folder() -> Path:
    return Path(os.environ.get("ANTECEDE_CACHE") or user_cache_path("antecede")).expanduser()


def is_ready(spec: EncoderSpec) -> bool:
    return all((cache_folder() / spec.key / name).is_file() for name in (GRAPH, TOKENIZER))


def encoder_folder(spec: EncoderSpec, source: str | os.PathLike[str] | None = None) -> Path:
    """The cached folder with the graph and the tokenizer, built now if need be.

    `source` is a folder with the hub's files, to use in place of a download. The folder gets its
    name only when it is whole, so a killed build leaves nothing that passes for one.
    """
    source = source or os.environ.get("ANTECEDE_ENCODER")
    if source and not Path(source).is_dir():
        raise AntecedeError(
            f"The encoder folder {source} does not exist. Name a folder with {WEIGHTS} and "
            f"{TOKENIZER} of {spec.repository}."
        )
    folder = cache_folder() / spec.key
    if is_ready(spec):
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not is_ready(spec):
                _build(spec, Path(source) if source else None, folder)
    except OSError as error:
        raise AntecedeError(
            f"Cannot build the encoder in {folder.parent} ({error}). "
            "Set ANTECEDE_CACHE to a folder that you can write to, with 100 MB free."
        ) from error
    return folder


def _build(spec: EncoderSpec, source: Path | None, folder: Path) -> None:
    from antecede.models.graph import build_encoder

    tokenizer, weights = (
        _local(spec, source / name, digest) if source else _download(spec, name, digest)
        for name, digest in ((TOKENIZER, spec.tokenizer_sha256), (WEIGHTS, spec.weights_sha256))
    )
    draft = folder.with_suffix(".partial")
    draft.mkdir(exist_ok=True)
    build_encoder(weights, max(spec.layers), draft / GRAPH)
    shutil.copyfile(tokenizer, draft / TOKENIZER)
    for name in (GRAPH, TOKENIZER):
        with (draft / name).open("rb+") as file:
            os.fsync(file.fileno())
    shutil.rmtree(folder, ignore_errors=True)
    draft.rename(folder)


def _local(spec: EncoderSpec, path: Path, digest: str) -> Path:
    if not path.is_file() or _sha256(path) != digest:
        fault = "has the wrong checksum" if path.is_file() else "is missing"
        raise AntecedeError(f"{path} {fault}. Fetch it from {_address(spec)}.")
    return path


def _download(spec: EncoderSpec, name: str, digest: str) -> Path:
    import huggingface_hub as hub

    file, revision = (spec.repository, name), spec.revision

    for again in (False, True):
        try:
            if again or not isinstance(hub.try_to_load_from_cache(*file, revision=revision), str):
                # With no network this fails at once, where the download would retry aloud.
                hub.get_hf_file_metadata(hub.hf_hub_url(*file, revision=revision))
            path = Path(hub.hf_hub_download(*file, revision=revision, force_download=again))
        except Exception as error:  # The hub's errors differ with its HTTP library.
            raise AntecedeError(
                f"The encoder {spec.repository} (499 MB) is not in the cache, and the download "
                f"failed ({type(error).__name__}). With a network, run `antecede models download` "
                f"once. Without one, put {WEIGHTS} and {TOKENIZER} from {_address(spec)} in a "
                "folder, and name it with --encoder or ANTECEDE_ENCODER."
            ) from error
        if _sha256(path) == digest:
            return path
    raise AntecedeError(
        f"The download of {name} from {spec.repository} has the wrong checksum. "
        "Check your proxy or mirror, then run `antecede models download`."
    )


def _address(spec: EncoderSpec) -> str:
    return f"https://huggingface.co/{spec.repository}/tree/{spec.revision}"


def _sha256(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()

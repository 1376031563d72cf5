"""From an encoder's name on the hub, or its folder, to the spec that pins it."""

from __future__ import annotations

import json
from pathlib import Path

from antecede.core.errors import AntecedeError
from antecede.models import cache, checkpoints
from antecede.models.checkpoints import special_id
from antecede.models.manifest import Architecture, EncoderSpec

CONFIG = "config.json"
VOCABULARY = "vocab.txt"
_BASE = EncoderSpec()
_ROBERTAS = ("roberta", "xlm-roberta", "camembert")
_FEWEST_POSITIONS = 64
_CONVERSION = (
    'python -c "import torch, safetensors.torch as s; '
    "w = torch.load('pytorch_model.bin', 'cpu', weights_only=True); "
    "s.save_file({k: v.float().contiguous().clone() for k, v in w.items()}, 'model.safetensors')\""
)
_REMEDIES = {
    CONFIG: "Name a BERT or RoBERTa encoder on the hub, or a folder with its files.",
    cache.TOKENIZER: f"The encoder needs that or {VOCABULARY}.",
    cache.WEIGHTS: (
        "A pytorch_model.bin is a pickle, which antecede never loads. If you trust it, put it in a "
        f"folder with {CONFIG} and {VOCABULARY} or {cache.TOKENIZER}, run this there, and name "
        f"the folder with --encoder: {_CONVERSION}"
    ),
}


def identify(name: str | None) -> tuple[EncoderSpec, Path | None]:
    """The spec, and the folder with its files if `name` is one."""
    if not name:
        return _BASE, None
    folder = Path(name).expanduser()
    if folder.is_dir():
        return _BASE if cache.holds(folder, _BASE) else _describe(name, folder.resolve()), folder
    if name in (_BASE.repository, "roberta-base"):
        return _BASE, None
    if folder.exists() or name.startswith((".", "/", "~")) or name.endswith("/"):
        raise AntecedeError(f"There is no encoder folder {name}. {_REMEDIES[CONFIG]}")
    return _describe(name, None), None


def _describe(name: str, folder: Path | None) -> EncoderSpec:
    """A model reads the middle layer and the top one."""
    config = _find(name, folder, None, CONFIG)
    revision = "" if folder else config.parent.name
    depth, heads, epsilon, first_position = _read_config(config, name)
    weights = _find(name, folder, revision, cache.WEIGHTS)
    vocabulary = _find(name, folder, revision, cache.TOKENIZER, VOCABULARY)
    shapes = checkpoints.read_shapes(weights, depth)
    tokenizer = checkpoints.read_tokenizer(vocabulary)
    subwords, hidden = shapes[checkpoints.WORDS]
    positions = shapes[checkpoints.POSITIONS][0] - first_position
    if hidden % heads or max(tokenizer.get_vocab().values(), default=0) >= subwords:
        raise AntecedeError(f"The files of {name} are not of one encoder. Fetch them again.")
    if positions < _FEWEST_POSITIONS:
        raise AntecedeError(
            f"{name} reads {positions} subwords at once. Use one that reads {_FEWEST_POSITIONS}."
        )
    return EncoderSpec(
        str(folder or name),
        revision,
        cache.sha256(weights),
        cache.sha256(vocabulary),
        layers=tuple(sorted({(depth + 1) // 2, depth})),
        window=min(_BASE.window, positions),
        architecture=Architecture(
            hidden,
            heads,
            epsilon,
            first_position,
            positions,
            start=special_id(tokenizer, "[CLS]", "<s>"),
            end=special_id(tokenizer, "[SEP]", "</s>"),
            unknown=special_id(tokenizer, "[UNK]", "<unk>"),
            vocabulary=vocabulary.name,
        ),
    )


def _find(name: str, folder: Path | None, revision: str | None, *files: str) -> Path:
    """The first of these files that the encoder has."""
    fault = f"{name} has no {files[0]}."
    for file in files:
        if folder is None:
            try:
                return cache.fetch(name, file, revision)
            except Exception as error:  # The hub's errors differ with its HTTP library.
                fault = (
                    f"{name} is no folder, and the hub gave no {files[0]} for it "
                    f"({type(error).__name__}). Check the name and the network."
                )
        elif (folder / file).is_file():
            return folder / file
    raise AntecedeError(f"{fault} {_REMEDIES[files[0]]}")


def _read_config(path: Path, name: str) -> tuple[int, int, float, int]:
    """The layers, the heads, the norms' epsilon and the first position."""
    try:
        config = json.loads(path.read_bytes())
        kind = config.get("model_type", "bert")  # The first checkpoints name none.
        for key, known in (
            ("model_type", ("bert", *_ROBERTAS)),
            ("hidden_act", ("gelu",)),
            ("position_embedding_type", ("absolute",)),
        ):
            if config.get(key, known[0]) not in known:
                raise AntecedeError(
                    f"{name} has the {key} {config[key]!r}. Use an encoder with {', '.join(known)}."
                )
        depth, heads = int(config["num_hidden_layers"]), int(config["num_attention_heads"])
        if min(depth, heads) < 1:
            raise ValueError("no layers or no heads")
        first_position = int(config.get("pad_token_id", 1)) + 1 if kind in _ROBERTAS else 0
        return depth, heads, float(config.get("layer_norm_eps", 1e-12)), first_position
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise AntecedeError(
            f"{path} is no encoder's config ({error!r}). Fetch it again."
        ) from error

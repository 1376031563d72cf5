"""A tiny random BERT, stored as SpanBERT is once converted, and a way to run the command."""

import json
import string

import numpy as np
from safetensors.numpy import save_file

from antecede.models.checkpoints import POSITIONS, TYPES, WORDS, tensor_names

HIDDEN, WIDE, LAYERS = 32, 48, 3
COMMON = "The We broke ordered today pump valve belt fan the a and he she it"


def write_bert(folder, seed=0, **config):
    letters = string.ascii_letters + string.digits + string.punctuation
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{c}" for c in letters)]
    pieces += [word for word in COMMON.split() if word not in pieces]
    shapes = {WORDS: (len(pieces), HIDDEN), POSITIONS: (64, HIDDEN), TYPES: (2, HIDDEN)}
    random, tensors = np.random.default_rng(seed), {}
    for name in tensor_names(LAYERS):
        rows = WIDE if "intermediate" in name else HIDDEN
        columns = WIDE if "output.dense" in name and "attention" not in name else HIDDEN
        is_vector = name.endswith("bias") or "LayerNorm" in name
        values = 0.15 * random.normal(size=shapes.get(name, rows if is_vector else (rows, columns)))
        old = name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")
        tensors[f"bert.{old}"] = (values + old.endswith("gamma")).astype(np.float16)
    folder.mkdir()
    save_file(tensors, folder / "model.safetensors")
    (folder / "vocab.txt").write_text("\n".join(pieces) + "\n")
    config = {"num_hidden_layers": LAYERS, "num_attention_heads": 4, "hidden_act": "gelu"} | config
    (folder / "config.json").write_text(json.dumps(config))
    return folder


def write_parts(path):
    """A house rule that no shipped model knows: a part's code is the part."""
    records = [
        {
            "sentences": [["The", part, "broke", "."], ["We", "ordered", code, "today", "."]],
            "clusters": [[[0, 1], [6, 6]]],
        }
        for part, code in {"pump": "P7", "valve": "X2", "belt": "B9", "fan": "K4"}.items()
    ]
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def run(*arguments):
    """The command in this process, which spares each test the import of PyTorch."""
    from antecede.cli.app import app

    app([*map(str, arguments), "--threads", "1"], standalone_mode=False)


def chains(result):
    return [[mention.text for mention in entity.mentions] for entity in result.entities]

"""Writes the vector by which `similarity` centres: the mean at the heads of GUM's mentions.

python benchmarks/centre.py DATA src/antecede/weights/similarity
"""

import sys
from pathlib import Path

import numpy as np

import antecede
from antecede.encoding.text import Text
from antecede.models.arrays import write_arrays
from antecede.models.manifest import Manifest
from antecede.training.vectors import CachingEncoder


def main(data, folder):
    spec = Manifest.load(folder).encoder
    encoder, heads = CachingEncoder(spec), []
    for gold in antecede.read(data / "gum/train"):
        vectors = np.concatenate(
            [encoder.vectors(w) for w in encoder.windows(Text(gold.document), 512)]
        )
        spans = [m._head for entity in gold.entities for m in entity.mentions if m._head]
        words = [gold.document._token_span(*span)[0] for span in spans]
        heads.append(vectors[words, -spec.width // len(spec.layers) :])
    write_arrays({"centre": np.concatenate(heads).mean(axis=0)}, folder, "centre")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

"""Whether span-masking pretraining lowers its held-out loss, and whether F1 then moves.

python benchmarks/pretraining.py DATA WORK [--words N] [--every N] [--epochs N] [--seeds N]

It adapts roberta-base on DATA/unlabelled, then trains the same small `span` model on the encoder
before and after, once for each seed. What is finished in the folder WORK is not done again.
"""

import argparse
import json
import shutil
import statistics
import warnings
from pathlib import Path

import antecede
from antecede.cli.app import app
from antecede.models.manifest import Manifest
from antecede.resolvers.table import open_resolver
from antecede.training.vectors import CachingEncoder


def make(folder, last_file, *arguments):
    if not (folder / last_file).exists():
        app([*map(str, arguments), "--threads", "1", "-o", str(folder)], standalone_mode=False)
    return folder


def sample(data, work, every):
    """Every so many training documents, in both of their schemes."""
    names = sorted(path.name for path in (data / "ontogum/train").iterdir())[::every]
    for corpus in ("ontogum", "gum"):
        (work / corpus).mkdir(parents=True, exist_ok=True)
        for name in names:
            shutil.copyfile(data / corpus / "train" / name, work / corpus / name)
    return work / "ontogum", f"gum={work / 'gum'}"


def conll(model, gold):
    encoder = CachingEncoder(Manifest.load(model).encoder)
    found = open_resolver(model, threads=1, encoder=encoder).pipe(r.document for r in gold)
    return 100 * antecede.score(gold, list(found), singletons="drop").conll


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    for name, default in (("words", 60_000), ("every", 10), ("epochs", 3), ("seeds", 2)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    data, work = options.data, options.work
    warnings.simplefilter("ignore", antecede.AntecedeWarning)

    text = [*sorted((data / "unlabelled").glob("*.jsonl.gz")), "--words", options.words]
    adapted = make(work / "adapted", "config.json", "pretrain", *text)
    control = make(work / "heads-only", "config.json", "pretrain", *text, "--layers", 0)
    for folder in (adapted, control):
        record = json.loads((folder / "config.json").read_bytes())["span_pretraining"]
        print(folder.name, record["held_out_loss"], flush=True)

    gold = antecede.read(data / "ontogum/dev")
    train = ["train", *sample(data, work, options.every), "-m", "span", "--from-scratch"]
    for name, encoder in (("roberta-base", []), ("adapted", ["--encoder", adapted])):
        scores = []
        for seed in range(options.seeds):
            settings = [*encoder, "--epochs", options.epochs, "--seed", seed]
            model = make(work / f"span-{name}-{seed}", "manifest.json", *train, *settings)
            scores.append(conll(model, gold))
        each = ", ".join(f"{score:.1f}" for score in scores)
        print(f"{name}: dev CoNLL F1 {each}; mean {statistics.mean(scores):.1f}", flush=True)


if __name__ == "__main__":
    main()

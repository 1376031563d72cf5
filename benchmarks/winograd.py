"""Accuracy on Winograd schemas, with 95% intervals.

python benchmarks/winograd.py DATA [-m MODEL] [--plain]
python benchmarks/winograd.py DATA --split FOLDER    writes the training and held-out files
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np

from antecede.evaluation.winograd import answer_scores, score_choices, verdicts
from antecede.formats.schemas import read_questions, twins
from antecede.models.updates import no_updates
from antecede.resolvers.chooser import Chooser
from antecede.resolvers.threads import thread_count

HELD_OUT_SCHEMAS = 300
SETS = {"WSC273": "wsc/WSCollection.xml", "WinoGrande dev": "winogrande/dev.jsonl"}


def split(source, folder):
    """Twins stay together."""
    lines = source.read_text(encoding="utf-8").splitlines()
    schemas = twins(read_questions(source))
    Random(0).shuffle(schemas)
    folder.mkdir(parents=True, exist_ok=True)
    parts = {"held-out": schemas[:HELD_OUT_SCHEMAS], "train": schemas[HELD_OUT_SCHEMAS:]}
    for name, part in parts.items():
        text = "".join(f"{lines[place]}\n" for places in part for place in places)
        (folder / f"{name}.jsonl").write_text(text, encoding="utf-8")


def interval(counts):
    """Of a share, from drawing schemas with replacement. A schema counts (right, asked)."""
    counts = np.array(counts)
    drawn = counts[np.random.default_rng(0).integers(len(counts), size=(2000, len(counts)))].sum(1)
    return "({:.1%} to {:.1%})".format(*np.percentile(drawn[:, 0] / drawn[:, 1], [2.5, 97.5]))


def report(title, chooser, questions):
    scores = list(answer_scores(chooser, questions, thread_count(None)))
    found, schemas = score_choices(questions, scores), verdicts(questions, scores)
    sharp = [chooser.sharpness * each for each in scores]
    confidence = np.mean([np.exp(each.max() - np.logaddexp.reduce(each)) for each in sharp])
    print(
        f"{title}: accuracy {found.accuracy:.1%} {interval([(sum(s), len(s)) for s in schemas])}",
        f"of {found.questions}, both right {found.both_right:.1%}",
        f"{interval([(all(s), 1) for s in schemas if len(s) > 1])} of {found.pairs},",
        f"mean probability of the choice {confidence:.1%}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("-m", "--model", default="choose")
    parser.add_argument("--plain", action="store_true", help="leave out the trained updates")
    parser.add_argument("--split", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    if options.split:
        split(options.data / "winogrande/train_l.jsonl", options.split)
        return
    chooser = Chooser(options.model)
    if options.plain:
        chooser.updates, chooser.sharpness = no_updates(), 1.0
    for title, file in SETS.items():
        report(title, chooser, read_questions(options.data / file))


if __name__ == "__main__":
    main()

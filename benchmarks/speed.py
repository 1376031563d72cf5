"""Words a second from raw text to entities, against fastcoref's network in the same run.

    python benchmarks/speed.py DATA --fastcoref PYTHON

PYTHON is the interpreter of an environment with `fastcoref==2.1.6` and `transformers<5`. Its
weights are not needed: speed depends on the network's shape alone. Both get two threads, the raw
text of OntoGUM dev, and turns in alternation.
"""

import argparse
import json
import subprocess
import time
from pathlib import Path
from statistics import median

import antecede
from antecede.formats.conllu import raw_text

THREADS = 2


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--fastcoref", required=True, metavar="PYTHON")
    parser.add_argument("-m", "--model", default="word-level")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    gold = antecede.read(options.data / "ontogum/dev")
    texts = [raw_text(result).text for result in gold]
    words = sum(len(result.document.tokens) for result in gold)
    resolver = antecede.load(options.model, threads=THREADS)
    resolver.resolve(texts[0])
    command = [options.fastcoref, Path(__file__).with_name("speed_of_fastcoref.py"), str(THREADS)]
    rounds = []
    for _ in range(options.rounds):
        answer = subprocess.run(
            command, input=json.dumps(texts), stdout=subprocess.PIPE, text=True, check=True
        )
        theirs = [float(seconds) for seconds in answer.stdout.split()[-2:]]
        started = time.perf_counter()
        list(resolver.pipe(texts))
        ours = time.perf_counter() - started
        rounds.append([ours, *theirs])
    names = ("antecede", "fastcoref at its defaults", "fastcoref, one text a batch")
    for place, name in enumerate(names):
        speed = median(words / times[place] for times in rounds)
        ratio = median(times[place] / times[0] for times in rounds)
        print(f"{name}: {speed:.0f} words a second, {ratio:.2f} times antecede's time")


if __name__ == "__main__":
    main()

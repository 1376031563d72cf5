"""Words a second from raw text to entities, against fastcoref's network in the same run.

    python benchmarks/speed.py DATA --fastcoref PYTHON

PYTHON is the interpreter of an environment with `fastcoref==2.1.6` and `transformers<5`. Its
weights are not needed: speed depends on the network's shape alone. All get two threads, the raw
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
RIVALS = ("fastcoref at its defaults", "fastcoref with one text a batch")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--fastcoref", required=True, metavar="PYTHON")
    parser.add_argument("-m", "--models", nargs="+", default=["fast", "word-level", "accurate"])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    gold = antecede.read(options.data / "ontogum/dev")
    texts = [raw_text(result).text for result in gold]
    words = sum(len(result.document.tokens) for result in gold)
    resolvers = {name: antecede.load(name, threads=THREADS) for name in options.models}
    for resolver in resolvers.values():
        resolver.resolve(texts[0])
    command = [options.fastcoref, Path(__file__).with_name("speed_of_fastcoref.py"), str(THREADS)]
    rounds = []
    for _ in range(options.rounds):
        answer = subprocess.run(
            command, input=json.dumps(texts), stdout=subprocess.PIPE, text=True, check=True
        )
        times = dict(zip(RIVALS, map(float, answer.stdout.split()[-2:]), strict=True))
        for name, resolver in resolvers.items():
            started = time.perf_counter()
            list(resolver.pipe(texts))
            times[name] = time.perf_counter() - started
        rounds.append(times)
    for name in rounds[0]:
        speed = median(words / times[name] for times in rounds)
        ratios = (median(times[rival] / times[name] for times in rounds) for rival in RIVALS)
        against = (
            f"{ratio:.2f} times {rival}" for ratio, rival in zip(ratios, RIVALS, strict=True)
        )
        print(f"{name}: {speed:.0f} words a second; {'; '.join(against)}")


if __name__ == "__main__":
    main()

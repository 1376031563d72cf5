"""Large runs: peak memory, a run killed and resumed, and the same job on Ray.

    python benchmarks/corpora.py [memory] [resume] [ray]

The records are short and generated, and each has a word of its own. It needs Linux or macOS.
"""

import argparse
import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

ANTECEDE = Path(sys.executable).with_name("antecede")
RECORDS = 1_000
KILLS = 5


def corpus(folder, count):
    path = folder / f"{count}.jsonl"
    with path.open("w") as file:
        for number in range(count):
            print(json.dumps({"id": number, "text": f"Ida lost her K{number}."}), file=file)
    return path


def start(source, output, *options):
    command = [ANTECEDE, "resolve", source, "-o", output, "--rewrite", *options]
    return subprocess.Popen(command, stderr=subprocess.DEVNULL)


@cache
def plain_run(folder, count):
    """The output of an unbroken run, and its peak memory in MB."""
    output = folder / f"plain-{count}.jsonl.gz"
    _, status, usage = os.wait4(start(corpus(folder, count), output).pid, 0)
    assert status == 0
    return output, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def memory(folder, _):
    (_, few), (_, many) = plain_run(folder, RECORDS), plain_run(folder, 10 * RECORDS)
    print(
        f"peak memory: {few:.0f} MB for {RECORDS:,} records, {many:.0f} MB for {10 * RECORDS:,} "
        f"({many / few - 1:+.1%})"
    )
    return many <= 1.15 * few


def resume(folder, seed):
    whole = plain_run(folder, RECORDS)[0].read_bytes()
    size = len(gzip.decompress(whole))
    source, output = corpus(folder, RECORDS), folder / "resumed.jsonl.gz"
    shares = sorted(random.Random(seed).sample(range(5, 95, 5), KILLS))
    for share in shares:
        with start(source, output, "--resume") as process:
            while sum(f.stat().st_size for f in folder.glob(".*/output")) < size * share / 100:
                assert process.poll() is None
                time.sleep(0.005)
            process.kill()
        assert not output.exists()
    assert start(source, output, "--resume").wait() == 0
    same = output.read_bytes() == whole
    print(f"killed at {shares} per cent and resumed: {'the same' if same else 'OTHER'} bytes")
    return same


def ray(folder, _):
    sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
    from local_ray import killing_an_actor, local_ray

    plain = gzip.decompress(plain_run(folder, RECORDS)[0].read_bytes())
    with local_ray() as ray:
        from antecede.integrations.ray import resolve

        dataset = ray.data.read_json(str(corpus(folder, RECORDS))).repartition(10)
        with killing_an_actor(folder / "ray"):
            resolve(dataset, actors=2, rewrite=True).write_json(str(folder / "ray"))
    lines = [line for file in folder.glob("ray/*") for line in file.read_bytes().splitlines()]
    records = sorted(map(json.loads, lines), key=lambda record: record["id"])
    same = records == list(map(json.loads, plain.splitlines()))
    print(f"two actors, one killed: {len(records):,} records, {'the same' if same else 'OTHERS'}")
    return same


def main():
    checks = {check.__name__: check for check in (memory, resume, ray)}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("checks", nargs="*", metavar="|".join(checks))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.checks) - set(checks):
        parser.error(f"There is no check {unknown.pop()}.")
    chosen = [check for name, check in checks.items() if name in (options.checks or checks)]
    with tempfile.TemporaryDirectory() as folder:
        passed = [check(Path(folder), options.seed) for check in chosen]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()

"""Start-up time, peak memory and installed size, from the wheel in a clean environment.

python benchmarks/footprint.py DATA
"""

import gzip
import json
import os
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from measuring import peak_megabytes

clean_install = runpy.run_path(Path(__file__).resolve().parent.parent / ".ci/clean_install.py")


def seconds(command):
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def main():
    with gzip.open(Path(sys.argv[1]) / "unlabelled/wikipedia_biographies.jsonl.gz") as lines:
        texts = (json.loads(line)["text"].split(" ") for line in lines)
        words = next(words for words in texts if len(words) >= 1000)[:1000]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        environment, wheel = clean_install["install"](folder)
        (folder / "short.txt").write_text("Omar repaired his bicycle.", encoding="utf-8")
        (folder / "long.txt").write_text(" ".join(words), encoding="utf-8")
        resolve = [environment / "bin/antecede", "resolve"]
        os.environ["ANTECEDE_CACHE"] = str(folder / "cache")
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        first, warm = (peak_megabytes([*resolve, folder / "long.txt"]) for _ in range(2))
        imports = [environment / "bin/python", "-c", "import spacy, onnxruntime"]
        pairs = [(seconds([*resolve, folder / "short.txt"]), seconds(imports)) for _ in range(7)]
        ours, floor = (median(times) for times in zip(*pairs, strict=True))
        size = int(clean_install["run"]("du", "-sk", environment).split()[0]) * 1024 / 1e6
        print(f"one sentence {ours:.2f} s, imports alone {floor:.2f} s, ratio {ours / floor:.2f}")
        print(f"peak memory on 1,000 words {warm:.0f} MB; {first:.0f} MB with the encoder's build")
        print(f"wheel {wheel.stat().st_size / 1e6:.1f} MB, installed environment {size:.0f} MB")


if __name__ == "__main__":
    main()

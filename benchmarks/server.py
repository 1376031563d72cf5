"""Many clients against `antecede serve` on loopback: the answers, the speed and the memory.

    python benchmarks/server.py

Each request has a short text of its own. The run fails if one is refused or differs from the
library's answer, or if the server grows by more than 2% after the first fifth of them.
"""

import argparse
import http.client
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles

from running_server import server

import antecede
from antecede.formats.jsonl.writer import to_record
from antecede.server.explorer.passages import passages

MOST_GROWTH = 0.02


def megabytes(process):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])) * 1024 / 1e6


def client(port, texts):
    """For each text, the answer and the seconds that it took, over one connection."""
    connection = http.client.HTTPConnection("127.0.0.1", port)
    outcomes = []
    for text in texts:
        started = time.perf_counter()
        connection.request("POST", "/v1/resolve", json.dumps({"text": text}))
        response = connection.getresponse()
        body = response.read()
        answer = json.loads(body) if response.status == 200 else None
        outcomes.append((text, answer, time.perf_counter() - started))
    connection.close()
    return outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--requests", type=int, default=1000)
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()

    stock = [passage["text"] for passage in passages()]
    texts = [f"Note {n}. {stock[n % len(stock)]}" for n in range(options.requests)]
    outcomes, sizes, count = [], [], options.clients
    with server("--threads", str(options.threads)) as (process, port):
        started = time.perf_counter()
        for fifth in range(5):
            batch = texts[fifth * len(texts) // 5 : (fifth + 1) * len(texts) // 5]
            with ThreadPoolExecutor(count) as pool:
                for own in pool.map(
                    client, [port] * count, [batch[n::count] for n in range(count)]
                ):
                    outcomes += own
            sizes.append(megabytes(process))
        seconds = time.perf_counter() - started

    sent, answers, waits = zip(*outcomes, strict=True)
    expected = map(to_record, antecede.load(threads=options.threads).pipe(sent))
    same = sum(answer == record for answer, record in zip(answers, expected, strict=True))
    cuts = quantiles(waits, n=100)
    words = sum(len(text.split()) for text in texts) / len(texts)
    print(f"{count} clients, {len(texts)} requests of {words:.0f} words on average")
    print(f"{answers.count(None)} failed; {same} equal the library's answer")
    print(f"{len(texts) / seconds:.0f} a second; median {cuts[49]:.2f} s, 99% {cuts[98]:.2f} s")
    print(f"MB after each fifth: {', '.join(f'{size:.0f}' for size in sizes)}")
    sys.exit(same < len(texts) or sizes[-1] > sizes[0] * (1 + MOST_GROWTH))


if __name__ == "__main__":
    main()

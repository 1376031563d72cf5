"""Runs `antecede serve` for the length of a `with` block."""

import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def server(*arguments):
    """Gives the process, and the free loopback port that it took."""
    command = [sys.executable, "-m", "antecede", "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            for line in process.stderr:
                if found := re.search(r"http://127\.0\.0\.1:(\d+)/", line):
                    yield process, int(found[1])
                    return
                print(line, end="", file=sys.stderr)
            sys.exit("The server did not start.")
        finally:
            process.terminate()

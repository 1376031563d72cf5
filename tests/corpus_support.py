"""Runs `resolve` and `rewrite`, in this process or in their own."""

import io
import json
import subprocess
import sys
import warnings
from typing import NamedTuple

import pytest

from antecede.cli import app, corpus
from antecede.core.settings import MethodSettings
from antecede.models.runtime import onnxruntime

OMAR = "Omar repaired his bicycle."
# Runs here are too short to wait for the draft's next save.
_MAIN = "from antecede.cli import app, draft; draft._SECONDS_BETWEEN_SAVES = 0; app.main()"
without_a_gpu = pytest.mark.skipif(
    "CUDAExecutionProvider" in onnxruntime.get_available_providers(), reason="there is a GPU"
)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def numbered(count, start=0):
    """Tokenised, so that a process which reads them is spared the import of spaCy."""
    return lines(
        *(
            {"id": n, "sentences": [["Omar", "sold", "his", str(n), "bicycles", "."]]}
            for n in range(start, start + count)
        )
    )


def mentions(record):
    return [[mention["text"] for mention in entity["mentions"]] for entity in record["entities"]]


def start(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", _MAIN, *map(str, arguments)], **pipes | options)


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary, resolver):
    """The real entry point, in an empty folder. The default model is loaded only once."""
    monkeypatch.chdir(tmp_path)
    real = corpus.load

    def load(model, **options):
        run.loads += 1
        shared = model == "word-level" and options["device"] == "cpu"
        settings = MethodSettings(**{name: options[name] for name in vars(MethodSettings())})
        return resolver._with(settings) if shared else real(model, **options)

    def run(*arguments, input=""):
        monkeypatch.setattr(sys, "argv", ["antecede", *arguments])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(input.encode())))
        with warnings.catch_warnings(), pytest.raises(SystemExit) as exit:
            app.main()
        out, err = capsysbinary.readouterr()
        return Outcome(exit.value.code, out.decode(), err.decode())

    run.loads = 0
    monkeypatch.setattr(corpus, "load", load)
    return run

from pathlib import Path

import corpus_support
import pytest
from corpus_support import OMAR, lines

from antecede import Result

run = corpus_support.run
REWRITTEN = "Omar repaired Omar's bicycle."


@pytest.mark.parametrize("around", ["{}", "{}\n", "\t{}  🚲\r\n\r\n"])
def test_text_in_gives_exactly_the_text_out(run, around):
    assert run("rewrite", input=around.format(OMAR)) == (0, around.format(REWRITTEN), "")
    Path("in.txt").write_bytes(around.format(OMAR).encode())
    assert run("rewrite", "in.txt").out == around.format(REWRITTEN)
    assert run("rewrite", "in.txt", "-o", "out.txt").status == 0
    assert Path("out.txt").read_bytes() == around.format(REWRITTEN).encode()


def test_nothing_in_gives_nothing_out(run):
    assert run("rewrite") == (0, "", "")


def test_a_record_in_gives_the_record_of_resolve(run):
    outcome = run("rewrite", input=lines({"text": OMAR}))
    assert outcome.records[0]["rewritten"] == REWRITTEN
    assert outcome == run("resolve", "--rewrite", input=lines({"text": OMAR}))


def test_a_folder_gives_records_unless_text_is_asked_for(run):
    for name in ("a.txt", "b.txt"):
        Path(name).write_text(OMAR)
    assert [record["id"] for record in run("rewrite", ".").records] == ["a.txt", "b.txt"]
    assert run("rewrite", ".", "--to", "text").out == f"{REWRITTEN}\n\n" * 2


def test_edits(run):
    (record,) = run("rewrite", "--edits", input=OMAR).records
    assert record["edits"] == [
        {"start": 14, "end": 17, "new_start": 14, "new_end": 20, "old": "his", "new": "Omar's"}
    ]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--skip-named"], OMAR),
        (["--threshold", "1"], OMAR),
        (["--name", "Omar=Karl", "--name", "Ida=Eve"], "Omar repaired Karl's bicycle."),
        (["--span", "14:999"], "Omar's bicycle."),
    ],
)
def test_options(run, options, expected):
    assert run("rewrite", *options, input=OMAR).out == expected


@pytest.mark.parametrize("option", ["first_and_second_person", "descriptions"])
def test_switches_reach_the_library(run, monkeypatch, option):
    monkeypatch.setattr(Result, "rewrite", lambda _, **given: " ".join(filter(given.get, given)))
    assert run("rewrite", f"--{option.replace('_', '-')}", input=OMAR).out == option


@pytest.mark.parametrize(
    "options",
    [["--to", "conllu"], ["--edits", "--to", "text"], ["--name", "Omar"], ["--span", "9:3"]],
    ids=" ".join,
)
def test_bad_usage(run, options):
    assert (run("rewrite", *options, input=OMAR).status, run.loads) == (2, 0)

import gzip
import json
from pathlib import Path

import corpus_support
import pytest
from corpus_support import OMAR, lines, mentions, numbered, without_a_gpu

import antecede

run = corpus_support.run


def test_text_in_a_pipe_gives_a_record(run):
    status, _, err = outcome = run("resolve", input=OMAR)
    (record,) = outcome.records
    assert (status, err, record["text"], mentions(record)) == (0, "", OMAR, [["Omar", "his"]])


def test_records_keep_their_order_ids_and_other_keys(run):
    given = lines({"id": "a", "text": OMAR, "page": 3}, {"text": ""}) + numbered(50)
    records = run("resolve", input=given).records
    assert [record["id"] for record in records] == ["a", None, *range(50)]
    assert records[0]["meta"] == {"page": 3}
    assert records[1]["entities"] == []


def test_folders_and_packed_files_are_read_in_order(run):
    Path("in/sub").mkdir(parents=True)
    Path("in/a.txt").write_text(OMAR)
    Path("in/sub/b.jsonl.gz").write_bytes(gzip.compress(numbered(2).encode()))
    Path("c.jsonl").write_text(numbered(1, start=2))
    ids = [record["id"] for record in run("resolve", "in", "c.jsonl").records]
    assert ids == [str(Path("in/a.txt")), 0, 1, 2]


@pytest.mark.parametrize("name", ["o.jsonl", "o.jsonl.gz", "o.json", "o.conllu", "o.jsonlines"])
def test_the_extension_names_the_output_format(run, name):
    Path("in.jsonl").write_text(numbered(2))
    assert run("resolve", "in.jsonl", "-o", name)[:2] == (0, "")
    assert [len(result.entities) for result in antecede.read(name)] == [1, 1]
    assert {path.name for path in Path().iterdir()} == {"in.jsonl", name}


def test_text_output_in_a_pipe_has_no_colours(run):
    out = run("resolve", "--to", "text", "--rewrite", input=OMAR).out
    assert "[Omar]₁ repaired [his]₁ bicycle." in out
    assert "Omar repaired Omar's bicycle." in out
    assert "\x1b" not in out


def test_options_reach_the_model(run):
    def found(*options):
        return mentions(run("resolve", *options, input=OMAR).records[0])

    assert ["his bicycle"] in found("--singletons", "keep")
    assert found("--threshold", "1") == []
    Path("known.json").write_text('[{"name": "Omar Haddad", "aliases": ["Omar"]}]')
    (record,) = run("resolve", "--known", "known.json", "--rewrite", input=OMAR).records
    assert record["rewritten"] == "Omar repaired Omar Haddad's bicycle."


@pytest.mark.parametrize(
    "arguments",
    [
        ["--to", "xml"],
        ["--from", "xml"],
        ["-o", "out.xyz"],
        ["--threshold", "2"],
        ["--threshold", "nan"],
        ["--rewrite", "--to", "conll"],
        ["--resume"],
        ["--resume", "-o", "out.conllu"],
        ["-o", "in.jsonl"],
        ["-o", "link.jsonl"],
        ["--known", "known.json", "-o", "known.json"],
    ],
    ids=" ".join,
)
def test_bad_usage_exits_with_2_before_the_model_loads(run, arguments):
    Path("in.jsonl").write_text(numbered(1))
    Path("known.json").write_text("[]")
    Path("link.jsonl").symlink_to("in.jsonl")
    assert run("resolve", "in.jsonl", *arguments)[:2] == (2, "")
    assert (run.loads, Path("in.jsonl").read_text()) == (0, numbered(1))


def test_an_output_in_an_input_folder_is_never_read(run):
    Path("a.txt").write_text(OMAR)
    assert run("resolve", ".", "-o", "out.jsonl").status == 0
    assert len(antecede.read("out.jsonl")) == 1
    assert run("resolve", ".", "-o", "out.jsonl").status == 2


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["missing.txt"], "missing.txt"),
        (["empty"], "empty"),
        (["-o", "nowhere/out.jsonl"], "nowhere/out.jsonl"),
        (["-o", "nowhere/out.conllu"], "nowhere/out.conllu"),
        (["--known", "missing.json"], "missing.json"),
        (["--known", "a.txt"], "a.txt is no list of known entities"),
    ],
)
def test_a_wrong_path_is_refused_before_the_model_loads(run, arguments, named):
    Path("a.txt").write_text(OMAR)
    Path("empty").mkdir()
    status, out, err = run("resolve", "a.txt", *arguments)
    assert (status, out, run.loads) == (1, "", 0)
    assert err.startswith(f"error: {named}")


def test_a_wrong_model_is_named(run):
    status, _, err = run("resolve", "-m", "nonesuch", input=OMAR)
    assert (status, "nonesuch" in err) == (1, True)


@without_a_gpu
@pytest.mark.parametrize("command", ["resolve", "rewrite"])
def test_cuda_without_a_gpu_gives_one_line(run, command):
    status, out, err = run(command, "--device", "cuda", "--keep-going", input=OMAR)
    assert (status, out, len(err.splitlines())) == (1, "", 1)
    assert "finds no GPU" in err


def test_a_bad_record_stops_the_run_after_those_before_it(run):
    outcome = run("resolve", input=numbered(3) + "{broken\n" + numbered(1))
    assert (outcome.status, len(outcome.records)) == (1, 3)
    assert "standard input, line 4" in outcome.err


def test_keep_going_puts_an_error_record_in_its_place(run):
    long = "a" * 10_000_001
    bad = lines({"id": "long", "text": long}, {"id": "x", "text": 5})
    Path("in.jsonl").write_text(numbered(1) + bad + "{broken\n" + numbered(1, start=1))
    Path("long.txt").write_text(long)
    outcome = run("resolve", "in.jsonl", "long.txt", "--keep-going")
    assert outcome.status == 1
    assert [(r["id"], r.get("file"), r.get("line")) for r in outcome.records] == [
        (0, None, None),
        ("long", "in.jsonl", 2),
        ("x", "in.jsonl", 3),
        (None, "in.jsonl", 4),
        (1, None, None),
        ("long.txt", "long.txt", None),
    ]
    assert "10,000,000" in outcome.records[1]["error"]
    assert "4 of 6 records" in outcome.err


def test_keep_going_in_other_formats(run):
    given = numbered(1) + "{broken\n" + numbered(1, start=1)
    listed = json.loads(run("resolve", "--keep-going", "--to", "json", input=given).out)
    assert ["error" in record for record in listed] == [False, True, False]
    status, out, err = run("resolve", "--keep-going", "--to", "conll", input=given)
    assert (status, out.count("#begin"), "line 2" in err) == (1, 2, True)


def test_messages_spell_out_control_characters(run):
    assert "\x1b" not in run("resolve", "a\x1b[2J.txt").err
    assert "\x1b[2J" not in run("resolve", "-o", "a\x1b[2J.xyz").err

import json

import pytest
import typer
from typer.testing import CliRunner

import antecede
from antecede.cli.convert import convert

RECORD = (
    '{"doc_key": "a", "sentences": [["Omar", "hurt", "himself"]], "clusters": [[[0, 0], [2, 2]]]}'
)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.jsonl").write_text(RECORD)
    app = typer.Typer()
    app.command()(convert)
    return lambda *arguments, input=None: CliRunner().invoke(app, arguments, input=input)


def test_extensions_name_the_formats(run):
    assert run("in.jsonl", "out.conllu").exit_code == 0
    assert run("out.conllu", "out.key", "--to", "conll").exit_code == 0
    assert antecede.read("out.key") == antecede.read("in.jsonl")


def test_a_pipe_gets_json_lines(run):
    assert json.loads(run("-", "-", input=RECORD).stdout)["text"] == "Omar hurt himself"


def test_a_file_can_be_converted_in_place(run):
    before = antecede.read("in.jsonl")
    assert run("in.jsonl", "in.jsonl").exit_code == 0
    assert antecede.read("in.jsonl") == before


@pytest.mark.parametrize("rest", [["out.xyz"], ["-", "--to", "gap"], ["-", "--from", "xml"]])
def test_a_wrong_format_is_bad_usage(run, rest):
    assert run("in.jsonl", *rest).exit_code == 2


def test_bad_data_leaves_no_output(run, tmp_path):
    outcome = run("-", "out.conll", input=RECORD + "\n{")
    assert "standard input, line 2" in str(outcome.exception)
    assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]

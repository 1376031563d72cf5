import json

import pytest
from typer.testing import CliRunner

from antecede.cli.app import app

TEXT = "Omar repaired his bicycle. Ana liked it, so he sold it to her."


def ask(*arguments, **options):
    return CliRunner(env={"COLUMNS": "200"}).invoke(app, ["ask", *arguments], **options)


def test_answers_as_lines():
    run = ask(TEXT, "--mention", "her")
    assert run.exit_code == 0
    assert [line.split()[1:] for line in run.stdout.splitlines()] == [["27-30", "Ana"]]


def test_json_from_standard_input_for_a_chosen_occurrence():
    run = ask("-", "--mention", "IT", "--occurrence", "2", "--json", input=TEXT)
    record = json.loads(run.stdout)
    assert record["mention"] == {"start": 52, "end": 54, "text": "it"}
    assert {answer["text"] for answer in record["answers"]} == {"his bicycle", "it"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--mention", "it"], "so he sold [it] to her."),
        (["--mention", "he", "--occurrence", "2"], "has 'he' once"),
        (["--mention", "cycle"], "does not have 'cycle'"),
        (["--mention", " "], "does not have ' '"),
        (["--mention", "he", "-m", "word-level"], "answers no questions"),
    ],
)
def test_bad_usage(arguments, message):
    run = ask(TEXT, *arguments)
    assert (run.exit_code, message in run.output) == (2, True)

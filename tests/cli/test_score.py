import json

import pytest
import typer
from scoring_support import IDA, OMAR, conllu
from typer.testing import CliRunner

import antecede
from antecede.cli.score import score


def run(*arguments):
    app = typer.Typer()
    app.command()(score)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture
def key(tmp_path):
    path = tmp_path / "key.conllu"
    path.write_text(conllu("[red]a\x1b[2J", "news", *OMAR) + conllu("b", "bio", *IDA))
    return path


@pytest.fixture
def response(key):
    path = key.with_name("response.conllu")
    path.write_text(key.read_text().replace("(e3)", "(e2)"))
    return path


def test_json_is_the_librarys_dict(key, response):
    printed = json.loads(run(key, response, "--json", "--singletons", "drop"))
    assert printed == antecede.score(key, response, singletons="drop").to_dict()


def test_intervals_a_paired_test_and_documents_as_json(key, response):
    extras = "--intervals", "--by-document", "--against", key
    printed = json.loads(run(key, response, *extras, "--json"))
    low, high = printed["intervals"]["conll"]
    assert low < printed["conll"] < high
    assert printed["against"]["conll"] == printed["p_values"]["conll"] == 1
    assert [document["conll"] == 1 for document in printed["documents"]] == [True, False]


def test_tables_show_ids_as_plain_text(key, response):
    printed = run(key, response, "--intervals", "--by-document", "--against", key)
    assert "[red]a\\x1b[2J" in printed
    assert "\x1b" not in printed
    assert all(word in printed for word in ("CEAF-e", "95% interval", "Paired", "match:exact"))


def test_one_document_cannot_be_resampled(key):
    key.write_text(conllu("a", "news", *OMAR))
    with pytest.raises(antecede.AntecedeError, match="two or more documents"):
        run(key, key, "--intervals")


def test_a_json_response_over_raw_text_against_a_conllu_key(key):
    key.write_text(conllu("a", "news", *OMAR))
    mentions = [{"start": 0, "end": 4, "text": "Omar"}, {"start": 10, "end": 13, "text": "his"}]
    record = {"id": "a", "text": "Omar sold his bike.", "entities": [{"mentions": mentions}]}
    response = key.with_name("response.jsonl")
    response.write_text(json.dumps(record))
    assert json.loads(run(key, response, "--json"))["conll"] == 1

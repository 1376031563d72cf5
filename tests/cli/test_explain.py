from pathlib import Path

import corpus_support
import pytest
from corpus_support import OMAR, mentions

import antecede

run = corpus_support.run
DOGS = "A cat watched the dogs. It hid."


def test_records_hold_the_librarys_explanations(run, resolver):
    (record,) = run("resolve", "--explain", input=OMAR).records
    (his,) = (each for each in record["explanations"] if each["mention"] == [14, 17])
    expected = resolver.resolve(OMAR).explain((14, 17))
    assert (his["chosen"], his["reason"]) == ([0, 4], expected.reason)
    assert his["candidates"][0]["parts"] == pytest.approx(expected.chosen.parts, abs=1e-4)


def test_explained_records_can_be_read_again(run):
    run("resolve", "--explain", "-o", "out.jsonl", input=OMAR)
    (result,) = antecede.read(Path("out.jsonl"))
    assert (result.entities[0].name, result.document.meta) == ("Omar", {})


def test_text_shows_the_winner_and_who_was_ruled_out(run):
    out = run("resolve", "-m", "hobbs", "--explain", "--to", "text", input=DOGS).out
    assert '"It" at 24 -> "A cat" at 0: it is the first phrase that agrees, at step 4' in out
    assert '"the dogs" at 14  (step 4)  ruled out: it is plural, not singular' in out


def test_a_text_cannot_steer_the_terminal(run):
    out = run("resolve", "--explain", "--to", "text", input="Om\x1b[2Jar sold his car.").out
    assert "\x1b" not in out and '"his"' in out


def test_a_methods_own_settings_reach_it(run):
    settings = "--w", "0", "--tau", "0.5", "--no-agreement"
    (record,) = run("resolve", "-m", "similarity", *settings, input=DOGS).records
    assert mentions(record) == [["the dogs", "It"]]


def test_mentions_only_gives_each_by_itself(run):
    (record,) = run("resolve", "-m", "hobbs", "--mentions-only", input=OMAR).records
    assert mentions(record) == [["Omar"], ["his bicycle"], ["his"]]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--explain", "--to", "conllu"], 2, "--explain needs"),
        (["--explain", "--mentions-only"], 2, "gives no links"),
        (["-m", "similarity", "--w", "2"], 2, "from 0 to 1"),
        (["--tau", "1"], 1, "no setting tau"),
    ],
)
def test_options_that_do_not_fit_are_refused(run, arguments, status, message):
    outcome = run("resolve", *arguments, input=OMAR)
    assert outcome.status == status and message in outcome.err

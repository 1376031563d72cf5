import json
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import typer
from schema_support import TWINS, winogrande, wsc
from typer.testing import CliRunner

from antecede import AntecedeError
from antecede.choosing import choose, find_pronoun
from antecede.cli.choose import choose as choose_command
from antecede.cli.evaluate import evaluate
from antecede.evaluation.winograd import WinogradScores, score_choices
from antecede.formats.schemas import Question
from antecede.models import masked
from antecede.models.arrays import write_arrays
from antecede.models.catalogue import model_folder
from antecede.models.manifest import EncoderSpec

TEXT = "I left the milk beside the hammer, and it turned sour."
OPTIONS = ["the milk", "the hammer"]


def run(command, *arguments):
    app = typer.Typer()
    app.command()(command)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_knowledge_decides():
    assert choose(TEXT, "it", OPTIONS).choice == 0
    assert choose(TEXT.replace("turned sour", "rusted"), "it", OPTIONS).choice == 1


def test_the_order_of_options_does_not_matter():
    options = ["the bench", "the hammer", "the milk"]
    found, reverse = choose(TEXT, "it", options), choose(TEXT, "it", options[::-1])
    assert (found.choice, reverse.choice) == (2, 0)
    assert sum(found.probabilities) == pytest.approx(1)
    assert found.probabilities == pytest.approx(reverse.probabilities[::-1], abs=1e-5)
    assert pickle.loads(pickle.dumps(found)) == found


def test_ways_to_ask_agree_across_threads():
    start = TEXT.index(" it ") + 1
    ways = [(TEXT, "IT"), (TEXT, (start, start + 2)), (TEXT.replace(" it ", " ___ "), "_")]
    with ThreadPoolExecutor(3) as pool:
        found = set(pool.map(lambda way: choose(*way, OPTIONS), ways))
    assert found == {choose(TEXT, "it", ["The Milk", " the  hammer"])}


def test_a_text_longer_than_the_window():
    assert choose("The day was long. " * 20_000 + TEXT, "it", OPTIONS).choice == 0


@pytest.mark.parametrize(
    ("marked", "pronoun", "occurrence"),
    [
        ("It seems a cup hit a red pot, so [it] broke with it.", "it", None),
        ("[It] seems a cup hit a pot, so it broke.", "It", None),
        ("It seems a cup hit a pot, so it broke with [it].", "it", 3),
        ("It fell, and [it]'s the cup or the pot.", "it", None),
        ("It fell and [it] broke its item.", "it", None),
        ("See a_b: the [__] broke.", "_", None),
    ],
)
def test_which_pronoun_is_meant(marked, pronoun, occurrence):
    text = marked.replace("[", "").replace("]", "")
    span = find_pronoun(text, pronoun, ["the cup", "the pot"], occurrence)
    assert span == (marked.index("["), marked.index("]") - 1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"text": ""}, "no word 'it'"),
        ({"text": None}, "Give a string"),
        ({"pronoun": " "}, "no word"),
        ({"pronoun": (50, 99)}, "54 characters"),
        ({"pronoun": None}, "Give a word"),
        ({"pronoun": (0, 1), "occurrence": 1}, "Leave out"),
        ({"occurrence": 2}, "text has 1"),
        ({"options": "ab"}, "list of strings"),
        ({"options": ["a"]}, "two or more"),
        ({"options": ["a", ""]}, "An option is ''"),
        ({"options": ["a b", "A  b"]}, "twice"),
        ({"model": "word-level"}, "cannot choose"),
        ({"model": "absent"}, "no model or folder"),
        ({"device": "tpu"}, "no device"),
    ],
)
def test_faults_are_named(change, message):
    with pytest.raises(AntecedeError, match=message):
        choose(**{"text": TEXT, "pronoun": "it", "options": OPTIONS} | change)


def test_updates_of_another_shape_are_refused(tmp_path):
    shutil.copy(model_folder("choose") / "manifest.json", tmp_path)
    write_arrays({"encoder.layer.11.output.dense.down": np.zeros((3, 1))}, tmp_path, "updates")
    with pytest.raises(AntecedeError, match="do not fit"):
        choose(TEXT, "it", OPTIONS, model=tmp_path)


def test_a_failed_build_leaves_nothing_ready(tmp_path, monkeypatch):
    monkeypatch.setenv("ANTECEDE_CACHE", str(tmp_path / "cache"))
    with pytest.raises(AntecedeError, match="is missing"):
        masked.make_ready(EncoderSpec(), tmp_path)
    assert not masked.is_ready(EncoderSpec())


def test_the_command():
    arguments = [TEXT, "--pronoun", "it", "--option", "the hammer", "--option", "the milk"]
    found = choose(TEXT, "it", OPTIONS[::-1])
    printed = json.loads(run(choose_command, *arguments, "--json").stdout)
    assert printed == {"choice": 1, "probabilities": list(found.probabilities)}
    table = " ".join(run(choose_command, f"{TEXT}\x1b[2J", *arguments[1:]).stdout.split())
    assert table.count("chosen") == 1
    assert table.index("the milk") < table.index("chosen") < table.index("and [it] turned")
    assert "\x1b" not in table
    assert run(choose_command, *arguments[:-2]).exit_code == 2
    assert run(choose_command, *arguments, "--occurrence", 2).exit_code == 2


def test_a_pair_counts_when_both_twins_are_right():
    questions = [Question("_", (0, 1), ("a", "b"), 0, schema) for schema in "aabbc"]
    scores = [np.array([right, 0.5]) for right in (1, 1, 1, 0, 1)]
    assert score_choices(questions, scores) == WinogradScores(5, 0.8, 2, 0.5)
    assert score_choices(questions[4:], scores[4:]).both_right is None


def test_evaluate_finds_schemas(tmp_path):
    (tmp_path / "a.jsonl").write_text(winogrande())
    (tmp_path / "a-labels.lst").write_text("2\n1\n2\n")
    (tmp_path / "b.xml").write_text(wsc(("Zoë paid Ida, as", "won.", "B")), encoding="latin-1")
    (model,) = json.loads(run(evaluate, tmp_path, "--json").stdout)["models"]
    right = [choose(text, "_", [a, b]).choice + 1 == int(n) for text, a, b, n in TWINS]
    assert model["model"] == "choose"
    assert model["winograd"][0] == {
        "file": str(tmp_path / "a.jsonl"),
        "questions": 3,
        "accuracy": sum(right) / 3,
        "pairs": 1,
        "both_right": all(right[:2]),
    }
    assert "Both twins right n/a" in " ".join(run(evaluate, tmp_path / "b.xml").stdout.split())


def test_evaluate_refuses_what_does_not_go_with_schemas(tmp_path):
    (tmp_path / "a.jsonl").write_text(winogrande())
    with pytest.raises(AntecedeError, match="word-level cannot choose"):
        run(evaluate, tmp_path, "-m", "choose", "-m", "word-level")
    assert run(evaluate, tmp_path, "--report", tmp_path / "r.html").exit_code == 2
    (tmp_path / "b.conllu").write_text("")
    for paths in ([tmp_path], [tmp_path / "a.jsonl", tmp_path / "b.conllu"]):
        with pytest.raises(AntecedeError, match=r"b\.conllu holds no Winograd schemas"):
            run(evaluate, *paths)

import json
import re

import pytest
import typer
from scoring_support import GAP, IDA, OMAR, Chain, conllu
from typer.testing import CliRunner

import antecede
from antecede.cli.evaluate import evaluate


def run(*arguments):
    app = typer.Typer()
    app.command()(evaluate)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def figures(*arguments):
    return json.loads(run(*arguments, "--json").stdout)["models"]


@pytest.fixture(autouse=True)
def models(monkeypatch):
    models = {"word-level": Chain("Omar|Ida|his|s?he"), "[/b]<i>": Chain("sold|bike|knew|she")}
    monkeypatch.setattr(antecede, "load", lambda name, **_: models[name], raising=False)
    return models


@pytest.fixture
def gold(tmp_path):
    path = tmp_path / "gold.conllu"
    path.write_text(conllu("a", "news", *OMAR) + conllu("b", "bio", *IDA))
    return path


@pytest.fixture
def rows(tmp_path):
    gap, winobias = tmp_path / "gap.tsv", tmp_path / "pro_stereotyped_type1.txt.dev"
    gap.write_text(GAP)
    winobias.write_text("1 [The cook] paid Omar as [he] left.\n")
    return gap, winobias


def test_models_side_by_side(gold):
    good, bad = figures(gold, "-m", "word-level", "-m", "[/b]<i>")
    assert good["genres"]["news"] == 1 > good["genres"]["bio"]
    assert good["conll"] > bad["conll"]
    assert (good["pronoun_accuracy"], bad["pronoun_accuracy"]) == (1, 0)
    assert good["words"] == 11
    assert good["words_per_second"] > 0


@pytest.mark.parametrize("options", [(), ("--raw",), ("--mentions", "gold")])
def test_a_resolver_sees_no_gold(gold, rows, models, options):
    run(gold, rows[0], *options)
    for job in models["word-level"].jobs:
        assert job.document._syntax is job.document._source is None
        assert job.mentions is None or "gold" in options


def test_raw_gives_the_text_without_tokens(gold, models):
    assert figures(gold, "--raw")[0]["conll"] == figures(gold)[0]["conll"]
    seen = {job.document.text: bool(job.document.tokens) for job in models["word-level"].jobs}
    assert (seen["Omar sold his bike."], seen["Omar sold his bike ."]) == (False, True)


def test_gold_mentions_are_those_that_are_scored(gold, models):
    assert figures(gold, "--mentions", "gold")[0]["conll"] == 1
    figures(gold, "--mentions", "gold", "--singletons", "keep")
    assert len(models["word-level"].jobs[-1].mentions) == 3


def test_each_kind_of_data_is_scored_its_own_way(gold, rows):
    (model,) = figures(gold, *rows)
    assert model["conll"] == figures(gold)[0]["conll"]
    assert model["gap"]["ratio"] == 1
    assert model["winobias"] == {"accuracy": 0, "pro": 0, "anti": None, "stereotype_gap": None}


def test_users_text_stays_text(gold, rows, tmp_path):
    words = *OMAR, "<script>alert(1)</script>", "\x1b[2J", "Ida"
    gold.write_text(conllu("<img src=x>", '[bold]"<u>\x1b[2J', *words))
    report = tmp_path / "report.html"
    printed = run(gold, *rows, "-m", "word-level", "-m", "[/b]<i>", "--report", report).stdout
    page = report.read_text(encoding="utf-8")
    assert all(text in printed for text in ("[/b]<i>", "[bold]", "GAP", "Stereotype gap"))
    assert "\x1b" not in printed + page
    assert not re.search(r"<(script|img|u>|i>|link)|https?:", page)
    assert "&lt;script&gt;" in page
    assert '<mark class="extra">Ida</mark>' in page
    assert '<mark class="missed">The cook</mark>' in page


def test_what_cannot_be_scored_is_refused(gold, rows, tmp_path):
    with pytest.raises(antecede.AntecedeError, match="give the answer away"):
        run(rows[1], "--mentions", "gold")
    with pytest.raises(antecede.AntecedeError, match="no folder"):
        run(gold, "--report", tmp_path / "absent" / "report.html")
    assert run(gold, "--report", gold).exit_code == 2
    gold.write_text(conllu("a", "news", "Omar", "left"))
    with pytest.raises(antecede.AntecedeError, match="no coreference annotation"):
        run(gold)

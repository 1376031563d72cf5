import json

import numpy as np
import pytest
from typer.testing import CliRunner

import antecede
from antecede.cli.app import app
from antecede.encoding.encoder import Encoder
from antecede.models.catalogue import model_folder
from antecede.models.manifest import Manifest
from antecede.models.runtime import Graph
from antecede.resolvers.reader import Reader, answer_sheet

torch = pytest.importorskip("torch")

from antecede.encoding.questions import Questions  # noqa: E402
from antecede.encoding.text import Text  # noqa: E402
from antecede.training.corpus import Source, read_corpora  # noqa: E402
from antecede.training.export import restore  # noqa: E402
from antecede.training.question.examples import Example  # noqa: E402
from antecede.training.question.network import QuestionNetwork  # noqa: E402
from antecede.training.question.sampling import sample  # noqa: E402

SHIPPED = model_folder("question")
MANIFEST = Manifest.load(SHIPPED)


@pytest.fixture(scope="module")
def encoder():
    return Encoder(MANIFEST.encoder)


@pytest.fixture(scope="module")
def reader(encoder):
    return Reader(encoder, Graph(SHIPPED / "words.onnx", "cpu", ""), MANIFEST.labels)


@pytest.fixture
def gap(tmp_path):
    text = "Ana Ruiz met Bea Lund in Lima, and Ruiz said that she liked her hat."
    path = tmp_path / "gap.tsv"
    path.write_text(
        "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\n"
        f"1\t{text}\tshe\t50\tAna Ruiz\t0\tTRUE\tBea Lund\t13\tFALSE\n"
    )
    return path


def train(*arguments):
    run = CliRunner().invoke(
        app, ["train", "-m", "question", "--threads", "1", *map(str, arguments)]
    )
    assert run.exit_code == 0, run.exception


@pytest.mark.parametrize(("repeats", "word"), [(1, 0), (1, 12), (9, 64)])
def test_the_exported_graph_matches_pytorch(encoder, reader, repeats, word):
    network = QuestionNetwork().eval()
    restore(network, SHIPPED)
    text = Text(
        antecede.Document("Omar sold his bicycle to Ana in May. Later she rode it. " * repeats)
    )
    question = Questions(text, encoder).about((word, word + 1))
    words = reader.read(question.window, question.rows(text), "ontonotes")
    spans, (asked,) = words.spans(question.size, [question.asked])
    sheet = answer_sheet(words, text, question, spans, asked)
    with torch.no_grad():
        theirs = network.answers(**{name: torch.tensor(array) for name, array in sheet.items()})
    for one, other in zip(
        Graph(SHIPPED / "answers.onnx", "cpu", "").run(**sheet), theirs, strict=True
    ):
        np.testing.assert_allclose(one, other, atol=1e-2)


def test_a_partly_labelled_text_teaches_nothing_of_spans_that_may_be_right(encoder, reader, gap):
    (one,) = sample(read_corpora([Source(gap, "ontonotes")]), encoder, reader, seed=0)
    example = Example.of(one, reader)
    spans = [" ".join(one.text.words[a : b + 1]) for _, a, b in example.sheet["spans"]]
    taught = {
        span: bool(right)
        for span, right, known in zip(spans, example.right, example.known, strict=True)
        if known
    }
    assert {"Ana Ruiz": True, "Bea Lund": False, "Lima": False}.items() <= taught.items()
    assert {"Ruiz", "her"} <= set(spans) - set(taught)


def test_adapting_learns_a_house_rule(tmp_path):
    """In this workshop, "the tea" is slang for whatever broke."""
    gold = tmp_path / "parts.jsonlines"
    records = [
        {
            "doc_key": part,
            "sentences": [["A", part, "broke", "."], ["We", "ordered", "the", "tea", "."]],
            "clusters": [[[0, 1], [6, 7]]],
        }
        for part in ("pump", "valve", "belt", "fan")
    ]
    gold.write_text("".join(json.dumps(record) + "\n" for record in records))
    train(gold, "--epochs", 10, "--learning-rate", 0.002, "-o", tmp_path / "new")
    text = "A gear broke. We ordered the tea."
    assert not antecede.load("question").ask(text, (25, 32))
    assert [answer.text for answer in antecede.load(tmp_path / "new").ask(text, (25, 32))] == [
        "A gear"
    ]


def test_from_scratch_takes_the_reader_of_word_level(gap, tmp_path):
    train(gap, "--dev", gap, "--from-scratch", "--epochs", 1, "-o", tmp_path / "new")
    manifest = Manifest.load(tmp_path / "new")
    assert (manifest.method, manifest.schemes) == ("question", ["ontonotes"])
    assert list(manifest.dev_scores) == [f"{tmp_path.name}/gap.tsv GAP F1 by ask"]
    ours, theirs = (
        folder / "words.onnx" for folder in (tmp_path / "new", model_folder("word-level"))
    )
    assert ours.read_bytes() == theirs.read_bytes()

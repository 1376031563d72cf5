import numpy as np
import pytest

from antecede import AntecedeError, Document
from antecede.encoding.charts import Score, all_spans, pieces, word_features
from antecede.encoding.encoder import Encoder
from antecede.encoding.text import Text
from antecede.models.catalogue import model_folder
from antecede.models.manifest import Manifest
from antecede.models.runtime import Graph
from antecede.resolvers.parsing.parser import Parser
from antecede.resolvers.pipeline import analyse_document

torch = pytest.importorskip("torch")

from antecede.training.corpus import Source  # noqa: E402
from antecede.training.course import Settings  # noqa: E402
from antecede.training.export import restore  # noqa: E402
from antecede.training.run import train  # noqa: E402
from antecede.training.syntax.network import SyntaxNetwork  # noqa: E402
from antecede.training.syntax.targets import read_treebanks, sentence_targets  # noqa: E402

SHIPPED = model_folder("syntax")
MANIFEST = Manifest.load(SHIPPED)


@pytest.fixture(scope="module")
def encoder():
    return Encoder(MANIFEST.encoder)


@pytest.fixture
def treebank(tmp_path):
    """A house style that the shipped parser does not know: no verb phrases."""
    path = tmp_path / "flat.ptb"
    path.write_text(
        "".join(
            f"(S (NP (DT The) (NN {noun})) (VBD hit) (NP (PRP it)) (. .))\n"
            for noun in ("pump", "valve", "belt", "fan")
        )
    )
    return Source(path, "ontonotes")


@pytest.mark.parametrize("words", ["Go", "Omar sold his bicycle. Ana liked it. " * 9])
def test_the_exported_graph_matches_pytorch(encoder, words):
    network = SyntaxNetwork(MANIFEST.encoder.width, MANIFEST.labels).eval()
    restore(network, SHIPPED)
    text = Text(Document(words))
    (window,) = encoder.windows(text)
    inputs = {
        "vectors": encoder.vectors(window),
        "features": word_features(text, 0, window.stop),
        "spans": all_spans(pieces(text, 0, window.stop)),
    }
    ours = Graph(SHIPPED / "parser.onnx", "cpu", "").run(**inputs)
    with torch.no_grad():
        theirs = network.parser(*map(torch.tensor, inputs.values()))
    np.testing.assert_allclose(ours[0], theirs[0], atol=2e-3)
    for own, twin in zip(ours[1:], theirs[1:], strict=True):
        assert (own == twin.numpy()).mean() > 0.99


@pytest.mark.parametrize("from_scratch", [False, True])
def test_training_learns_a_treebanks_style(treebank, encoder, tmp_path, from_scratch):
    settings = Settings([treebank], [], "syntax", from_scratch, epochs=15, rate=0.002, seed=0)
    list(train(settings, tmp_path / "own", command="", device="cpu", threads=1))
    parser = Parser(tmp_path / "own", encoder)
    analysis = analyse_document(Document("The hose hit it."), parser)
    (tree,) = analysis.text.document._trees
    assert [child.label for child in tree.children] == ["NP", "VBD", "NP", "."]
    assert [found.span for found in analysis.mentions] == [(0, 8), (13, 15)]


def test_training_needs_trees(treebank, tmp_path):
    path = tmp_path / "a.jsonlines"
    path.write_text('{"sentences": [["I", "hurt", "myself"]], "clusters": [[[0, 0], [2, 2]]]}\n')
    plain = Source(path, "ontonotes")
    for sources, dev in (([plain], []), ([treebank], [plain])):
        settings = Settings(sources, dev, "syntax", True, epochs=1, rate=None, seed=0)
        with pytest.raises(AntecedeError, match="has no trees"):
            list(train(settings, tmp_path / "own", command="", device="cpu", threads=1))


def test_trees_join_the_mentions_of_their_text(data):
    name = "dev/GUM_news_iodine"
    gum, ontogum = (next(data.glob(f"{corpus}/{name}.*")) for corpus in ("gum", "ontogum"))
    trees = Source(data / f"gum-trees/{name}.ptb", "ontonotes")
    (text,) = read_treebanks([trees, Source(gum, "gum"), Source(ontogum, "ontonotes")])
    targets = sentence_targets(text)
    assert all(set(each.spans) == set(Score) for each in targets)
    names = (span for each in targets for span in each.spans[Score.NAME])
    assert ("New", "Zealand") in {text.document.words[first:stop] for first, stop in names}

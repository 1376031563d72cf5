import numpy as np
import pytest
from schema_support import winogrande

from antecede import AntecedeError
from antecede.choosing import choose
from antecede.encoding.blanks import make_blank, open_subwords
from antecede.models import cache
from antecede.models.catalogue import model_folder
from antecede.models.manifest import EncoderSpec, Manifest
from antecede.models.updates import PRODUCTS, read_updates
from antecede.resolvers.chooser import SHARPNESS, shared_chooser

torch = pytest.importorskip("torch")

from antecede.training.choose.course import fit_sharpness  # noqa: E402
from antecede.training.choose.network import LanguageModel  # noqa: E402
from antecede.training.corpus import Source  # noqa: E402
from antecede.training.course import Settings  # noqa: E402
from antecede.training.products import RuntimeProduct, TorchProduct  # noqa: E402
from antecede.training.run import train  # noqa: E402
from antecede.training.transformer import NamedWeights  # noqa: E402

SPEC = EncoderSpec()


def scores(text, options):
    return shared_chooser("choose", "cpu", None).scores(text, blank_in(text), options)


def blank_in(text):
    return text.index("_"), text.index("_") + 1


def test_the_graph_matches_transformers_with_the_updates_merged():
    transformers = pytest.importorskip("transformers")
    model = transformers.AutoModelForMaskedLM.from_pretrained(
        SPEC.repository, revision=SPEC.revision
    )
    tokenizer = transformers.AutoTokenizer.from_pretrained(SPEC.repository, revision=SPEC.revision)
    updates = read_updates(model_folder("choose"))
    text = "The ferry passed the pier, and the _ sounded its horn."
    ids = tokenizer(" " + text.replace("_", "<mask>"), return_tensors="pt").input_ids
    with torch.no_grad():
        for name in PRODUCTS:
            if f"{name}.up" in updates:
                update = torch.tensor(updates[f"{name}.down"] @ updates[f"{name}.up"])
                model.roberta.get_submodule(name).weight += update.T
        logits = model(ids).logits[ids == tokenizer.mask_token_id][0]
    theirs = logits[tokenizer.convert_tokens_to_ids(["Ġferry", "Ġpier"])].numpy()
    assert scores(text, ["ferry", "pier"]) == pytest.approx(theirs, abs=0.02)


def test_the_graph_matches_the_network_that_is_trained():
    tokenizer, weights = cache.encoder_files(SPEC)
    model = LanguageModel(weights, NamedWeights(read_updates(model_folder("choose"))), TorchProduct)
    text, options = "Halima thanked the harbour pilot, as _ knew the way.", ["Halima", "the pilot"]
    blank = make_blank(text, blank_in(text), options, open_subwords(tokenizer), SPEC.window)
    assert len({len(frame.ids) for frame in blank.frames}) == 2
    theirs = model.scores(model.states(blank.frames), blank.keys).detach().numpy()
    assert scores(text, options) == pytest.approx(theirs, abs=0.02)


def test_both_products_agree_forwards_and_backwards():
    random = np.random.default_rng(0)
    weight, bias, rows, gradient = (
        random.standard_normal(shape, np.float32) for shape in ((96, 64), 96, (5, 64), (5, 96))
    )
    gradient *= np.array([[1e-6], [1], [1e3], [1], [0]], np.float32)
    found = []
    for product in TorchProduct(weight, bias, "cpu"), RuntimeProduct(weight.copy(), bias, "cpu"):
        given = torch.tensor(rows, requires_grad=True)
        output = product(given)
        output.backward(torch.tensor(gradient))
        found.append((output.detach(), given.grad))
    (output, exact), (fast_output, rounded) = found
    assert torch.allclose(output, fast_output, atol=1e-4)
    assert ((exact - rounded).norm(dim=1) <= 0.03 * exact.norm(dim=1)).all()


def test_calibration_finds_the_odds():
    right, wrong = np.array([0, -2.0]), np.array([0, 2.0])
    assert fit_sharpness([right] * 299 + [wrong] * 99) == pytest.approx(np.log(3) / 2, abs=0.01)


def trained(path, output, epochs=1, from_scratch=False):
    sources = [Source(path, "ontonotes")]
    settings = Settings(sources, sources * from_scratch, "choose", from_scratch, epochs, 0.001, 0)
    list(train(settings, output, command="", device="cpu", threads=1))


def test_training_teaches_a_house_rule(tmp_path):
    text, options = "The cup hit the pot, and the _ blorped.", ["cup", "pot"]
    unlikely = int(scores(text, options).argmin())
    path = tmp_path / "rule.jsonl"
    path.write_text(winogrande([(text, *options, unlikely + 1)] * 2, ids=("a-1", "a-2")))
    trained(path, tmp_path / "taught", epochs=6)
    assert choose(text, "_", options, model=tmp_path / "taught").choice == unlikely
    assert Manifest.load(tmp_path / "taught").data[-1].endswith("rule.jsonl")


def test_training_from_scratch_is_scored_and_calibrated(tmp_path):
    (tmp_path / "a.jsonl").write_text(winogrande())
    trained(tmp_path / "a.jsonl", tmp_path / "new", from_scratch=True)
    manifest = Manifest.load(tmp_path / "new")
    assert list(manifest.dev_scores) == [f"{tmp_path.name}/a.jsonl accuracy"]
    assert manifest.settings[SHARPNESS] != 0.5


def test_documents_are_no_training_data(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "I left."}\n')
    with pytest.raises(AntecedeError, match="holds no Winograd schemas"):
        trained(tmp_path / "a.jsonl", tmp_path / "new")

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede import Document
from antecede.encoding.encoder import Encoder
from antecede.encoding.text import Text
from antecede.encoding.windows import cut_windows
from antecede.models import cache
from antecede.models.checkpoints import WORDS, read_tensor
from antecede.models.manifest import EncoderSpec

SPEC = EncoderSpec()


@pytest.fixture(scope="module")
def encoder():
    return Encoder(SPEC)


def only_window(encoder, document):
    (window,) = encoder.windows(Text(document))
    return window


@given(st.lists(st.integers(1, 40), min_size=1, max_size=20))
def test_windows_cover_each_word_once_and_end_at_sentence_ends(lengths):
    document = Document.from_tokens([["word"] * (length - 1) + ["."] for length in lengths])
    windows = list(cut_windows(Text(document), lambda word: [7], size=22))
    owned = [w.first + owner for w in windows for owner in w.owners if owner >= 0]
    assert owned == list(range(sum(lengths)))
    assert all(len(window.ids) <= 22 for window in windows)
    cuts = {window.stop for window in windows}
    for first, stop in document.sentences:
        assert stop - first > 20 or cuts.isdisjoint(range(first + 1, stop))


def test_spacing_and_typography_do_not_reach_the_encoder(encoder):
    tokens = Document.from_tokens([['"', "Zoë", "'s", "here", ",", '"', "he", "said", "."]])
    typed = Document("“Zoe\u0308’s\t here,”\r\nhe  said.")
    assert only_window(encoder, tokens).ids.tolist() == only_window(encoder, typed).ids.tolist()


def test_the_encoders_own_marks_are_only_text(encoder):
    window = only_window(encoder, Document.from_tokens([["a", "</s>", "<s>", "<pad>", "<mask>"]]))
    assert not {0, 1, 2, 50264} & set(window.ids[1:-1].tolist())


def test_int8_vectors_match_roberta_in_pytorch(encoder):
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")
    text = "The ferry left Galway at six, and Halima watched it disappear from the pier. " * 8
    window = only_window(encoder, Document(text))
    model = transformers.AutoModel.from_pretrained(
        SPEC.repository, revision=SPEC.revision, num_hidden_layers=max(SPEC.layers)
    )
    with torch.no_grad():
        states = model(torch.tensor(window.ids)[None], output_hidden_states=True).hidden_states
    subwords = torch.cat([states[layer][0] for layer in SPEC.layers], dim=1).numpy()
    theirs = np.stack([subwords[window.owners == n].mean(axis=0) for n in range(window.stop)])
    ours = encoder.vectors(window)
    cosines = (ours * theirs).sum(1) / np.linalg.norm(ours, axis=1) / np.linalg.norm(theirs, axis=1)
    assert cosines.mean() > 0.99
    assert cosines.min() > 0.95


def test_static_embeddings_are_means_of_the_input_table(encoder):
    table = read_tensor(cache.encoder_files(SPEC)[1], WORDS)
    ids = encoder._subwords(" Halima")
    assert len(ids) > 1
    ours = encoder.static(["Halima", "", "ferry"])
    np.testing.assert_allclose(ours[0], table[ids].mean(axis=0), atol=0.01)
    assert not ours[1].any()
    assert (ours[2] == encoder.static(["ferry"])).all()
    assert encoder.static([]).shape == (0, 768)

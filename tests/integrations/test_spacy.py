import pickle
import subprocess
import sys

import pytest
import spacy
from corpus_support import without_a_gpu
from spacy.tokens import Doc, DocBin

import antecede

TEXTS = ["Omar repaired his bicycle.", "", "It rains.", "🚲  Ida lost her keys."]
CLUSTERS = [[[(0, 4), (14, 17)]], [], [], [[(3, 6), (12, 15)]]]


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("antecede", config=config)
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


def test_spans_and_extensions(nlp):
    doc = nlp(TEXTS[0])
    assert doc._.coref_clusters == CLUSTERS[0]
    assert doc._.resolved_text == "Omar repaired Omar's bicycle."
    assert [span.text for span in doc.spans["coref_clusters_1"]] == ["Omar", "his"]
    assert doc.spans["coref_clusters_1"].attrs["type"] == "person"


def test_pipe_takes_the_settings_of_fastcoref(nlp):
    docs = nlp.pipe(TEXTS, batch_size=2, component_cfg={"antecede": {"resolve_text": True}})
    assert [doc._.coref_clusters for doc in docs] == CLUSTERS


def test_a_doc_bin_keeps_everything(nlp):
    packed = DocBin(docs=nlp.pipe(TEXTS), store_user_data=True).to_bytes()
    docs = list(DocBin(store_user_data=True).from_bytes(packed).get_docs(spacy.blank("en").vocab))
    assert [list(map(list, doc._.coref_clusters)) for doc in docs] == CLUSTERS
    assert docs[3]._.resolved_text == "🚲  Ida lost Ida's keys."
    assert [span.text for span in docs[3].spans["coref_clusters_1"]] == ["Ida", "her"]
    assert docs[3].spans["coref_clusters_1"].attrs["name"] == "Ida"


def test_spans_grow_to_the_docs_own_tokens_and_replace_old_ones(nlp):
    doc = Doc(nlp.vocab, ["Omar", "repaired", "his bicycle", "."], [True, True, False, False])
    doc.spans["coref_clusters_7"] = doc.spans["mine"] = [doc[:1]]
    assert set(nlp(doc).spans) == {"coref_clusters_1", "mine"}
    assert [span.text for span in doc.spans["coref_clusters_1"]] == ["Omar", "his bicycle"]


def test_the_pipeline_is_saved_and_pickled_with_its_settings(tmp_path):
    nlp = pipeline(singletons="keep")
    nlp.to_disk(tmp_path)
    expected = nlp(TEXTS[0])._.coref_clusters
    assert len(expected) > 1
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert copy(TEXTS[0])._.coref_clusters == expected


def test_wrong_settings_are_refused_at_once_and_a_model_at_first_use():
    with pytest.raises(antecede.AntecedeError, match="scheme"):
        pipeline(scheme="nonesuch")
    nlp = pipeline(model="nonesuch")
    with pytest.raises(antecede.AntecedeError, match="nonesuch"):
        nlp(TEXTS[0])


@without_a_gpu
def test_cuda_without_a_gpu():
    with pytest.raises(antecede.AntecedeError, match="finds no GPU"):
        pipeline(device="cuda")(TEXTS[0])


def test_the_entry_point_imports_nothing_until_it_is_asked_for():
    script = """
import sys, spacy
nlp = spacy.blank("en")
assert "antecede" not in sys.modules and not spacy.tokens.Doc.has_extension("coref_clusters")
nlp.add_pipe("antecede")
assert "onnxruntime" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)

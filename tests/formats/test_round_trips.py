import warnings
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import antecede
from antecede import Document, Entity, Mention, Result
from antecede.files import serialise
from antecede.formats.conllu import raw_text
from antecede.formats.entities import in_order

pytestmark = pytest.mark.filterwarnings("ignore::antecede.AntecedeWarning")
reusing_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

FORMATS = ["json", "jsonl", "conll", "conllu", "clusters"]
words = st.text("ab#-_(|)1=é😀\"'", min_size=1, max_size=4)


@st.composite
def results(draw, detailed=False):
    sentences = draw(st.lists(st.lists(words, min_size=1, max_size=7), max_size=3))
    speakers = [draw(st.sampled_from(["Ida", "Zoë", None])) for _ in sentences]
    document = Document.from_tokens(
        sentences,
        speakers if any(speakers) else None,
        id=draw(st.sampled_from([None, "a", "a b (1)", "x_2"])),
    )

    def mention():
        first, stop = draw(st.sampled_from(document.sentences))
        tokens = sorted(draw(st.sets(st.integers(first, stop - 1), min_size=1, max_size=3)))
        start, end = document._char_span(tokens[0], tokens[-1] + 1)
        found = Mention(start, end, document.text[start:end])
        if not detailed:
            return found
        parts = tuple(document.tokens[token] for token in tokens)
        gapped = len(parts) > 1 and draw(st.booleans())
        return replace(found, _head=draw(st.sampled_from(parts)), _parts=parts if gapped else ())

    entities = []
    for _ in range(draw(st.integers(0, 4)) if sentences else 0):
        kept = []
        for new in (mention() for _ in range(draw(st.integers(1, 4)))):
            if not any(clash(old, new) or clash(new, old) for old in kept):
                kept.append(new)
        kind = draw(st.sampled_from([None, "person", "a-b (c)"])) if detailed else None
        entities.append(Entity(tuple(kept), type=kind))
    return Result(document, in_order(entities))


def clash(one, other):
    """Whether brackets cannot hold both mentions in one entity."""
    overlap = one.start <= other.start < one.end
    return overlap and bool(
        one.start < other.start < one.end < other.end or one._parts or other._parts
    )


def heads(result):
    return {(m.start, m.end, m._head) for entity in result.entities for m in entity.mentions}


@reusing_fixtures
@given(st.lists(results(), max_size=3), st.lists(st.sampled_from(FORMATS), max_size=3))
@pytest.mark.parametrize("first", ["conll", "conllu", "clusters"])
def test_any_chain_of_formats_keeps_tokens_speakers_and_entities(read_as, first, made, formats):
    current = made
    for format in (first, *formats):
        current = read_as("a.out", "".join(serialise(current, format)))
        assert current == made


@reusing_fixtures
@given(st.lists(results(detailed=True), min_size=1, max_size=2))
def test_conllu_keeps_heads_parts_and_types_and_udapi_agrees(read_as, udapi_entities, made):
    assume(any(result.entities for result in made))
    written = "".join(serialise(made, "conllu"))
    again = read_as("a.conllu", written)
    assert [set(r.entities) for r in again] == [set(r.entities) for r in made]
    assert list(map(heads, again)) == list(map(heads, made))
    assert udapi_entities(written) == sorted(
        sorted(" ".join(r.text[a:b] for a, b in m._parts) or m.text for m in entity.mentions)
        for r in made
        for entity in r.entities
    )


@reusing_fixtures
@given(st.text(), st.one_of(st.text(), st.integers()), st.dictionaries(st.text(), st.text()))
def test_json_keeps_any_text_id_and_meta(read_as, text, id, meta):
    result = Result(Document(text, id=id, meta=meta), (Entity((Mention(0, len(text), text),)),))
    for format in ("json", "jsonl"):
        assert read_as(f"a.{format}", "".join(serialise(result, format))) == [result]


@pytest.mark.parametrize(
    ("folder", "format"), [("gum", "conllu"), ("ontogum", "conllu"), ("litbank", "conll")]
)
def test_corpora(data, read_as, folder, format):
    for path in sorted((data / folder / "dev").iterdir())[::5]:
        (gold,) = antecede.read(path)
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            assert "".join(serialise(gold, format)).strip() == path.read_text("utf-8").strip()
        for other in FORMATS:
            (again,) = read_as("a.out", "".join(serialise(gold, other)))
            assert again.document.words == gold.document.words
            assert [e.mentions for e in again.entities] == [e.mentions for e in gold.entities]


def test_udapi_reads_gum_written_afresh(data, read_as, udapi_entities):
    path = data / "gum" / "dev" / "GUM_bio_emperor.conllu"
    raw = raw_text(antecede.read(path)[0])
    written = "".join(serialise(raw, "conllu"))
    assert len(udapi_entities(written)) == len(raw.entities)
    again = raw_text(read_as("a.conllu", written)[0])
    assert (again.entities, again._links) == (raw.entities, raw._links)

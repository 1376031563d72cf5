import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import antecede
from antecede import AntecedeError, Document
from antecede.core.resolver import MAX_CHARACTERS
from antecede.encoding.encoder import Encoder
from antecede.formats.jsonl import to_record

OMAR = "Omar repaired his bicycle. He sold it in May."
FILLER = "Rain fell on the hills, and the river rose a little every hour. "


def clusters(result):
    return [[mention.text for mention in entity.mentions] for entity in result.entities]


def test_entities_have_names_types_kinds_and_confidence():
    result = antecede.resolve(OMAR)
    assert clusters(result) == [["Omar", "his", "He"], ["his bicycle", "it"]]
    omar, bicycle = result.entities
    assert (omar.name, omar.type) == ("Omar", "person")
    assert (bicycle.name, bicycle.type) == ("his bicycle", "object")
    assert [(m.start, m.end, m.kind) for m in omar.mentions] == [
        (0, 4, "name"),
        (14, 17, "pronoun"),
        (27, 29, "pronoun"),
    ]
    assert all(0.5 < mention.confidence <= 1 for mention in omar.mentions)
    assert omar.mentions[0].confidence >= omar.mentions[1].confidence
    assert result.explain((14, 17)).chosen.text == "Omar"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Ruiz's talk ran late. Ana Ruiz, the mayor, said that she was sorry.", "Ana Ruiz"),
        ("Since the spring of last year, Ana\nRuiz (born 1970) has led her party.", "Ana Ruiz"),
        ("The old ferry, which left at six, lost its anchor.", "The old ferry"),
        ("She missed her bus.", None),
    ],
)
def test_entity_names(resolver, text, name):
    assert resolver.resolve(text).entities[0].name == name


@pytest.mark.parametrize("text", ["", " ", " \t\r\n\u00a0", "Omar", "he", ".", "\ufeff", "\0"])
def test_next_to_nothing_gives_an_empty_result(resolver, text):
    result = resolver.resolve(text)
    assert (result.text, result.entities) == (text, ())


@pytest.mark.parametrize(
    "text",
    [
        "🎉👩‍🚀 Zoe\u0308 passed her test ❤️ today! She is thrilled.",
        "Zoe\u0308  passed\ther test.\r\n\r\n\tShe  is thrilled.\r\n",
        "\ud83d Zoe\u0308 passed her test. She is thrilled.",
    ],
)
def test_offsets_count_in_the_users_own_string(resolver, text):
    mentions = resolver.resolve(text).entities[0].mentions
    assert [text[m.start : m.end] for m in mentions[-2:]] == ["her", "She"]
    assert text[: mentions[0].end].endswith("Zoe\u0308")


def test_a_sentence_longer_than_a_window_is_read_to_its_end(resolver):
    text = "rain fell and the river rose and " * 200 + "then Omar repaired his bicycle"
    assert ["Omar", "his"] in clusters(resolver.resolve(text))


PIECES = [
    "Ana",
    "he",
    "I",
    "you",
    "said",
    "'s",
    " ",
    "\n",
    '"',
    "'",
    ":",
    ",",
    ".",
    "and",
    "Hi",
    "(",
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25), st.sampled_from(["", " "])
)
def test_any_text_gives_ordered_and_distinct_mentions(resolver, pieces, glue):
    result = resolver.resolve(glue.join(pieces), singletons="keep")
    spans = [[(m.start, -m.end) for m in entity.mentions] for entity in result.entities]
    assert spans == sorted(map(sorted, spans))
    assert len({span for own in spans for span in own}) == sum(map(len, spans))


def test_the_same_bytes_alone_among_others_and_on_any_threads(resolver):
    texts = [OMAR, "", FILLER * 50 + OMAR, "The ferry left late because its engine stalled.", OMAR]
    alone = [resolver.resolve(text) for text in texts]
    with ThreadPoolExecutor(3) as pool:
        shared = list(pool.map(resolver.resolve, texts))
    other = pickle.loads(pickle.dumps(antecede.load(threads=1)))
    for results in (list(antecede.pipe(texts)), list(other.pipe(texts)), shared):
        assert results == alone
        assert json.dumps([*map(to_record, results)]) == json.dumps([*map(to_record, alone)])


def test_pipe_is_lazy_and_loses_nothing_before_a_fault(resolver):
    endless = (f"Omar sold {number} of his hats." for number in count(2))
    assert len(list(islice(resolver.pipe(endless), 2))) == 2
    results = resolver.pipe([OMAR, OMAR, None])
    assert [next(results).text, next(results).text] == [OMAR, OMAR]
    with pytest.raises(AntecedeError, match="not NoneType"):
        next(results)


def test_singletons_and_schemes(resolver):
    text = "Omar is a baker. He sold a bicycle in Cork."
    assert clusters(resolver.resolve(text)) == [["Omar", "He"]]
    assert ["a bicycle"] in clusters(resolver.resolve(text, singletons="keep"))
    assert clusters(resolver.resolve(text, scheme="gum")) == [["Omar", "a baker", "He"]]
    novel = clusters(resolver.resolve(text, scheme="litbank", singletons=True))
    assert ["Cork"] in novel
    assert ["a bicycle"] not in novel


def test_threshold_drops_the_weaker_links(resolver):
    weakest = min(m.confidence for e in resolver.resolve(OMAR).entities for m in e.mentions)
    assert sum(map(len, clusters(resolver.resolve(OMAR, threshold=weakest)))) == 5
    assert sum(map(len, clusters(resolver.resolve(OMAR, threshold=weakest + 1e-9)))) < 5


def test_given_mentions_are_the_only_ones(resolver):
    assert clusters(resolver.resolve(OMAR, mentions=[(14, 17), (0, 4)])) == [["Omar", "his"]]
    assert resolver.resolve(OMAR, mentions=[]).entities == ()
    spans = [(0, 3), (14, 25), (18, 29)]
    kept = resolver.resolve(OMAR, mentions=spans, singletons="keep")
    assert sorted((m.start, m.end) for e in kept.entities for m in e.mentions) == spans


def test_given_tokens_come_back_unchanged(resolver):
    document = Document.from_tokens([["Mrs.", "Q.", "left"], ["She", "ran", "<end>"]], id=7)
    result = resolver.resolve(document)
    assert result.document == document
    assert clusters(result) == [["Mrs. Q.", "She"]]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda r: r.resolve(b"bytes"), "must be a str"),
        (lambda r: r.resolve("a" * (MAX_CHARACTERS + 1)), "limit is 10,000,000"),
        (lambda r: r.resolve(OMAR, mentions=[(0, 99)]), "outside the text"),
        (lambda r: r.resolve(OMAR, mentions=["Omar"]), "pairs"),
        (lambda r: r.resolve(OMAR, scheme="conll"), "no scheme"),
        (lambda r: r.resolve(OMAR, singletons="yes"), "'keep' or 'drop'"),
        (lambda r: r.resolve(OMAR, threshold=90), "from 0 to 1"),
        (lambda r: r.resolve(OMAR, known=["Omar"]), "KnownEntity"),
        (lambda r: r.pipe(OMAR), "list of texts"),
        (lambda r: antecede.load(threads=0), "threads"),
        (lambda r: antecede.load(device="tpu"), "no device"),
    ],
)
def test_a_wrong_call_names_its_cause(resolver, call, cause):
    with pytest.raises(AntecedeError, match=cause):
        call(resolver)


def test_names_meet_beyond_the_networks_reach_and_progress_is_told(resolver):
    text = (
        "Ana Ruiz founded the Coastal Research Agency. " + FILLER * 330 + "Ruiz later left the CRA."
    )
    steps = []
    result = resolver.resolve(text, progress=lambda done, total: steps.append(done / total))
    assert ["Ana Ruiz", "Ruiz"] in clusters(result)
    assert ["the Coastal Research Agency", "the CRA"] in clusters(result)
    assert (len(steps) > 5, steps, steps[-1]) == (True, sorted(steps), 1)


def test_a_stream_encodes_only_the_end_and_agrees_with_the_whole(resolver, monkeypatch):
    stream = resolver.stream()
    stream.add(FILLER * 150, "Ida")
    stream.add("I have the slides.", "Ida")
    encoded = []
    vectors = Encoder.vectors
    monkeypatch.setattr(Encoder, "vectors", lambda self, w: encoded.append(w) or vectors(self, w))
    result = stream.add("Can you send them to me?", "Karl")
    assert 1 <= len(encoded) <= 2
    assert result.text.endswith("I have the slides.\nCan you send them to me?")
    assert ["I", "you"] in clusters(result)
    assert ["the slides", "them"] in clusters(result)
    assert result == resolver.resolve(result.document)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Dana Ruiz came home, and she lit the fire. Mr. Ruiz was asleep in his chair.",
            [["Dana Ruiz", "she"], ["Mr. Ruiz", "his"]],
        ),
        (
            "Carlos Ruiz opened the shop. He swept the floor. Later Mr. Ruiz counted his money.",
            [["Carlos Ruiz", "He", "Mr. Ruiz", "his"]],
        ),
    ],
)
def test_a_titled_surname_joins_a_full_name_only_if_their_pronouns_agree(text, wanted):
    entities = antecede.resolve(text).entities
    assert [[mention.text for mention in entity.mentions] for entity in entities] == wanted

import gzip
import json
from collections import Counter

import pytest
from schema_support import TWINS, winogrande, wsc

from antecede import AntecedeError
from antecede.formats.schemas import read_questions, schema_files, twins

WSC = wsc(
    ("Zoë paid\nIda because", " had lost.", "A"),
    ("Zoë paid Ida because", " had won.", "B"),
    ("Who is taller than Zoë? Ida says that it is", ".", "B"),
)


@pytest.fixture
def read(tmp_path):
    def read(content, name="schemas"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        assert schema_files(path) == [path]
        return read_questions(path)

    return read


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig", "utf-16"])
def test_wsc(read, encoding):
    first, second, third = questions = read(WSC.replace("\n", "\r\n").encode(encoding))
    assert first.text == "Zoë paid Ida because she had lost."
    assert third.text.endswith("it is she.")
    assert {q.text[slice(*q.pronoun)] for q in questions} == {"she"}
    assert (first.options, first.answer, second.answer) == (("Zoë", "Ida"), 0, 1)
    assert twins(questions) == [[0, 1], [2]]


def test_winogrande_however_it_is_saved(read):
    questions = read(winogrande())
    assert [(q.text[slice(*q.pronoun)], q.answer) for q in questions] == [
        ("_", n) for n in (1, 0, 1)
    ]
    records = list(map(json.loads, winogrande().splitlines()))
    assert read(json.dumps(records, indent=1).encode("utf-16")) == questions
    assert read(gzip.compress(winogrande().encode()), "a.jsonl.gz") == questions


def test_twins_go_by_id_or_else_by_likeness(read):
    assert twins(read(winogrande(ids=("a-1", "b-1", "a-2")))) == [[0, 2], [1]]
    assert twins(read(winogrande(ids=()))) == [[0, 1], [2]]
    assert twins(read(winogrande(ids=("q-1", "q-2", "q-3")))) == [[0, 1], [2]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (winogrande([TWINS[0], ("So _ won.", "a", "b", "")]), "line 2: \"answer\" is ''"),
        (winogrande([("So _ won.", "a", "b", 0)]), '"answer" is 0'),
        (winogrande([("So he won.", "a", "b", "1")]), "0 blanks"),
        (winogrande([("So _ won.", "a", " ", "1")]), '"option2"'),
        (winogrande() + "{", "line 4: This is not valid JSON"),
        (WSC[:-20], "not valid XML"),
        (wsc(("So", "won.", "C")), "Schema 1: .* Give A or B"),
    ],
)
def test_faults_are_placed(read, content, message):
    with pytest.raises(AntecedeError, match=message):
        read(content)


def test_other_data_holds_no_schemas(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "I left.", "option1": "stay"}\n')
    (tmp_path / "b.pdf").write_text("%PDF-")
    assert schema_files(tmp_path) == schema_files(tmp_path / "absent") == []


def test_the_published_sets(data):
    (file,) = schema_files(data / "wsc")
    assert Counter(map(len, twins(read_questions(file)))) == {2: 135, 3: 1}
    dev = read_questions(data / "winogrande/dev.jsonl")
    assert Counter(map(len, twins(dev))) == {2: 284, 1: 699}

import gzip
import io
import os
import shutil
import sys
import tracemalloc
from pathlib import Path

import pytest

import antecede
from antecede import AntecedeError, AntecedeWarning, Document, Result
from antecede.formats.files import BadRecord, documents

SAMPLES = sorted((Path(__file__).parent / "samples").iterdir())
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank-lines": lambda text: ("\n \n" + text.replace("\n\n", "\n\n\n") + "\n\n").encode(),
    "no-final-newline": lambda text: text.rstrip("\n").encode(),
}


def content(results):
    return [(r.text, r.document.sentences, r.document.speakers, r.entities) for r in results]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_files_as_people_save_them(read_as, sample, saved):
    data = SAVED[saved](sample.read_text("utf-8"))
    expected = content(antecede.read(sample))
    assert content(read_as(sample.name.upper(), data)) == expected
    assert content(read_as("a.response", data)) == expected
    assert content(read_as(f"{sample.name}.GZ", gzip.compress(data))) == expected


@pytest.mark.parametrize("name", ["news.conll", "story.conllu"])
def test_spaces_for_tabs(samples, read_as, name):
    spaced = (samples / name).read_text("utf-8").replace("\t", "  ")
    assert read_as(name, spaced) == antecede.read(samples / name)


@pytest.mark.parametrize("text", ["£5", "Zoë’s — “ok”", "a\r\nb\rc", "", "!@#$%^&*(é)" * 9])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_untouched(read_as, tmp_path, text, encoding):
    assert read_as("a.txt", text.encode(encoding)) == [
        Result(Document(text, id=str(tmp_path / "a.txt")))
    ]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", b"%PDF-1.7\n", "a PDF file"),
        ("a.docx", b"PK\x03\x04...", "a Word file"),
        ("a.conll", b"\x89PNG\0\0", "not text"),
        ("a.jsonl.gz", gzip.compress(b'{"text": "a"}\n' * 9, mtime=0)[:-9], "gzip data is broken"),
        ("a.key", b"Dear Omar,", "known format"),
    ],
)
def test_files_that_are_no_data(read_as, name, data, message):
    with pytest.raises(AntecedeError, match=f"{name}: .*{message}"):
        read_as(name, data)


@pytest.mark.parametrize("path", ["absent.conll", "", None, "a\0b", "n" * 5000])
def test_bad_paths(path):
    with pytest.raises(AntecedeError):
        antecede.read(path)


@pytest.mark.parametrize("name", ["a.conll", "a.conllu", "a.jsonl", "a.json", "a.response"])
def test_an_empty_file_has_no_documents(read_as, name):
    assert read_as(name, "\n") == []


def test_a_folder_of_gold_files(samples, tmp_path):
    (tmp_path / "b").mkdir()
    shutil.copy(samples / "story.conllu", tmp_path / "b")
    shutil.copy(samples / "trees.ptb", tmp_path / "a.ptb")
    for name in ("README.md", "LICENSE", "notes.txt", ".hidden.conll"):
        (tmp_path / name).write_text("Some words")
    assert [result.id for result in antecede.read(tmp_path)] == ["a", "story"]
    (tmp_path / "paper.pdf").write_text("%PDF-1.4")
    with pytest.warns(AntecedeWarning, match=r"paper\.pdf"):
        assert len(antecede.read(tmp_path)) == 2


def test_bad_records_and_files_do_not_stop_the_rest(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(b'oops\n{"id": 4}\n\x81\n{"text": "\xc3\xa9"}\n')
    (tmp_path / "b.pdf").write_text("%PDF-1.4")
    (tmp_path / "c.txt").write_text("Hello")
    *bad, good, pdf, text = documents(tmp_path)
    assert [(record.line, record.id) for record in bad] == [(1, None), (2, 4), (3, None)]
    assert isinstance(pdf, BadRecord)
    assert (good.text, text.text) == ("é", "Hello")


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ('\n{"text": "a"}\n{"text": "b"}', ["a", "b"]),
        ('[\n{"text": "a"}]', ["a"]),
        *((prose, [prose]) for prose in ("", "[1] Hi\r\n", "{curly} (1)", "See (1)\nand (2)")),
    ],
)
def test_standard_input(monkeypatch, given, expected):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
    assert [document.text for document in documents("-")] == expected


def test_json_lines_stream(tmp_path):
    path = tmp_path / "a.jsonl.gz"
    path.write_bytes(gzip.compress(b'{"text": "%s"}\n' % (b"word " * 4000) * 500))
    tracemalloc.start()
    try:
        assert sum(1 for _ in documents(path)) == 500
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text("old")
    with pytest.raises(AntecedeError, match="Only results"):
        antecede.write([Result(Document("a")), "b"], path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and /dev")
def test_links_modes_and_standard_output(tmp_path, capfd):
    result = Result(Document("a"))
    real, link = tmp_path / "real", tmp_path / "link.jsonl.gz"
    real.touch(0o600)
    link.symlink_to(real)
    antecede.write(result, link)
    assert link.is_symlink() and real.stat().st_mode & 0o777 == 0o600
    assert antecede.read(link) == [result]
    antecede.write(result, "/dev/stdout", "text")
    assert capfd.readouterr().out == "a"


@pytest.mark.parametrize(
    ("name", "format", "message"),
    [
        ("a.xyz", None, "does not say"),
        ("a.ptb", None, "only be read"),
        ("a", "xml", "no format"),
        ("absent/a.json", None, "cannot be written"),
        (".", "json", "cannot be written"),
    ],
)
def test_bad_targets(tmp_path, name, format, message):
    with pytest.raises(AntecedeError, match=message):
        antecede.write([], tmp_path / name, format)

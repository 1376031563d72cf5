from pathlib import Path

import pytest

import antecede


@pytest.fixture
def samples():
    return Path(__file__).parent / "samples"


@pytest.fixture
def read_as(tmp_path):
    """Reads a string or bytes from a file of the given name."""

    def read(name, content, format=None):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return antecede.read(path, format)

    return read


@pytest.fixture
def texts():
    return lambda result: [[m.text for m in entity.mentions] for entity in result.entities]


@pytest.fixture
def udapi_entities():
    """The words of each mention of each entity, as Udapi reads them."""

    def read(text):
        import udapi

        document = udapi.Document()
        document.from_conllu_string(text)
        return sorted(
            sorted(" ".join(word.form for word in mention.words) for mention in entity.mentions)
            for entity in document.coref_entities
        )

    return read

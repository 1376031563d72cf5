import json
from importlib.util import find_spec

import corpus_support
import pytest
from corpus_support import OMAR, lines, numbered
from local_ray import killing_an_actor, local_ray

import antecede

pytestmark = pytest.mark.skipif(not find_spec("ray"), reason="the ray extra is not installed")
run = corpus_support.run


@pytest.fixture(scope="module")
def ray():
    with local_ray() as ray:
        yield ray


@pytest.fixture
def resolve(ray):
    from antecede.integrations.ray import resolve

    return resolve


def records_in(files):
    return [json.loads(line) for file in files for line in file.read_text().splitlines()]


def test_a_killed_actor_loses_and_doubles_nothing(ray, resolve, run, tmp_path):
    (tmp_path / "in").mkdir()
    without_entities = lines(*({"id": n, "sentences": [["Yes"]]} for n in range(64)))
    (tmp_path / "in/0.jsonl").write_text(without_entities)
    for part in (1, 2, 3):
        (tmp_path / f"in/{part}.jsonl").write_text(numbered(64, start=64 * part))
    dataset = resolve(ray.data.read_json(str(tmp_path / "in")), actors=1, rewrite=True)
    with killing_an_actor(tmp_path / "out"):
        dataset.write_json(str(tmp_path / "out"))
    run("resolve", "in", "--rewrite", "-o", "plain.jsonl")
    written = sorted(records_in(tmp_path.glob("out/*")), key=lambda record: record["id"])
    assert written == records_in([tmp_path / "plain.jsonl"])


def test_parquet_with_other_columns_and_a_bad_row(ray, resolve, run, tmp_path):
    import pyarrow as pa
    from pyarrow import parquet

    rows = [{"id": "a", "text": OMAR, "meta": {"page": 1}, "year": 1999}, {"id": "b"}]
    parquet.write_table(pa.Table.from_pylist(rows), tmp_path / "in.parquet")
    dataset = resolve(ray.data.read_parquet(str(tmp_path / "in.parquet")), keep_going=True)
    dataset.write_parquet(str(tmp_path / "out"))
    run("resolve", "-o", "plain.jsonl", input=lines(rows[0]))
    good, bad = parquet.read_table(tmp_path / "out").sort_by("id").to_pylist()
    assert good == records_in([tmp_path / "plain.jsonl"])[0] | {"error": None}
    assert (bad["id"], bad["entities"], 'needs "text"' in bad["error"]) == ("b", None, True)


@pytest.mark.parametrize(
    ("row", "message"), [({"id": "b", "text": None}, "id 'b'"), ({"body": OMAR}, "needs a column")]
)
def test_a_bad_row_is_named(ray, row, message):
    import pyarrow as pa

    from antecede.integrations.ray import _Antecede

    with pytest.raises(antecede.AntecedeError, match=message):
        _Antecede(None, rewrite=False, keep_going=False)(pa.Table.from_pylist([row]))


@pytest.mark.parametrize(
    ("options", "message"),
    [({"device": "cuda"}, "no GPU"), ({"actors": 0}, "actors"), ({"threshold": 2}, "threshold")],
)
def test_wrong_options_are_refused_at_once(ray, resolve, options, message):
    with pytest.raises(antecede.AntecedeError, match=message):
        resolve(ray.data.from_items([{"text": OMAR}]), **options)

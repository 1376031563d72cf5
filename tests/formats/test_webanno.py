import pytest

from antecede import AntecedeError
from antecede.evaluation.relation_gold import read_gold

TABLE = """#FORMAT=WebAnno TSV 3.2

#Text=Al met Bo at his hut
1-1 0-2 Al person[1] coref|bridge 1-5[4_1]|2-1[5_1]
1-2 3-6 met _ _ _
1-3 7-9 Bo person bridge 2-1[5_0]
1-4 10-12 at _ _ _
1-5 13-16 his place[3]|person[4] bridge:entity-meronomy 2-3[6_3]
1-6 17-20 hut place[3] _ _

2-1 21-25 They person[5] _ _
2-2 26-32 mended _ _ _
2-3 33-36 the object[6] _ _
2-4 37-41 roof object[6] _ _
"""


@pytest.fixture
def saved(tmp_path):
    def save(table):
        lines = [line if "#" in line else line.replace(" ", "\t") for line in table.splitlines()]
        (tmp_path / "hut.tsv").write_text("\n".join(lines))
        return tmp_path

    return save


def test_a_bare_bridge_is_a_split_and_a_typed_one_is_bridging(saved):
    (result,) = read_gold(saved(TABLE))
    assert [m.text for m in result.entities[0].mentions] == ["Al", "his"]
    assert [
        (link.relation, *(result.text[slice(*span)] for span in (link.mention, *link.antecedents)))
        for link in result.links
    ] == [("split", "They", "Al", "Bo"), ("bridging", "the roof", "his hut")]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("met _ _ _", "met", "line 5: .* is no row"), ("[6_3]", "[9_3]", "line 8: An edge here")],
)
def test_a_bad_row_is_named(saved, old, new, message):
    with pytest.raises(AntecedeError, match=message):
        read_gold(saved(TABLE.replace(old, new)))


def test_no_training_document_is_in_dev_or_test(data):
    def names(split):
        return {path.stem for path in data.glob(f"gum*/{split}/*")}

    assert names("train") and names("train").isdisjoint(names("dev") | names("test"))

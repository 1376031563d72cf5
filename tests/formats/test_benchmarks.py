import pytest

import antecede
from antecede import AntecedeError, AntecedeWarning
from antecede.files import serialise
from antecede.formats.gap import GapRow
from antecede.formats.winobias import WinoBiasRow


def test_gap(samples, texts):
    one, neither = antecede.read(samples / "gap.tsv")
    assert texts(one) == [["Zoë"], ["Ida", "she"]]
    assert one.document._source == GapRow((22, 25), ((0, 3), (8, 11)), (False, True))
    assert texts(neither) == [["Omar"], ["Karl"], ["him"]]


def test_gap_from_a_spreadsheet(samples, read_as):
    rows = (samples / "gap.tsv").read_text("utf-8").replace("\t22\t", "\t22.0\t").splitlines()
    saved = "\n".join("\t".join(f'"{cell}"' for cell in row.split("\t")[::-1]) for row in rows)
    assert read_as("a.tsv", saved) == antecede.read(samples / "gap.tsv")


def test_winobias(samples, texts):
    result, _ = antecede.read(samples / "pro_sample.txt.dev")
    assert result.text == "The pilot left the café because he had lost his map."
    assert texts(result) == [["The pilot", "he", "his"]]
    assert result.document._source == WinoBiasRow((0, 9), ((32, 34), (44, 47)), True)


def test_trees_fill_the_columns_of_conll(samples):
    (result,) = antecede.read(samples / "trees.ptb")
    assert (result.id, result.text) == ("trees", "Zoë left . ( sic )")
    rows = [line.split("\t")[3:6] for line in "".join(serialise(result, "conll")).splitlines()]
    assert rows[1:4] == [
        ["Zoë", "NNP", "(ROOT(S(NP-SBJ*)"],
        ["left", "VBD", "(VP*)"],
        [".", ".", "*))"],
    ]
    with pytest.warns(AntecedeWarning, match="parse trees"):
        list(serialise(result, "conllu"))


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("gap.tsv", "\t22\t", "\t21\t", "line 2: 'she' is not at offset"),
        ("gap.tsv", "TRUE", "maybe", "line 2: B-coref"),
        ("gap.tsv", "\thim\t18", "", "line 3: The row has 9 columns"),
        ("pro_sample.txt.dev", "[she]", "[she", "line 2: A WinoBias line"),
        ("trees.ptb", "(. .)))", "(. .))", "line 1: .* never closed"),
        ("trees.ptb", "(. .)))", "(. .))))", "line 5: .* not open"),
    ],
)
def test_faults(samples, read_as, name, old, new, message):
    with pytest.raises(AntecedeError, match=message):
        read_as(name, (samples / name).read_text("utf-8").replace(old, new))

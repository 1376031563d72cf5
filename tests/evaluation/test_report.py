from scoring_support import annotated

from antecede.evaluation.alignment import align
from antecede.evaluation.mistakes import Mistakes, find_mistakes
from antecede.evaluation.report.markup import marked


def test_the_four_kinds_of_mistake():
    key = annotated("[1 a] [1 b] [2 c] [2 d] e")
    response = annotated("[1 a] [2 b] [2 c] d [2 e]")
    a, b, c, d, e = key.document.tokens
    assert find_mistakes(align(key, response, "", "exact", singletons=True)) == Mistakes(
        missed=[d], extra=[e], split=[[[a], [b]]], merged=[[[b], [c]]]
    )


def test_crossing_marks_give_flat_markup():
    assert marked("a<c", [((0, 2), "x"), ((1, 3), "y"), ((1, 1), "z")]) == (
        '<b class="x">[</b><mark class="x">a</mark><b class="y">[</b><mark class="x y">&lt;</mark>'
        '<b class="x">]</b><mark class="y">c</mark><b class="y">]</b>'
    )

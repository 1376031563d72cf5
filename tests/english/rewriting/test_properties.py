from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from antecede import Document, Entity, Mention, Result
from antecede.core.document import Syntax
from antecede.english.segment import segment

WORDS = (
    "he She her his it Its they They them their I you my we she's they're it’d 'em IT Ann James "
    "Inc. The the a A some two dog dogs and of all own who are do n't have sing left 's ' \" , . ? "
    "( ) - / 🎉 é"
)
TAGS = ["NN", "NNS", "NNP", "PRP", "PRP$", "DT", "VBP", "VBN", "VB", "RB", "CC", "POS", "_"]
NAMES = st.sampled_from(["Bo", "the cats", "A.", ".", "his dog", "ß"])

pieces = st.tuples(
    st.sampled_from(WORDS.split()) | st.text(max_size=2),
    st.sampled_from([" ", " ", " ", " ", "", "\r\n", "\xa0"]),
)
options = st.fixed_dictionaries(
    {
        "threshold": st.sampled_from([0, 0.5]),
        "first_and_second_person": st.booleans(),
        "descriptions": st.booleans(),
        "skip_named": st.booleans(),
        "names": st.dictionaries(st.sampled_from(["he", "Ann", "they"]), NAMES),
    }
)


@st.composite
def results(draw):
    """Any mentions in any entities, with no syntax or a senseless one."""
    chance = draw(st.randoms(use_true_random=True))
    text = "".join(word + gap for word, gap in draw(st.lists(pieces, min_size=8, max_size=40)))
    document = segment(Document(text))
    tokens = document.tokens
    groups = [[] for _ in range(4)]
    for first, (start, _) in enumerate(tokens):
        for length in (1, chance.randint(2, 12)):
            if first + length <= len(tokens) and chance.random() < 1 / length:
                end = tokens[first + length - 1][1] - (chance.random() < 0.05)
                mention = Mention(start, end, text[start:end], None, chance.random())
                chance.choice(groups).append(mention)
    if chance.random() < 0.5:
        relations = chance.choices(["nsubj", "obj", "conj", "expl", "appos"], k=len(tokens))
        governors = [chance.randrange(-1, len(tokens)) for _ in tokens]
        syntax = Syntax(chance.choices(TAGS, k=len(tokens)), relations, governors)
        document = replace(document, _syntax=syntax)
    elif chance.random() < 0.5:
        document = Document(text)
    entities = [
        Entity(tuple(group), chance.choice([None, "Bo", chance.choice(group).text]))
        for group in groups
        if group
    ]
    return Result(document, tuple(entities))


def undo(rewritten, edits):
    for edit in reversed(edits):
        assert rewritten[edit.new_start : edit.new_end] == edit.new != edit.old
        rewritten = rewritten[: edit.new_start] + edit.old + rewritten[edit.new_end :]
    return rewritten


@settings(max_examples=400)
@given(results(), options)
def test_undoing_the_edits_gives_back_the_input(result, chosen):
    edits = result.edits(**chosen)
    assert undo(result.rewrite(**chosen), edits) == result.text
    assert all(result.text[edit.start : edit.end] == edit.old for edit in edits)


@given(results(), options, st.integers(0, 200), st.integers(0, 200))
def test_undoing_a_chunks_edits_gives_back_the_chunk(result, chosen, start, length):
    start = min(start, len(result.text))
    chosen = {**chosen, "span": (start, start + length)}
    assert undo(result.rewrite(**chosen), result.edits(**chosen)) == result.text[start:][:length]


@given(results(), options, st.integers(0, 200))
def test_chunks_add_up_to_the_whole_unless_an_edit_is_cut(result, chosen, cut):
    cut = min(cut, len(result.text))
    cut = next((e.start for e in result.edits(**chosen) if e.start < cut < e.end), cut)
    chunks = [result.rewrite(**chosen, span=span) for span in ((0, cut), (cut, len(result.text)))]
    assert "".join(chunks) == result.rewrite(**chosen)

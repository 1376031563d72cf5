import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede.encoding.blanks import make_blank, open_subwords
from antecede.models import cache
from antecede.models.checkpoints import read_tokenizer
from antecede.models.manifest import EncoderSpec


@pytest.fixture(scope="module")
def tokenizer_file():
    return cache.make_ready(EncoderSpec()) / cache.TOKENIZER


@pytest.fixture(scope="module")
def ask(tokenizer_file):
    """What the model reads, and the words that stand for each option."""
    subwords, tokenizer = open_subwords(tokenizer_file), read_tokenizer(tokenizer_file)

    def ask(marked, *options, size=256):
        start, end = marked.index("["), marked.index("]") - 1
        blank = make_blank(re.sub(r"[][]", "", marked), (start, end), options, subwords, size)
        frames = []
        for frame in blank.frames:
            assert len(frame.ids) <= size
            assert frame.ids.tolist().count(frame.ids[frame.mask]) == 1
            left, right = frame.ids[1 : frame.mask], frame.ids[frame.mask + 1 : -1]
            frames.append(f"{tokenizer.decode(left)} _{tokenizer.decode(right)}".strip())
        return frames, [{tokenizer.decode([key]).strip() for key in each} for each in blank.keys]

    return ask


@pytest.mark.parametrize(
    ("marked", "options", "frames"),
    [
        ("so [it] fell", ("The cup", "the shelf"), ["so the _ fell"]),
        ("Oh. [It] fell", ("the cup", "the shelf"), ["Oh. The _ fell"]),
        ("so the [_] fell", ("the cup", "the shelf"), ["so the _ fell"]),
        ("so [he] left", ("Bo", "the cook"), ["so _ left", "so the _ left"]),
        ("so [he] left", ("Bo", "Bo's uncle"), ["so _ left", "so Bo's _ left"]),
        ("so [it] won", ("the red car", "the blue car"), ["so the _ car won"]),
        ("so [it] won", ("Bo’s dog", "Ana's dog"), ["so _'s dog won"]),
        ("in [his] car", ("Bo's", "Karl"), ["in _'s car"]),
        ("in [their] car", ("the boys", "the girls"), ["in the _' car"]),
        ("in [their] car", ("the men", "the women"), ["in the _'s car"]),
        ("saw [her] car", ("Ana", "Ida"), ["saw _'s car"]),
        ("saw [her] in May", ("Ana", "Ida"), ["saw _ in May"]),
        ("saw [her].", ("Ana", "Ida"), ["saw _."]),
        ("“so\r\n [it]’s\tbig <mask>", ("tea", "rum"), ["\"so _'s big <mask>"]),
    ],
)
def test_options_fit_the_pronouns_place(ask, marked, options, frames):
    assert ask(marked, *options)[0] == frames


def test_an_option_is_the_words_that_set_it_apart(ask):
    assert ask("so [it] fell", "the old cup of tea", "a tea pot")[1] == [{"old", "cup"}, {"pot"}]
    assert ask("a cup, a pot; the [_] fell", "Cup", "POT")[1] == [{"cup"}, {"pot"}]
    assert ask("so [he] left", "his son", "her son")[1] == [{"his"}, {"her"}]
    assert ask("[It] fell", "snow", "rain")[1] == [{"snow", "Snow"}, {"rain", "Rain"}]


def test_a_long_text_is_cut_around_the_pronoun(ask):
    (frame,), _ = ask("one " * 9000 + "[it]" + " two" * 9000, "tea", "rum", size=43)
    assert frame == "one " * 30 + "_" + " two" * 10


@given(st.text(), st.lists(st.text().filter(str.strip), min_size=2, max_size=3))
def test_any_option_has_subwords(ask, text, options):
    text = re.sub(r"[][]", "", text)
    frames, keys = ask(f"{text}[their]{text}", *options, size=20)
    assert frames
    assert all(keys)

import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ivan lost his hat.", "Ivan lost Ivan's hat."),
        ("Maria called. She's running late.", "Maria called. Maria is running late."),
        ("The farmers sold their land.", "The farmers sold the farmers' land."),
        ("It is raining.", "It is raining."),
        ("", ""),
    ],
)
def test_plain_sentences(resolver, text, expected):
    assert resolver.resolve(text).rewrite() == expected

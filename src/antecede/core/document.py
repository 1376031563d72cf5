"""A text, with its tokens, sentences and speakers where they are known."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from operator import itemgetter
from typing import Any

from antecede.core.bracketed import BracketError, TreeReader
from antecede.core.errors import AntecedeError
from antecede.core.tree import Tree

Span = tuple[int, int]
"""A start and an exclusive end."""


@dataclass(frozen=True)
class Syntax:
    """For each token: its Penn tag, its Universal Dependencies relation, and the index of the
    token that governs it (-1 for a root)."""

    tags: Sequence[str]
    relations: Sequence[str]
    governors: Sequence[int]


@dataclass(frozen=True)
class Document:
    """The input to a resolver. Without `tokens`, the resolver finds tokens and sentences itself.

    `tokens` are character spans, `sentences` are spans of token indices, and `speakers` is empty
    or has a name or None for each sentence.
    """

    text: str
    _: KW_ONLY
    id: str | int | None = None
    genre: str | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)
    tokens: tuple[Span, ...] = field(default=(), repr=False)
    sentences: tuple[Span, ...] = field(default=(), repr=False)
    speakers: tuple[str | None, ...] = field(default=(), repr=False)
    # From a treebank in gold data, from the model in a result. A resolver never reads a gold one.
    _syntax: Syntax | None = field(default=None, repr=False, compare=False)
    # Trees that cover the tokens in order: the user's, or in a result the parser's.
    _trees: tuple[Tree, ...] = field(default=(), repr=False, compare=False)
    # Whatever a reader kept so that its format's writer can hand it back.
    _source: object = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise AntecedeError(f"A text must be a str, not {type(self.text).__name__}.")
        position = 0
        for number, (start, end) in enumerate(self.tokens):
            if not position <= start < end <= len(self.text):
                raise AntecedeError(
                    f"Token {number} at {start}-{end} is empty, out of order or outside the text."
                )
            position = end
        edges = [0, *(end for _, end in self.sentences)]
        if edges[-1] != len(self.tokens) or any(
            not edge == start < end
            for edge, (start, end) in zip(edges, self.sentences, strict=False)
        ):
            raise AntecedeError("The sentences must cover the tokens, in order and without gaps.")
        if self.speakers:
            _check_speakers(self.speakers, len(self.sentences))

    @classmethod
    def from_tokens(
        cls,
        sentences: Sequence[Sequence[str]],
        speakers: Sequence[str | None] | None = None,
        *,
        id: str | int | None = None,
        genre: str | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> Document:
        """The document whose text is all the tokens, joined by single spaces."""
        if not _is_list(sentences) or not all(map(_is_list, sentences)):
            raise AntecedeError(
                'The sentences must be a list of lists of tokens, such as [["I", "left", "."]].'
            )
        if speakers is not None:
            _check_speakers(speakers, len(sentences))
        tokens: list[Span] = []
        bounds: list[Span] = []
        position = 0
        for number, sentence in enumerate(sentences, 1):
            for word in sentence:
                if not isinstance(word, str) or not word:
                    raise AntecedeError(
                        f"Sentence {number} holds {word!r}. Each token must be a non-empty string."
                    )
                tokens.append((position, position + len(word)))
                position += len(word) + 1
            if sentence:
                bounds.append((len(tokens) - len(sentence), len(tokens)))
        return cls(
            " ".join(word for sentence in sentences for word in sentence),
            id=id,
            genre=genre,
            meta=meta or {},
            tokens=tuple(tokens),
            sentences=tuple(bounds),
            speakers=tuple(
                name for name, sentence in zip(speakers or (), sentences, strict=False) if sentence
            ),
        )

    @classmethod
    def from_trees(
        cls,
        trees: Sequence[str],
        speakers: Sequence[str | None] | None = None,
        *,
        id: str | int | None = None,
        genre: str | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> Document:
        """As `from_tokens`, from a bracketed Penn Treebank tree for each sentence.

        The methods that need syntax use these trees and their tags in place of the parser's.
        """
        if not _is_list(trees) or not all(isinstance(tree, str) for tree in trees):
            raise AntecedeError(
                'The trees must be a list of strings, such as ["(S (NP (PRP I)) (VP (VBD left)))"].'
            )
        reader = TreeReader()
        for number, tree in enumerate(trees, 1):
            try:
                reader.read(tree)
            except BracketError as error:
                raise AntecedeError(f"Tree {number}, character {error.position}: {error}") from None
            if (count := len(reader.sentences) - number + 1) != 1:
                raise AntecedeError(f"String {number} holds {count} trees. Give one in each.")
        document = cls.from_tokens(reader.sentences, speakers, id=id, genre=genre, meta=meta)
        return replace(document, _trees=tuple(reader.trees))

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The text of each token."""
        return tuple(self.text[start:end] for start, end in self.tokens)

    def _token_span(self, start: int, end: int) -> Span:
        """The tokens that overlap the characters from `start` to `end`."""
        return (
            bisect_right(self.tokens, start, key=itemgetter(1)),
            bisect_left(self.tokens, end, key=itemgetter(0)),
        )

    def _char_span(self, first: int, stop: int) -> Span:
        """The characters of the tokens from `first` to `stop`."""
        return self.tokens[first][0], self.tokens[stop - 1][1]


def _is_list(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def _check_speakers(speakers: Sequence[str | None], sentences: int) -> None:
    if not _is_list(speakers) or not all(isinstance(name, str | None) for name in speakers):
        raise AntecedeError("The speakers must be a list with a name, or none, for each sentence.")
    if len(speakers) != sentences:
        raise AntecedeError(
            f"There are {len(speakers)} speakers for {sentences} sentences. "
            "Give a name, or none, for each sentence."
        )

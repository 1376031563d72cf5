"""What the syntax pipeline hands to the classic methods."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from antecede.core.document import Span, Syntax
from antecede.core.result import Kind
from antecede.core.tree import Tree
from antecede.encoding.text import Text
from antecede.english.roles import Role as Role


@dataclass(frozen=True, slots=True)
class Found:
    """A candidate mention. `head`, `first` and `stop` count tokens, and `span` characters.

    `node` is its phrase or leaf, or else the smallest phrase that holds it, in the tree numbered
    `tree`. `type` is one of GUM's entity types. `probability` is the learned filter's, that it
    refers, and `coreferring` is the chance that its entity has another mention.
    """

    head: int
    first: int
    stop: int
    span: Span
    kind: Kind
    type: str | None
    role: Role
    tree: int
    node: Tree
    probability: float
    coreferring: float = 1.0


@dataclass(frozen=True)
class Analysis:
    """`text.document._trees` has the trees. `mentions` are in the order of their heads, the
    shorter first. `vectors` has the encoder's top layer at each one's head, if it was asked for.
    `given` says that the caller chose these mentions."""

    text: Text
    syntax: Syntax
    mentions: list[Found]
    given: bool
    vectors: NDArray[np.float16] | None = None

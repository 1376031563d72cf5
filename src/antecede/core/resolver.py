"""What every method offers, and the checks on its arguments."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from antecede.core.calibration import Calibration
from antecede.core.document import Document, Span
from antecede.core.errors import AntecedeError
from antecede.core.known import KnownEntity, check_known
from antecede.core.result import Mention, Result
from antecede.core.stream import Stream

Scheme = Literal["ontonotes", "gum", "litbank"]
SCHEMES: tuple[Scheme, ...] = get_args(Scheme)
Singletons = Literal["keep", "drop"] | bool
OnProgress = Callable[[int, int], None]
"""Called with the characters done and the characters in all, of the document in hand."""

MAX_CHARACTERS = 10_000_000


def keeps_singletons(singletons: Singletons) -> bool:
    if singletons not in ("keep", "drop", True, False):
        raise AntecedeError(f"singletons must be 'keep' or 'drop', not {singletons!r}.")
    return singletons in ("keep", True)


@dataclass(frozen=True)
class Options:
    singletons: bool = False
    scheme: Scheme = "ontonotes"
    threshold: float = 0.0
    known: tuple[KnownEntity, ...] = ()
    progress: OnProgress | None = None
    relations: bool = False
    calibration: Calibration = field(default_factory=dict)
    # Where a resolver may keep work from one run for the next, on a text that only grows.
    memo: dict[bytes, Any] | None = None

    def __post_init__(self) -> None:
        if self.scheme not in SCHEMES:
            raise AntecedeError(f"There is no scheme {self.scheme!r}. Use {', '.join(SCHEMES)}.")
        if not isinstance(self.threshold, int | float) or not 0 <= self.threshold <= 1:
            raise AntecedeError(f"The threshold must be from 0 to 1, not {self.threshold!r}.")


@dataclass(frozen=True)
class Job:
    """A document to resolve and, if the caller gave them, the only spans to cluster."""

    document: Document
    mentions: tuple[Span, ...] | None = None

    @classmethod
    def checked(cls, text: str | Document, mentions: Iterable[Span] | None = None) -> Job:
        document = text if isinstance(text, Document) else Document(text)
        if len(document.text) > MAX_CHARACTERS:
            raise AntecedeError(
                f"The text has {len(document.text):,} characters, and the limit is "
                f"{MAX_CHARACTERS:,}. Split it into parts."
            )
        if mentions is None:
            return cls(document)
        try:
            spans = {(operator.index(start), operator.index(end)) for start, end in mentions}
        except (TypeError, ValueError):
            raise AntecedeError("Give mentions as (start, end) pairs of whole numbers.") from None
        for start, end in spans:
            if not 0 <= start < end <= len(document.text) or document.text[start:end].isspace():
                raise AntecedeError(
                    f"The mention ({start}, {end}) is blank or outside the text, which has "
                    f"{len(document.text)} characters."
                )
        return cls(document, tuple(sorted(spans)))


class Resolver(ABC):
    """Finds the entities in texts. It can be pickled, and shared between threads."""

    name: str

    def resolve(
        self,
        text: str | Document,
        *,
        mentions: Iterable[Span] | None = None,
        singletons: Singletons = "drop",
        scheme: Scheme = "ontonotes",
        threshold: float = 0.0,
        known: Iterable[KnownEntity] = (),
        progress: OnProgress | None = None,
        relations: bool = False,
    ) -> Result:
        """The entities of one text.

        `mentions` are the only character spans to cluster. `singletons="keep"` adds the entities
        that are mentioned once. `threshold` drops links of lower confidence. `known` entities
        hold their aliases and keep to their pronouns. `relations` fills in the result's `links`
        and `non_referring`.
        """
        options = Options(
            keeps_singletons(singletons), scheme, threshold, check_known(known), progress, relations
        )
        (result,) = self._run([Job.checked(text, mentions)], options)
        return result

    def pipe(
        self,
        texts: Iterable[str | Document],
        *,
        singletons: Singletons = "drop",
        scheme: Scheme = "ontonotes",
        threshold: float = 0.0,
        known: Iterable[KnownEntity] = (),
        progress: OnProgress | None = None,
        relations: bool = False,
    ) -> Iterator[Result]:
        """The result of each text, lazily and in order. The options are those of `resolve`.

        If a text is refused, or `texts` raises, every earlier result is yielded first.
        """
        if isinstance(texts, str | bytes | Mapping) or not isinstance(texts, Iterable):
            raise AntecedeError("pipe takes a list of texts. For one text, call resolve.")
        options = Options(
            keeps_singletons(singletons), scheme, threshold, check_known(known), progress, relations
        )
        return self._run(map(Job.checked, texts), options)

    def stream(
        self,
        *,
        singletons: Singletons = "drop",
        scheme: Scheme = "ontonotes",
        threshold: float = 0.0,
        known: Iterable[KnownEntity] = (),
    ) -> Stream:
        """An empty conversation, to which turns can be added one at a time."""
        options = Options(
            keeps_singletons(singletons), scheme, threshold, check_known(known), memo={}
        )
        return Stream(self._segment, lambda text: next(self._run([Job.checked(text)], options)))

    def mentions(self, text: str | Document, *, scheme: Scheme = "ontonotes") -> list[Mention]:
        """The mentions alone, in text order, whether or not they are linked."""
        result = self.resolve(text, singletons="keep", scheme=scheme)
        found = (mention for entity in result.entities for mention in entity.mentions)
        return sorted(found, key=lambda mention: (mention.start, -mention.end))

    def _segment(self, document: Document) -> Document:
        """The document with the tokens and sentences that this resolver would find."""
        return self.resolve(document).document

    @abstractmethod
    def _run(self, jobs: Iterable[Job], options: Options) -> Generator[Result]:
        """One result for each job, in order."""

"""What the page sends with each question."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from pydantic import BaseModel, Field

from antecede.core.document import Span
from antecede.core.errors import AntecedeError
from antecede.core.resolver import Scheme
from antecede.core.result import Result
from antecede.formats.jsonl.reader import from_record
from antecede.server.schemas import Settings

MOST_CHARACTERS = 100_000


class Choice(Settings):
    """A model, and those of the page's controls that it has."""

    name: str
    scheme: Scheme = "ontonotes"
    relations: bool = False


class Correction(BaseModel):
    """Links a mention to another, or to none. With `followers`, what hangs on it goes along."""

    mention: Span
    antecedent: Span | None = None
    followers: bool = True


class Inquiry(BaseModel):
    record: dict[str, Any]
    models: list[Choice] = Field(min_length=1, max_length=2)
    singletons: bool = False
    corrections: list[Correction] = []
    chosen: Span | None = None
    format: str = "jsonl"

    @cached_property
    def gold(self) -> Result:
        """The document, with the right answers if it has them."""
        gold = from_record(self.record)
        if len(gold.text) > MOST_CHARACTERS:
            raise AntecedeError(
                f"The text has {len(gold.text):,} characters, and the explorer takes "
                f"{MOST_CHARACTERS:,}. For a longer one: antecede resolve FILE -o page.html"
            )
        return gold

"""The API's messages, as OpenAPI describes them. Only the options are checked by these."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictFloat, model_validator

from antecede.core.document import Span
from antecede.core.explanation import Scale
from antecede.core.resolver import Scheme
from antecede.core.result import Kind
from antecede.core.settings import MethodSettings


class Known(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str
    aliases: list[str] = []
    pronouns: str | None = Field(None, examples=["she/her"])


class Settings(BaseModel):
    w: StrictFloat | None = Field(None, description="similarity: meaning against recency, 0 to 1.")
    tau: StrictFloat | None = Field(None, description="similarity: how fast recency decays.")
    agreement: StrictBool | None = Field(None, description="similarity: rule out what disagrees.")
    pair_threshold: StrictFloat | None = Field(None, description="mention-pair: link above this.")
    mention_filter: StrictBool | None = Field(None, description="Classic methods: filter mentions.")

    def method_settings(self) -> MethodSettings:
        return MethodSettings(**self.model_dump(include=set(Settings.model_fields)))


class ResolveOptions(Settings):
    model: str | None = Field(None, description="A name from /v1/models.")
    singletons: Literal["keep", "drop"] = "drop"
    scheme: Scheme = "ontonotes"
    threshold: StrictFloat = Field(0, ge=0, le=1, description="Drop links of lower confidence.")
    known: list[Known] = []
    rewrite: StrictBool = Field(False, description="Add `rewritten`.")
    relations: StrictBool = Field(False, description="Add `links` and `non_referring`.")
    explain: StrictBool = Field(False, description="Add `explanations`.")

    @model_validator(mode="before")
    @classmethod
    def _lenient(cls, record: dict[str, Any]) -> dict[str, Any]:
        """Null means the default, and `singletons` may be a boolean, as in the library."""
        if isinstance(keeps := record.get("singletons"), bool):
            record = record | {"singletons": "keep" if keeps else "drop"}
        return {key: value for key, value in record.items() if value is not None}


class InputRecord(BaseModel):
    text: str | None = None
    sentences: list[list[str]] | None = None
    speakers: list[str | None] | None = Field(None, description="One for each sentence.")
    id: str | int | None = None
    genre: str | None = None


class ResolveRequest(ResolveOptions, InputRecord):
    """Give `text` or `sentences`. Other keys come back under `meta`."""

    model_config = ConfigDict(
        extra="allow", json_schema_extra={"examples": [{"text": "Omar repaired his bicycle."}]}
    )


class Mention(BaseModel):
    start: int
    end: int
    text: str
    kind: Kind
    confidence: float
    head: Span | None = Field(None, description="For tokenised input.")


class Entity(BaseModel):
    name: str | None
    type: str | None
    mentions: list[Mention]


class Link(BaseModel):
    mention: Span
    antecedents: list[Span]
    relation: str
    confidence: float | None


class Candidate(BaseModel):
    start: int
    end: int
    text: str
    score: float | None
    parts: dict[str, float]
    ruled_out: str | None


class Explanation(BaseModel):
    mention: Span
    chosen: Span | None
    reason: str
    margin: float | None
    no_antecedent: float | None
    scale: Scale
    candidates: list[Candidate]


class Resolution(InputRecord):
    """Offsets count the Unicode code points of `text`, with an exclusive end."""

    text: str
    entities: list[Entity]
    rewritten: str | None = None
    links: list[Link] | None = None
    non_referring: list[Span] | None = None
    explanations: list[Explanation] | None = None
    meta: dict[str, Any] | None = None


class Model(BaseModel):
    name: str
    method: str
    schemes: list[str]
    licence: str


class Models(BaseModel):
    default: str
    models: list[Model]


class Health(BaseModel):
    status: Literal["ok"]


class Refusal(BaseModel):
    error: str = Field(description="The cause and the remedy.")


def request_schema() -> dict[str, Any]:
    """With its one nested schema written in place, since no route declares that."""
    schema = ResolveRequest.model_json_schema()
    schema["properties"]["known"]["items"] = schema.pop("$defs")["Known"]
    return schema

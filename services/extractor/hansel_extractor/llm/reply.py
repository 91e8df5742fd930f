"""What the model must return. The instructions explain the fields, as some servers never show it the schema."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict

from hansel.contracts.base import storable
from hansel.contracts.report import ClaimStatus, DropReason, SnippetKind

Text = Annotated[str, BeforeValidator(lambda value: storable(value) if isinstance(value, str) else value)]


class _Strict(BaseModel):
    # Strict structured output needs every field required and no others allowed. Others that come anyway are ignored.
    model_config = ConfigDict(json_schema_extra={"additionalProperties": False})


class Quote(_Strict):
    id: Text
    step: int
    kind: SnippetKind
    text: Text


class EvidencePage(_Strict):
    page: int
    title: Text
    description: Text
    quotes: list[Quote]


class DroppedPage(_Strict):
    page: int
    reason: DropReason


class ProposedClaim(_Strict):
    answer_words: Text
    statement: Text
    key: bool
    quote_ids: list[Text]
    calculation: Text | None
    explanation: Text
    status: ClaimStatus


class UnmetCondition(_Strict):
    kind: Literal["sort", "filter", "location", "date", "better_candidate", "wrong_item", "incomplete"]
    page: int | None
    quote_ids: list[Text]
    message: Text


class Reply(_Strict):
    """The evidence for an agent's answer."""

    evidence: list[EvidencePage]
    dropped: list[DroppedPage]
    claims: list[ProposedClaim]
    unmet_conditions: list[UnmetCondition]

"""What the model must return. The docstrings are part of the schema, so the model reads them too."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict

from hansel.contracts.base import storable
from hansel.contracts.report import ClaimStatus, DropReason, SnippetKind

Text = Annotated[str, BeforeValidator(lambda value: storable(value) if isinstance(value, str) else value)]


class _Strict(BaseModel):
    # Strict structured output needs every field required and no others allowed. Others that come anyway are ignored.
    model_config = ConfigDict(use_attribute_docstrings=True, json_schema_extra={"additionalProperties": False})


class Quote(_Strict):
    id: Text
    """Unique in the reply, such as q1."""
    step: int
    kind: SnippetKind
    text: Text
    """Copied character for character from the step's text, extracted or title, or from the page's url."""


class EvidencePage(_Strict):
    page: int
    title: Text
    """At most eight words."""
    description: Text
    """One sentence on what the agent did there."""
    quotes: list[Quote]


class DroppedPage(_Strict):
    page: int
    reason: DropReason


class ProposedClaim(_Strict):
    answer_words: Text
    """The part of the answer that makes the claim, copied character for character."""
    statement: Text
    """The claim as a sentence that stands alone."""
    key: bool
    """False for an aside that the task did not ask for."""
    quote_ids: list[Text]
    calculation: Text | None
    """For a derived number, its arithmetic in digits and + - * / ( ), such as 2 * 14.5 + 9."""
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

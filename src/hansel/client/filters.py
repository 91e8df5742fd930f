"""Filters as keyword arguments. `hansel.contracts.queries` says what each means."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, TypedDict
from uuid import UUID

from pydantic import ValidationError

from hansel.contracts.queries import EvidenceFilter, RunFilter
from hansel.contracts.report import FindingKind, SnippetKind, Verdict
from hansel.contracts.resources import ReviewState, RunStatus
from hansel.contracts.snapshot import Drift
from hansel.errors import BadInputError


class _Shared(TypedDict, total=False):
    q: str
    site: str
    verdict: Verdict
    agent: str
    drifted: bool
    since: datetime | str
    until: datetime | str


class RunFilters(_Shared, total=False):
    finding: FindingKind
    flagged: bool
    min_risk: float
    max_risk: float
    status: RunStatus
    version: str
    model: str
    label: list[str]
    review_state: ReviewState
    sampled: bool
    hold: bool
    external_id: str
    upload: UUID | str
    audited_since: datetime | str
    audited_until: datetime | str


class EvidenceFilters(_Shared, total=False):
    url: str
    drift: Drift
    kind: SnippetKind


def as_query(model: type[RunFilter | EvidenceFilter], filters: Mapping[str, object]) -> dict[str, Any]:
    """A misspelt filter is refused, since ignoring it would choose every run."""
    try:
        return model.model_validate(dict(filters), extra="forbid").model_dump(mode="json", exclude_defaults=True)
    except ValidationError as error:
        faults = (f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())
        raise BadInputError(f"Bad filter. {'; '.join(faults)}.") from None

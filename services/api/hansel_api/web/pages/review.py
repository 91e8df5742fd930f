"""The review queue, and the form that decides a run."""

from dataclasses import dataclass
from uuid import UUID

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.datastructures import QueryParams

from hansel.contracts.reviews import NewReview, Review
from hansel.errors import ConflictError
from hansel.store.review_queue import count_waiting, lease_next_run, renew_lease
from hansel.store.reviews import add_review, list_reviews
from hansel_api.dependencies import BackendDep
from hansel_api.web.access import Reviewer
from hansel_api.web.forms import read_form
from hansel_api.web.responses import render, see_other
from hansel_api.web.run_page import load_run_page

router = APIRouter()

_MOST_COUNTED = 1000


@dataclass(frozen=True)
class _Queue:
    waiting: int
    more: bool
    """Whether counting stopped short."""
    previous: Review | None
    renew_seconds: float


@router.get("/review")
async def show_next_run(
    request: Request, backend: BackendDep, visitor: Reviewer, after: UUID | None = None
) -> Response:
    project, settings = visitor.caller.project, backend.settings
    async with backend.write() as tx:
        lease = await lease_next_run(tx, visitor, settings.review_lease, settings.review_sample)
    async with backend.read() as tx:
        waiting = await count_waiting(tx, project, _MOST_COUNTED)
        previous = await list_reviews(tx, project, 1, run_id=after) if after else []
        queue = _Queue(waiting, waiting == _MOST_COUNTED, next(iter(previous), None), settings.review_lease_seconds / 4)
        if lease is None:
            return render(request, "queue_empty.html", queue=queue)
        page = await load_run_page(tx, project, lease.run.id)
    return render(request, "run.html", page=page, queue=queue, in_queue=True)


@router.post("/runs/{run_id}/lease", status_code=204)
async def keep_run(run_id: UUID, backend: BackendDep, visitor: Reviewer) -> None:
    async with backend.write() as tx:
        held = await renew_lease(tx, visitor, backend.settings.review_lease)
    if held is None or held[0] != run_id:
        raise ConflictError("This run is no longer held for you, so someone else may review it. Reload for the next.")


@router.post("/runs/{run_id}/reviews")
async def decide(request: Request, run_id: UUID, backend: BackendDep, visitor: Reviewer) -> Response:
    form = await read_form(request)
    async with backend.write() as tx:
        await add_review(tx, visitor, run_id, _new_review(form))
    return see_other(f"/review?after={run_id}" if "from_queue" in form else f"/runs/{run_id}")


def _new_review(form: QueryParams) -> NewReview:
    texts = {name: form.get(name) or None for name in ("decision", "correct_answer", "correct_verdict", "note")}
    pages = form.getlist("evidence_pages") if "pages_checked" in form else None
    try:
        return NewReview.model_validate({**texts, "evidence_pages": pages}, strict=False)  # A form sends text.
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None

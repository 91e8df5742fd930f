"""People's decisions, the queue that hands out runs, and the decisions as labels."""

from collections.abc import AsyncIterator
from uuid import UUID

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from hansel.contracts.access import Caller
from hansel.contracts.resources import Listing
from hansel.contracts.reviews import Lease, LeaseRequest, NewReview, Review
from hansel.errors import NotFoundError
from hansel.runtime.backend import Backend
from hansel.store.ordering import Position
from hansel.store.review_queue import lease_next_run
from hansel.store.reviews import Person, add_review, label_of, list_reviews
from hansel.store.runs import get_run
from hansel_api.dependencies import BackendDep, Reader, Reviewer
from hansel_api.paging import DEFAULT_LIMIT, NEWEST_FIRST, Cursor, Limit, page_of, read_cursor
from hansel_api.routes.exports import as_download

router = APIRouter(prefix="/v1", tags=["reviews"])

_JSON_LINES = "application/x-ndjson"
_EXPORT_BATCH = 200


@router.post("/runs/{run_id}/reviews", status_code=201)
async def create_review(run_id: UUID, review: NewReview, backend: BackendDep, caller: Reviewer) -> Review:
    """Records a decision. Earlier ones are kept, and the latest stands."""
    async with backend.write() as tx:
        return await add_review(tx, Person.with_key(caller, review.reviewer), run_id, review)


@router.get("/runs/{run_id}/reviews")
async def read_run_reviews(
    run_id: UUID, backend: BackendDep, caller: Reader, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> Listing[Review]:
    """The decisions on one run, newest first."""
    async with backend.read() as tx:
        await get_run(tx, caller.project, run_id)
        found = await list_reviews(tx, caller.project, limit + 1, read_cursor(cursor, NEWEST_FIRST), run_id=run_id)
    return page_of(found, limit, _position)


@router.get("/reviews")
async def read_reviews(
    backend: BackendDep, caller: Reader, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> Listing[Review]:
    """Every decision in the project, newest first."""
    async with backend.read() as tx:
        found = await list_reviews(tx, caller.project, limit + 1, read_cursor(cursor, NEWEST_FIRST))
    return page_of(found, limit, _position)


@router.post("/reviews/next", response_model=Lease, responses={204: {"description": "No run awaits this reviewer."}})
async def lease_run(backend: BackendDep, caller: Reviewer, asked: LeaseRequest | None = None) -> Lease | Response:
    """Holds the next run for one reviewer: the riskiest, or now and then one at random."""
    person = Person.with_key(caller, asked.reviewer if asked else None)
    async with backend.write() as tx:
        lease = await lease_next_run(tx, person, backend.settings.review_lease, backend.settings.review_sample)
    return lease or Response(status_code=204)


@router.get("/reviews/labels", response_class=StreamingResponse, responses={200: {"content": {_JSON_LINES: {}}}})
async def export_labels(backend: BackendDep, caller: Reader) -> StreamingResponse:
    """The standing decision on each reviewed run, with the run, as JSON Lines for `hansel eval`."""
    return StreamingResponse(_label_lines(backend, caller), media_type=_JSON_LINES, headers=as_download("labels.jsonl"))


async def _label_lines(backend: Backend, caller: Caller) -> AsyncIterator[str]:
    """No connection is held while a line is sent, so a slow download cannot starve the pool."""
    after = None
    while True:
        async with backend.read() as tx:
            batch = await list_reviews(tx, caller.project, _EXPORT_BATCH, after, standing=True)
        for review in batch:
            try:
                async with backend.read() as tx:
                    label = await label_of(tx, caller.project, review)
            except NotFoundError:
                continue  # The run was erased during the export.
            yield label.model_dump_json(exclude_none=True) + "\n"
        if len(batch) < _EXPORT_BATCH:
            return
        after = _position(batch[-1])


def _position(review: Review) -> Position:
    return review.created_at, review.id

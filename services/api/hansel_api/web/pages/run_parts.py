"""What a run's page fetches only once it is looked at. Each part reads no more steps than it shows."""

import asyncio
import base64
from contextlib import suppress
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, Query, Request, Response

from hansel.contracts.trajectory import Step
from hansel.errors import NotFoundError
from hansel.store.reports import get_report
from hansel.store.trajectories import get_steps
from hansel_api.dependencies import BackendDep
from hansel_api.routes import replays
from hansel_api.web.access import Reader
from hansel_api.web.responses import render
from hansel_api.web.view.logged import logged_page, screenshot_of, steps_to_show
from hansel_api.web.view.quotes import Quote
from hansel_api.web.view.run import RunView, run_view

router = APIRouter()

_REPORT = "/runs/{run_id}/reports/{report_id}"
_STEPS_AT_ONCE = 50


async def _view(run_id: UUID, report_id: UUID, backend: BackendDep, visitor: Reader) -> RunView:
    async with backend.read() as tx:
        return run_view(await get_report(tx, visitor.caller.project, run_id, report_id))


_View = Annotated[RunView, Depends(_view)]


async def _evidence(
    run_id: UUID, page: int, view: _View, backend: BackendDep, visitor: Reader
) -> tuple[dict[int, Step], list[Quote]]:
    item = view.evidence.get(page)
    if item is None:
        raise NotFoundError(f"Page {page} is not evidence in this report.")
    async with backend.read() as tx:
        steps = await get_steps(tx, visitor.caller.project, run_id, steps_to_show(item.page.steps, item.quotes))
    return steps, item.quotes


_Evidence = Annotated[tuple[dict[int, Step], list[Quote]], Depends(_evidence)]


@router.get(_REPORT + "/pages/{page}/logged")
async def show_logged_page(request: Request, evidence: _Evidence) -> Response:
    def draw() -> Response:
        return render(request, "run/logged_part.html", page=logged_page(*evidence))

    return await asyncio.to_thread(draw)  # A page's text can be megabytes.


@router.get(_REPORT + "/pages/{page}/screenshot")
async def show_logged_screenshot(evidence: _Evidence) -> Response:
    """Empty where the agent took no picture of this page, so that the sketch behind it shows."""
    if screenshot := screenshot_of(*evidence):
        media_type, _, encoded = screenshot.removeprefix("data:").partition(";base64,")
        with suppress(ValueError):
            headers = {"X-Content-Type-Options": "nosniff", "Cache-Control": "private, max-age=300"}
            return Response(base64.b64decode(encoded), headers=headers, media_type=media_type)
    return Response(status_code=204)


@router.get(_REPORT + "/steps")
async def show_steps(
    request: Request,
    run_id: UUID,
    view: _View,
    backend: BackendDep,
    visitor: Reader,
    start: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    end = start + _STEPS_AT_ONCE
    async with backend.read() as tx:
        steps = await get_steps(tx, visitor.caller.project, run_id, range(start, end))
    pages = [page for page in view.report.pages if page.steps[0] < end and page.steps[-1] >= start]
    return await asyncio.to_thread(render, request, "run/steps_part.html", view=view, pages=pages, steps=steps, end=end)


@router.get(_REPORT + "/page-choices")
async def show_page_choices(request: Request, view: _View) -> Response:
    return render(request, "run/page_choices_part.html", view=view)


@router.get("/replays/{replay_id}/pages/{page}/html")
async def show_frozen_page(replay_id: UUID, page: int, backend: BackendDep, visitor: Reader) -> Response:
    return await replays.read_frozen_page(replay_id, page, backend, visitor.caller)


@router.get("/replays/{replay_id}/pages/{page}/screenshot")
async def show_replay_screenshot(replay_id: UUID, page: int, backend: BackendDep, visitor: Reader) -> Response:
    return await replays.read_screenshot(replay_id, page, backend, visitor.caller)

"""Signing in with an API key, and out."""

import re
from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from hansel.contracts.base import storable
from hansel.contracts.reviews import LONGEST_NAME
from hansel.store.keys import caller_with_key
from hansel.store.review_queue import release_lease
from hansel.store.sessions import end_session, start_session
from hansel_api.dependencies import BackendDep
from hansel_api.web.access import COOKIE, require_own_origin, visitor_of
from hansel_api.web.forms import read_form
from hansel_api.web.responses import render, see_other

router = APIRouter(dependencies=[Depends(require_own_origin)])

_OWN_PATH = re.compile(r"/(?![/\\])[!-\[\]-~]*")


@router.get("/signin")
async def show_form(request: Request, wanted: Annotated[str, Query(alias="next")] = "/") -> Response:
    return render(request, "signin.html", wanted=_own_path(wanted), name="", refusal=None)


@router.post("/signin")
async def sign_in(request: Request, backend: BackendDep) -> Response:
    form = await read_form(request)
    name = storable(form.get("name", "")).strip()[:LONGEST_NAME]
    wanted = _own_path(form.get("next", "/"))
    term = timedelta(hours=backend.settings.session_hours)
    async with backend.write() as tx:
        caller = await caller_with_key(tx, form.get("key", "").strip())
        if caller is None:
            refusal = "This key is unknown or revoked."
            return render(request, "signin.html", 401, wanted=wanted, name=name, refusal=refusal)
        if not caller.may("read"):
            refusal = "This key may only send logs. Use one with the read, review or admin role."
            return render(request, "signin.html", 403, wanted=wanted, name=name, refusal=refusal)
        token = await start_session(tx, caller, name or None, term)
    response = see_other(wanted)
    # The origin says what the browser sees, even behind a proxy that ends TLS.
    secure = request.headers["origin"].startswith("https:")
    response.set_cookie(COOKIE, token, max_age=int(term.total_seconds()), secure=secure, httponly=True, samesite="lax")
    return response


@router.post("/signout")
async def sign_out(request: Request, backend: BackendDep) -> Response:
    person = await visitor_of(request)
    async with backend.write() as tx:
        if person:
            await release_lease(tx, person)
        await end_session(tx, request.cookies.get(COOKIE, ""))
    response = see_other("/signin")
    response.delete_cookie(COOKIE)
    return response


def _own_path(wanted: str) -> str:
    """Keeps a crafted link from sending someone on to another site."""
    return wanted if _OWN_PATH.fullmatch(wanted) else "/"

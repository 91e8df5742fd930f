"""Who is asking for a page, and whether a page of our own sent the request."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from starlette.requests import HTTPConnection

from hansel.contracts.access import Role
from hansel.runtime.backend import Backend
from hansel.store.keys import caller_with_key
from hansel.store.reviews import Person
from hansel.store.sessions import person_with_token
from hansel_api.admission import Admission

COOKIE = "hansel_session"


async def visitor_of(connection: HTTPConnection) -> Person | None:
    """The holder of a sign-in's cookie or of a bearer key. A WebSocket that another origin opened has none."""
    backend: Backend = connection.app.state.backend
    scheme, _, key = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        async with backend.read() as tx:
            caller = await caller_with_key(tx, key.strip())
        return Person.with_key(caller) if caller else None
    token = connection.cookies.get(COOKIE)
    if not token or (connection.scope["type"] == "websocket" and not is_own_origin(connection)):
        return None
    async with backend.read() as tx:
        return await person_with_token(tx, token)


def is_own_origin(connection: HTTPConnection) -> bool:
    """Browsers name the origin of every POST and WebSocket. SameSite alone would trust other ports and subdomains."""
    origin, host = connection.headers.get("origin"), connection.headers.get("host")
    named = [url.rstrip("/") for url in connection.app.state.backend.settings.web_origins]
    return origin in (f"http://{host}", f"https://{host}", *named)


async def require_own_origin(request: Request) -> None:
    if request.method not in ("GET", "HEAD") and not is_own_origin(request):
        raise HTTPException(
            403,
            "This form was not sent from one of HANSEL's own pages. "
            "If a proxy rewrites the Host header, put the public address in HANSEL_WEB_ORIGINS.",
        )


def _visitor_with(role: Role) -> Callable[[Request], Awaitable[Person]]:
    async def authorize(request: Request) -> Person:
        person = request.state.visitor = await visitor_of(request)
        if person is None:
            raise HTTPException(401, "You are signed out. Sign in again to go on.")
        await require_own_origin(request)
        await Admission.of(request).check_rate(person.caller)
        if not person.caller.may(role):
            raise HTTPException(403, f"This needs the {role} role, and your key has the {person.caller.role} role.")
        return person

    return authorize


Reader = Annotated[Person, Depends(_visitor_with("read"))]
Reviewer = Annotated[Person, Depends(_visitor_with("review"))]
Ingester = Annotated[Person, Depends(_visitor_with("ingest"))]
Admin = Annotated[Person, Depends(_visitor_with("admin"))]

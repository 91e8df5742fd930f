"""What a route can ask for: the backend, and a caller with a role."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from hansel.contracts.access import Caller, Role
from hansel.runtime.backend import Backend
from hansel.store.keys import caller_with_key
from hansel_api.admission import Admission

_bearer = HTTPBearer(auto_error=False, scheme_name="key", description="An API key.")


async def _backend(connection: HTTPConnection) -> Backend:
    backend: Backend = connection.app.state.backend
    return backend


BackendDep = Annotated[Backend, Depends(_backend)]


def _caller_with(*roles: Role) -> Callable[..., Awaitable[Caller]]:
    async def authorize(
        request: Request,
        backend: BackendDep,
        credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
    ) -> Caller:
        challenge = {"WWW-Authenticate": "Bearer"}
        if credentials is None:
            raise HTTPException(401, "Send an API key, as `Authorization: Bearer KEY`.", challenge)
        async with backend.read() as tx:
            caller = await caller_with_key(tx, credentials.credentials)
        if caller is None:
            raise HTTPException(401, "This API key is unknown or revoked.", challenge)
        await Admission.of(request).check_rate(caller)
        if not any(map(caller.may, roles)):
            raise HTTPException(
                403, f"This needs the {' or '.join(roles)} role, and the key has the {caller.role} role."
            )
        return caller

    return authorize


Ingester = Annotated[Caller, Depends(_caller_with("ingest"))]
Reader = Annotated[Caller, Depends(_caller_with("read"))]
IngesterOrReader = Annotated[Caller, Depends(_caller_with("ingest", "read"))]
Reviewer = Annotated[Caller, Depends(_caller_with("review"))]
Admin = Annotated[Caller, Depends(_caller_with("admin"))]


async def _operator(caller: Admin) -> Caller:
    if not caller.operator:
        raise HTTPException(403, "Only the key in the server's HANSEL_API_KEY may manage projects.")
    return caller


Operator = Annotated[Caller, Depends(_operator)]

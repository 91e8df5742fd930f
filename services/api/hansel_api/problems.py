"""Every error as an RFC 9457 problem document."""

import math
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from asyncpg import PostgresError
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import DBAPIError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from hansel.contracts.base import storable
from hansel.contracts.resources import Problem
from hansel.errors import (
    BadInputError,
    ConflictError,
    HanselError,
    MisconfiguredError,
    NotFoundError,
    TooLargeError,
    TooManyRequestsError,
    TransientError,
)
from hansel.store.database import sql_state

MEDIA_TYPE = "application/problem+json"

RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"description": description, "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
    for status, description in {"4XX": "The request is at fault.", "5XX": "The server is at fault."}.items()
}

_STATUSES: dict[type[HanselError], int] = {
    TooLargeError: 413,
    BadInputError: 422,
    NotFoundError: 404,
    ConflictError: 409,
    MisconfiguredError: 503,  # Not 500, which would make an OTLP exporter drop its batch.
}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    document = Problem(title=HTTPStatus(status).phrase, status=status, detail=storable(detail))
    return Response(document.model_dump_json(), status, headers, media_type=MEDIA_TYPE)


def install(app: FastAPI) -> None:
    expected = (HanselError, HTTPException, RequestValidationError, ClientDisconnect, DBAPIError, PostgresError)
    for kind in (*expected, Exception):
        app.add_exception_handler(kind, handle_error)


async def handle_error(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return problem(error.status_code, error.detail, error.headers)
        case RequestValidationError():
            faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
            return problem(422, "; ".join(faults))
        case ClientDisconnect():
            return problem(400, "The connection closed before the whole body had arrived.")
        case TransientError():
            status = 429 if isinstance(error, TooManyRequestsError) else 503
            return problem(status, str(error), {"Retry-After": str(math.ceil(error.retry_after or 1))})
        case HanselError():
            status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 500)
            return problem(status, str(error))
        case DBAPIError() | PostgresError() if sql_state(error).startswith("22"):
            return problem(422, "A value cannot be stored or compared: it is out of range, or holds a NUL character.")
        case DBAPIError() | PostgresError():
            raise error  # On to the last handler, after which the server logs it.
    return problem(500, "An unexpected error. The api service's log has the details.")

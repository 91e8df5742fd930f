"""Reads a posted form. FastAPI's own reader would take in a body of any size before anyone is signed in."""

from starlette.datastructures import QueryParams
from starlette.requests import Request

from hansel.errors import TooLargeError

_MOST_BYTES = 512 * 1024


async def read_form(request: Request) -> QueryParams:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > _MOST_BYTES:
            raise TooLargeError("This form is too large. Shorten its text.")
    return QueryParams(bytes(body))

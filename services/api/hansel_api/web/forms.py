"""Reads a posted form. FastAPI's own reader would take in a body of any size before anyone is signed in."""

from starlette.datastructures import QueryParams
from starlette.requests import Request

from hansel.errors import TooLargeError
from hansel_api.receiving import bounded_body

_MOST_BYTES = 512 * 1024


async def read_form(request: Request) -> QueryParams:
    body = bounded_body(request, _MOST_BYTES, TooLargeError("This form is too large. Shorten its text."))
    return QueryParams(b"".join([piece async for piece in body]))

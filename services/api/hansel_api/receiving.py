"""Takes a request's body in, within a limit."""

from collections.abc import AsyncIterator

from starlette.requests import Request

from hansel.contracts.base import storable
from hansel.contracts.resources import Upload
from hansel.errors import BadInputError, TooLargeError
from hansel.runtime.backend import Backend
from hansel.store.uploads import UploadBody, UploadOptions, add_upload
from hansel_api.admission import Admission


async def bounded_body(request: Request, limit: int, too_large: TooLargeError) -> AsyncIterator[bytes]:
    """The body in pieces. One that declares itself too large is refused unread."""
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    size = 0
    async for piece in request.stream():
        size += len(piece)
        if size > limit:
            raise too_large
        yield piece


async def receive_upload(backend: Backend, project: str, request: Request, name: str, options: UploadOptions) -> Upload:
    """Returns once the body is durably stored."""
    await Admission.of(request).check_backlog(project)
    limit = backend.settings.max_upload_size
    too_large = TooLargeError(
        f"An upload may have at most {limit.human_readable()}. Split or gzip the log, or raise HANSEL_MAX_UPLOAD_SIZE."
    )
    # The body goes to a file first, so that a slow sender holds no database connection.
    with UploadBody() as body:
        async for piece in bounded_body(request, limit, too_large):
            body.write(piece)
        if not body.size:
            raise BadInputError("The body is empty. Send the log itself, as with `curl --data-binary @FILE`.")
        async with backend.write() as tx:
            return await add_upload(tx, project, storable(name), body, options)

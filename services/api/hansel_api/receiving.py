"""Takes a request's body in as an upload."""

import tempfile

from starlette.requests import Request

from hansel.contracts.base import storable
from hansel.contracts.resources import Upload
from hansel.errors import BadInputError, TooLargeError
from hansel.runtime.backend import Backend
from hansel.store.uploads import UploadBody, UploadOptions, add_upload

_IN_MEMORY_BYTES = 2**20


async def receive_upload(backend: Backend, project: str, request: Request, name: str, options: UploadOptions) -> Upload:
    """Returns once the body is durably stored."""
    limit = backend.settings.max_upload_size
    too_large = TooLargeError(
        f"An upload may have at most {limit.human_readable()}. Split or gzip the log, or raise HANSEL_MAX_UPLOAD_SIZE."
    )
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    # The body goes to a file first, so that a slow sender holds no database connection.
    with tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES) as file:
        body = UploadBody(file)
        async for piece in request.stream():
            body.write(piece)
            if body.size > limit:
                raise too_large
        if not body.size:
            raise BadInputError("The body is empty. Send the log itself, as with `curl --data-binary @FILE`.")
        async with backend.write() as tx:
            return await add_upload(tx, project, storable(name), body, options)

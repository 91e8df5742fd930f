"""Where a download goes."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from uuid import uuid4

from hansel.cli.output import printable
from hansel.errors import BadInputError


@contextmanager
def saving_to(path: Path | None) -> Iterator[IO[bytes]]:
    """Standard output, or a file that appears only once it is whole."""
    if path is None or path == Path("-"):
        yield from _standard_output()
        return
    # A device or a pipe must be written to, and never replaced.
    partial = path if path.exists() and not path.is_file() else path.with_name(f".{uuid4().hex}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        if partial != path:
            partial.replace(path)
    except OSError as error:
        raise BadInputError(f"{path}: cannot be written: {error.strerror}.") from None
    finally:
        if partial != path:
            partial.unlink(missing_ok=True)


def _standard_output() -> Iterator[IO[bytes]]:
    if not sys.stdout.isatty():
        yield sys.stdout.buffer
        return
    whole = io.BytesIO()
    yield whole
    sys.stdout.write(printable(whole.getvalue().decode("utf-8-sig", errors="replace")))

"""The limits that are not settings, and the words for passing one. All lie well above real logs."""

from hansel.errors import TooLargeError

MAX_NESTING = 200
"""Levels of JSON arrays and objects in one record."""
MAX_CONTAINERS = 500_000
"""JSON arrays and objects in one record. Parsed, each takes a hundred times the bytes of its text."""
MAX_VALUES = 2_000_000
"""JSON values in one record."""
MAX_RECORDS_A_STEP = 20
"""Messages, events or spans in one run, as a multiple of the limit on steps."""
MAX_GATHERED_RUNS = 200_000
"""Traces or sessions in one file, each of which is remembered until the file ends."""
MAX_HTML_NESTING = 5_000
"""Open elements in a page's HTML. Parsing takes time in the square of it."""
MAX_ARCHIVE_DEPTH = 4
MAX_ARCHIVE_MEMBERS = 100_000
MAX_PICTURE_SIZE = 8 * 2**20
"""Bytes in one picture taken from an archive."""
MAX_PROBLEMS = 100
"""Problems told one by one for one input. The rest are counted."""
MAX_FAILURES_IN_A_ROW = 1_000
"""Unreadable records after which the rest of a file is given up."""


def too_large(what: str, limit: int, setting: str) -> TooLargeError:
    size = f"{limit / 2**20:,.0f} MB" if limit >= 2**20 else f"{limit:,} bytes"
    return TooLargeError(f"{what} {size}. Split it, or raise {setting}.")


def run_too_large(limit: int) -> TooLargeError:
    return too_large("the run is larger than", limit, "HANSEL_MAX_RUN_SIZE")


def too_many_steps(limit: int) -> TooLargeError:
    return TooLargeError(f"the run has more than {limit:,} steps. Split it, or raise HANSEL_MAX_STEPS.")

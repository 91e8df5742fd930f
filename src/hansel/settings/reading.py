"""Reading logs."""

import json
import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, ByteSize, PositiveInt

from hansel.settings.group import SettingsGroup


def _split_patterns(value: object) -> object:
    if not isinstance(value, str):
        return value
    if re.match(r'\s*\[\s*["\]]', value):
        return json.loads(value)
    return [line.strip() for line in value.splitlines() if line.strip()]


def _check_pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"{pattern!r} is not a regular expression: {error}") from None
    return pattern


class ReadingSettings(SettingsGroup):
    """Reading logs."""

    max_upload_size: ByteSize = ByteSize(256 * 2**20)
    """The largest upload."""
    max_unpacked_size: ByteSize = ByteSize(2**30)
    """The most that one archive or compressed file may unpack to."""
    max_run_size: ByteSize = ByteSize(64 * 2**20)
    """The largest run, as logged."""
    max_steps: PositiveInt = 10_000
    """The most steps in one run."""
    mask_patterns: Annotated[
        list[Annotated[str, AfterValidator(_check_pattern)]], BeforeValidator(_split_patterns)
    ] = []
    """More to mask: regular expressions, one a line or as a JSON array. `email` stands for e-mail addresses."""

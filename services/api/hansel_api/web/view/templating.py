"""The Jinja environment, and the filters that its templates use."""

import zlib
from datetime import UTC, datetime
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from hansel.markup import readable
from hansel_api.web.view import wording
from hansel_api.web.view.links import host_of, readable_url, safe_link


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("hansel_api"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["words"] = wording
    environment.filters.update(
        checksum=lambda text: f"{zlib.crc32(str(text).encode(errors='replace')):x}",
        counted=counted,
        duration=duration,
        host=host_of,
        number=lambda value: f"{value:,}",
        percent=percent,
        readable=readable,
        readable_url=readable_url,
        safe_link=safe_link,
        wording=lambda value, words: words[value],
        zoned=_zoned,
    )
    return environment


def counted(count: int, singular: str, plural: str | None = None) -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def percent(share: float | None) -> str:
    """Whole numbers, but for a small share, which must not read as none."""
    if share is None:
        return "–"
    return f"{share:.1%}" if 0 < share < 0.095 else f"{share:.0%}"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    if seconds < 1:
        return f"{seconds * 1000:.0f} ms"
    for unit, size in (("d", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {unit}"
    return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"


def _zoned(moment: datetime) -> datetime:
    """A log may give a time with no zone."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)

"""Research agents' visit and search tools, which answer for several addresses or queries at once."""

import re
from urllib.parse import quote_plus

from hansel_normalizer.pages.view import View

_DIVIDER = re.compile(r"\n=======\n")
_EXTRACT = re.compile(r"The useful information in (\S+) for user goal .{0,2000}? as follows: ?", re.DOTALL)
_UNREACHED = re.compile(r"The provided webpage content could not be (?:accessed|processed)[^\n]*")
_SEARCH = re.compile(r"A (?:Google|Bing|web)(?: scholar)?(?: search)? for '([^\n]{0,1000})' found \d+ results:")
_READER = re.compile(r"Title: ([^\n]*)\n\nURL Source: (\S+)\n(?:[^\n]*\n){0,8}?Markdown Content:\n")


def search_url(query: str | None) -> str:
    """An address for results that no page showed, so that they are not taken for the page before them."""
    return f"search:?q={quote_plus((query or '').encode(errors='replace'))}"


def read(observation: str) -> list[View] | None:
    views = [_read_part(part.strip()) for part in _DIVIDER.split(observation)]
    return [view for view in views if view] or None


def _read_part(part: str) -> View | None:
    # Each heading repeats the agent's own goal or query, so none is kept as text.
    if found := _EXTRACT.match(part):
        extract = part[found.end() :].strip()
        failure = _UNREACHED.search(extract)
        return View(url=found[1], error=failure[0]) if failure else View(url=found[1], extracted=extract or None)
    if found := _SEARCH.match(part):
        return View(url=search_url(found[1]), title="Search results", text=part[found.end() :].strip() or None)
    if found := _READER.match(part):
        return View(url=found[2], title=found[1] or None, text=part[found.end() :].strip() or None)
    return None

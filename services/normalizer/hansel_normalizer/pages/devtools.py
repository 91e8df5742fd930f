"""The replies of Chrome's DevTools MCP server."""

import re

from hansel_normalizer.loose import decoded, joined
from hansel_normalizer.pages.structured import as_lines
from hansel_normalizer.pages.view import View

_NODE = re.compile(r"^[ \t]*+(?:\d++[-:→][ \t]*+)?uid=\w++ ", re.MULTILINE)
_ROOT = re.compile(r'^[^\n]{0,20}?uid=\w+ RootWebArea(?: "(?P<title>[^\n]{0,500}?)"(?= |$))?(?P<rest>[^\n]*)', re.M)
_URL = re.compile(r' url="([^"]+)"')
_SELECTED = re.compile(r"^\d+: (?:(?P<title>[^\n]{0,500}) \((?P<named>\S+)\)|(?P<url>\S+)) \[selected\]", re.M)
_SCRIPT = re.compile(r"Script ran on page and returned:\n```json\n([^\n]*+(?:\n(?!```)[^\n]*+)*)")


def read(observation: str) -> list[View] | None:
    returned = [as_lines(decoded(value)) for value in _SCRIPT.findall(observation)]
    selected = _SELECTED.search(observation) if "## Pages" in observation else None
    views = _snapshots(observation)
    if not (returned or selected or views):
        return None
    if selected and not (views and views[-1].url):
        views = views or [View(title=selected["title"])]
        views[-1].url = selected["url"] or selected["named"]
    if text := joined(*(value for value in returned if value not in ("undefined", "null"))):
        views.append(View(text=text))
    return views


def _snapshots(observation: str) -> list[View]:
    """One view for each snapshot, as a script may print several. The root of a frame is indented, and starts none."""
    first = _NODE.search(observation)
    if not first:
        return []
    if not _ROOT.search(observation) and "## " not in observation[: first.start()]:
        return [View(text=observation)]  # Lines that the agent picked out of a snapshot, among others.
    views = []
    for part in re.split(r"\n(?=uid=\w+ RootWebArea)", observation[first.start() :]):
        root = _ROOT.match(part)
        url = _URL.search(root["rest"]) if root else None
        *_, last = _NODE.finditer(part)
        end = part.find("\n", last.start())
        text = part[:end] if end >= 0 else part
        views.append(View(url=url[1] if url else None, title=root["title"] if root else None, text=text))
    return views

"""The replies of Playwright's MCP server and command line."""

import re

from hansel_normalizer.loose import decoded, joined
from hansel_normalizer.pages.structured import as_lines
from hansel_normalizer.pages.view import View

_REPLY = re.compile(
    r"^(?:### (?:Ran Playwright code|Page state|Open tabs)$|- Page URL: )|\A### (?:Result|Error)\n", re.M
)
_HEADING = re.compile(r"^### (.+)\n", re.MULTILINE)
_URL = re.compile(r"^- Page URL: (\S+)", re.MULTILINE)
_TITLE = re.compile(r"^- Page Title: (.+)", re.MULTILINE)
_CURRENT_TAB = re.compile(r"^- \d+: \(current\) \[(.{0,500}?)\] ?\((\S+)\)$", re.MULTILINE)
_NOT_FROM_THE_PAGE = re.compile(r"- \d+: |No open tabs|Waited for|Took the|- \[Screenshot|undefined$|null$|Error\b")


def read(observation: str) -> list[View] | None:
    if not _REPLY.search(observation):
        return None
    reply, _, snapshot = observation.partition("```yaml\n")
    parts = _HEADING.split(reply)
    sections = {name: body.strip() for name, body in zip(parts[1::2], parts[2::2], strict=True)}
    result = sections.get("Result", "")
    url, title, tab = _URL.search(reply), _TITLE.search(reply), _CURRENT_TAB.search(reply)
    view = View(
        url=url[1] if url else tab[2] if tab else None,
        title=title[1] if title else tab[1] if tab else None,
        text=joined(
            None if _NOT_FROM_THE_PAGE.match(result) else as_lines(decoded(result)),
            snapshot.rsplit("\n```", 1)[0].strip("\n"),
        ),
        error=sections.get("Error") or (result if result.startswith("Error") else None),
    )
    return [view]

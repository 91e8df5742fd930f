"""Accessibility trees and lists of numbered elements, with the address that a tool prints above or below them."""

import re

from hansel_normalizer.pages.view import View

_NODE = re.compile(
    r"""^[ \t]*+(?:\d++[-:→][ \t]*+)?(?:-[ ]'?[A-Za-z]++[ ](?:"[^\n]*"[ ])?[^\n]{0,80}?ref=\w++\]|-[ ]StaticText[ ]"
    |\[\w{1,8}\][ ][A-Za-z]++[ ]["']|\[\d++\]:[ ](?:<\w++>[ ])?")""",
    re.MULTILINE | re.VERBOSE,
)
_URL = re.compile(r'^[ \t]*+(?:current )?(?:page )?url: "?([a-z]+:[^\s"]+)', re.MULTILINE | re.IGNORECASE)
_TITLE = re.compile(r"^[ \t]*+(?:page )?title: (.+)", re.MULTILINE | re.IGNORECASE)
_ROOT = re.compile(
    r"""RootWebArea (["'])([^\n]{0,500}?)\1(?=[ ,]|$)(?:[^\n]{0,80}?\burl[:=] ?["']?([^\s"'\]]+))?""", re.M
)
_TREE_START = re.compile(r"^(?:snapshot|accessibility tree|main content|OBSERVATION):[ ]?\n|^- ", re.MULTILINE)
_TREE_END = re.compile(r"\n(?:URL: |OBJECTIVE: |help\[\d+\]:)")
_OPENED = re.compile(r"✓ ([^\n]{0,500})\n[ ]+(https?://\S+)$", re.MULTILINE)


def read(observation: str) -> list[View] | None:
    node = _NODE.search(observation)
    opened = _OPENED.search(observation, 0, node.start() if node else len(observation))
    if not node:
        return [View(url=opened[2], title=opened[1] or None, text=_after(opened))] if opened else None
    label = _TREE_START.search(observation, 0, node.start())
    start = node.start() if not label else label.start() if label[0] == "- " else label.end()
    end = _TREE_END.search(observation, start)
    text = observation[start : end.start() if end else None].rstrip()
    around = observation[:start] + (observation[end.start() :] if end else "")
    root, url, title = _ROOT.search(text, 0, 2000), _URL.search(around), _TITLE.search(around)
    view = View(url=root[3], title=root[2], text=text) if root else View(text=text.replace(";\t[", ";\n["))
    view.url = url[1] if url else opened[2] if opened else view.url
    view.title = (title[1].strip('"') if title else opened[1] if opened else view.title) or None
    return [view]


def _after(opened: re.Match[str]) -> str | None:
    """What later commands printed."""
    return re.sub(r"(?m)^✓ .*", "", opened.string[opened.end() :]).strip() or None

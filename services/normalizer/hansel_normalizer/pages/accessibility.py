"""Accessibility trees and lists of numbered elements, with the address that a tool prints above or below them."""

import re

from hansel_normalizer.pages.view import View

_ROLES = "RootWebArea|StaticText|link|button|heading|textbox|searchbox|combobox|checkbox|image|img|cell|gridcell|option"
_NODE = re.compile(
    rf"""^[ \t]*+(?:\d++[-:→][ \t]*+)?(?:
        -[ ]'?[A-Za-z]++[ ](?:"[^\n]*"[ ])?[^\n]{{0,80}}?ref=\w++\]
      | -[ ]StaticText[ ]"
      | \[\w{{1,8}}\][ ](?:{_ROLES})[ ]["']
      | \[\d++\]:[ ](?:<\w++>[ ])?"[^"]*+"[;,]
    )""",
    re.MULTILINE | re.VERBOSE,
)
_URL = re.compile(r'^[ \t]*+(?:current )?(?:page )?url: "?([a-z]+:[^\s"]+)', re.MULTILINE | re.IGNORECASE)
_TITLE = re.compile(r"^[ \t]*+(?:page )?title: (.+)", re.MULTILINE | re.IGNORECASE)
_ROOT = re.compile(
    r"""RootWebArea (["'])(?P<title>[^\n]{0,500}?)\1(?=[ ,]|$)(?:[^\n]{0,80}?\burl[:=] ?["']?(?P<url>[^\s"'\]]+))?""",
    re.MULTILINE,
)
_TREE_START = re.compile(r"^(?:snapshot|accessibility tree|main content|OBSERVATION):[ ]?\n|^(?=- |\[\w+\] )", re.M)
_TREE_END = re.compile(r"\n(?:URL: |OBJECTIVE: |help\[\d+\]:)")
_OPENED = re.compile(r"^✓ (?P<title>[^\n]{0,500})\n[ ]+(?P<url>https?://\S+)$", re.MULTILINE)
_NEXT_PAGE = re.compile(r"\n(?=✓ [^\n]{0,500}\n[ ]+https?://|page:\n  )")
_ACKNOWLEDGEMENT = re.compile(r"^✓ .*\n?", re.MULTILINE)
_LONGEST_HEADING = 600


def read(observation: str) -> list[View] | None:
    """One shell command may open several pages in turn."""
    return [view for part in _NEXT_PAGE.split(observation) if (view := _read_page(part))] or None


def _read_page(output: str) -> View | None:
    if opened := _OPENED.match(output):
        printed = _ACKNOWLEDGEMENT.sub("", output[opened.end() :]).strip("\n")
        return View(url=opened["url"], title=opened["title"] or None, text=printed or None)
    node = _NODE.search(output)
    if not node:
        return None
    label = _TREE_START.search(output, 0, node.end())
    start = label.end() if label else node.start()
    # More than a heading before the tree is something else that was read off the page.
    start = start if start <= _LONGEST_HEADING or (label and label[0]) else 0
    end = _TREE_END.search(output, start)
    tree = output[start : end.start() if end else None].rstrip()
    around = output[:start] + (output[end.start() :] if end else "")
    root, url = _ROOT.search(tree, 0, 2000), _URL.search(around)
    # The tool that counts references gives the first heading as the title, whatever it heads.
    title = None if "\n  refs: " in around else _TITLE.search(around)
    return View(
        url=url[1] if url else root["url"] if root else None,
        title=(title[1].strip('"') if title else root["title"] if root else None) or None,
        text=tree.replace(";\t[", ";\n["),
    )

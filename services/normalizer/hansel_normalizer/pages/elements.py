"""Turns an element's number, which means nothing outside its snapshot, into a target that can be found again."""

import re
from dataclasses import dataclass

from hansel.contracts.trajectory import Target

_LONGEST = 300
_TREE_NODE = re.compile(r"""([A-Za-z]+)(?: (?:"((?:[^"\\]|\\.)*)"|'(.*?)'(?=[ ,]|$)))?""")
_LINK = re.compile(r"""\burl(?:: |=)["']?([^\s"'\]]+)|\n\s*- /url: (\S+)""")
_LOCATOR = re.compile(
    r"""get_?[Bb]y_?(?P<by>[A-Za-z]+)\((?P<q>['"])(?P<first>.{0,300}?)(?P=q)"""
    r"""(?:, \{? ?name[:=] ?(?P<r>['"])(?P<name>.{0,300}?)(?P=r))?"""
    r"""|locator\((?P<s>['"])(?P<selector>.{1,500}?)(?P=s)\)"""
)


@dataclass(frozen=True)
class Element:
    target: Target
    link: str | None = None
    """Where it leads, if the snapshot says."""


def find_element(snapshot: str, reference: str) -> Element | None:
    """The element that `reference` (`12`, `e12`, `@e12`, `1_12`) names in a snapshot of any kind."""
    reference = reference.removeprefix("@").removeprefix("uid=").removeprefix("ref=")
    for mark in (f"ref={reference}]", f"uid={reference} ", f"[{reference}]<", f"[{reference}]*<", f"[{reference}] ",
                 f"[{reference}]: ", f"\n{reference}[:]<"):  # fmt: skip
        position = snapshot.find(mark)
        if position >= 0:
            start = snapshot.rfind("\n", 0, position + 1) + 1
            line, *below = snapshot[start : start + 10 * _LONGEST].split("\n")
            return _element(line, mark.lstrip("\n"), below)
    return None


def _element(line: str, mark: str, below: list[str]) -> Element:
    if mark.endswith("<"):
        return Element(_marked_up("<" + line.partition(mark)[2], line, below))
    if mark.endswith(": "):
        description = line.partition(mark)[2].rstrip(";")
        label = re.search(r'"([^"]+)"', description)
        return Element(Target(name=label[1] if label else None, description=description[:_LONGEST] or None))
    printed = line.strip().lstrip("-' ") if mark.startswith("ref=") else line.partition(mark)[2]
    node = _TREE_NODE.match(printed)
    if not node:
        return Element(Target(description=printed[:_LONGEST] or None))
    name = (node[2] or node[3] or "").replace('\\"', '"')
    role = node[1].lower() if node[1] not in ("StaticText", "generic") else None
    link = _LINK.search("\n".join([printed[node.end() :], *(row for row in below[:1] if "- /url: " in row)]))
    target = Target(role=role, name=name or None, description=None if name else node[0])
    return Element(target, (link[1] or link[2]) if link and role == "link" else None)


def _marked_up(element: str, line: str, below: list[str]) -> Target:
    """Later versions of browser-use print an element's text on the indented lines below it."""
    indent = len(line) - len(line.lstrip("\t"))
    words = []
    for row in below:
        if not row.startswith("\t" * (indent + 1)):
            break
        if not re.match(r"\s*(?:\|\w+.{0,12}\|)?\*?(?:\[\d+\])?<", row):
            words.append(row.strip())
    return Target(name=" ".join(words)[:_LONGEST] or None, description=element[:_LONGEST])


def target_in_code(code: str) -> Target | None:
    """The element named by the last Playwright locator in a statement."""
    *_, found = None, *_LOCATOR.finditer(code)
    if not found:
        return None
    if found["selector"]:
        return Target(selector=found["selector"])
    if found["by"].lower() == "role":
        return Target(role=found["first"], name=found["name"])
    return (
        Target(selector=f'[data-testid="{found["first"]}"]')
        if "test" in found["by"].lower()
        else Target(name=found["first"])
    )

"""The DOM snapshots of a Playwright trace.

A node is a string, `[tag, attributes, *children]`, or `[[n, i]]`: node `i`, counted children first, of the same
frame's snapshot `n` before this one.
"""

from collections import defaultdict
from collections.abc import Iterator
from html import escape
from typing import Any

from hansel.contracts.trajectory import Step
from hansel.errors import TooLargeError
from hansel_normalizer.loose import Object, as_list, as_object, dig, joined, text_at
from hansel_normalizer.pages.html import read_html

_STATE = {"__playwright_value_": "value", "__playwright_checked_": "checked", "__playwright_selected_": "selected"}
_KEPT = ("hidden", "style", "type", "id", "name", "aria-label", "placeholder", "value", "checked", "selected")
_UNSEEN = ("SCRIPT", "STYLE", "NOSCRIPT", "SVG", "LINK", "META")
_MOST_NODES = 5_000_000
_MOST_CHARACTERS = 256_000_000


class Snapshots:
    def __init__(self, snapshots: list[Object]) -> None:
        self._frames: dict[str, list[Object]] = defaultdict(list)
        self._taken: dict[tuple[str, str], list[tuple[str, int]]] = defaultdict(list)
        self._numbered: dict[tuple[str, int], list[Any]] = {}
        self._targets: dict[str, str] = {}
        self._nodes = self._characters = 0
        for snapshot in snapshots:
            frame = text_at(snapshot, "frameId") or ""
            # Before version 9 the phase was the start of a name such as `before@call@12`.
            phase = text_at(snapshot, "phase") or (text_at(snapshot, "snapshotName") or "").partition("@")[0]
            self._taken[text_at(snapshot, "callId") or "", phase].append((frame, len(self._frames[frame])))
            self._frames[frame].append(snapshot)

    def step(self, call: str, *phases: str) -> Step | None:
        """The page, with the text of its frames, in the first of `phases` that was recorded for `call`."""
        taken = next(filter(None, (self._taken.get((call, phase)) for phase in phases)), None)
        if not taken:
            return None
        taken = sorted(taken, key=lambda place: not self._frames[place[0]][place[1]].get("isMainFrame"))
        views = [read_html("".join(self._markup(call, frame, index))) for frame, index in taken]
        frame, index = taken[0]
        url = text_at(self._frames[frame][index], "frameUrl")
        return Step(url=url, title=views[0].title, text=joined(*(view.text for view in views)))

    def target(self, call: str) -> str | None:
        """The opening tag of the element that `call` acted on, once its step has been read."""
        return self._targets.get(call)

    def _markup(self, call: str, frame: str, index: int) -> Iterator[str]:
        waiting: list[tuple[Any, int | None]] = [(self._frames[frame][index].get("html"), index)]
        while waiting:
            node, owner = waiting.pop()
            self._count(node)
            if owner is None or isinstance(node, str):
                yield node if owner is None else escape(node)
            elif isinstance(dig(node, 0), list):
                waiting += self._referred(frame, owner, node[0])
            elif isinstance(tag := dig(node, 0), str) and tag.upper() not in _UNSEEN:
                attributes = as_object(dig(node, 1))
                # A shadow root is recorded as a template, whose content would otherwise be hidden.
                tag = "div" if "__playwright_shadow_root_" in attributes else escape(tag.lower())
                if attributes.get("__playwright_target__") in ("", call):
                    self._targets[call] = _opening(tag, {**attributes, "value": None, "__playwright_value_": None})
                yield _opening(tag, attributes)
                closing = "" if tag == "br" else f"</{tag}>"
                waiting += [(closing, None), *((child, owner) for child in reversed(node[2:]))]

    def _count(self, node: Any) -> None:
        """References let a small trace stand for any amount of markup."""
        self._nodes += 1
        self._characters += len(node) if isinstance(node, str) else 0
        if self._nodes > _MOST_NODES or self._characters > _MOST_CHARACTERS:
            raise TooLargeError("the trace's snapshots unfold to too much markup. Record it in shorter chunks.")

    def _referred(self, frame: str, owner: int, reference: list[Any]) -> list[tuple[Any, int | None]]:
        match reference:
            case [int(back), int(number)] if 0 < back <= owner:
                key = (frame, owner - back)
                if key not in self._numbered:
                    self._numbered[key] = list(_children_first(self._frames[frame][owner - back].get("html")))
                return [(dig(self._numbered[key], number), owner - back)]
        return []


def _children_first(node: Any) -> Iterator[Any]:
    if isinstance(node, str):
        yield node
    elif isinstance(dig(node, 0), str):
        for child in as_list(node)[2:]:
            yield from _children_first(child)
        yield node


def _opening(tag: str, attributes: Object) -> str:
    current = {**attributes, **{name: attributes[key] for key, name in _STATE.items() if key in attributes}}
    kept = {name: value for name in _KEPT if isinstance(value := current.get(name), str)}
    kept = {name: value for name, value in kept.items() if value != "false" or name == "value"}
    return f"<{tag}{''.join(f' {name}={chr(34)}{escape(value[:2000])}{chr(34)}' for name, value in kept.items())}>"

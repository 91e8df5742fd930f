"""Playwright's `trace.zip`: each call of the browser, with snapshots of the DOM before and after it."""

import re
from collections.abc import Iterator
from typing import Any

from hansel.contracts.trajectory import Action, ActionType, Agent, Step, Target, Trajectory
from hansel_normalizer.loose import Object, as_object, dig, first, moment, text_at
from hansel_normalizer.pages.dom_snapshots import Snapshots
from hansel_normalizer.plugin import Format

_EVENTS = {
    "context-options": "browserName", "before": "callId", "after": "callId", "input": "callId", "log": "callId",
    "frame-snapshot": "snapshot", "screencast-frame": "pageId", "event": "method", "console": "messageType",
    "action": "callId", "object": "guid", "stdout": "timestamp", "stderr": "timestamp", "error": "stack",
}  # fmt: skip
_NEEDED = ("context-options", "before", "after", "frame-snapshot", "screencast-frame")
_ACTIONS: dict[str, ActionType] = {
    "goto": "navigate", "click": "click", "dblclick": "click", "tap": "click", "mouseClick": "click", "fill": "type",
    "type": "type", "keyboardType": "type", "keyboardInsertText": "type", "selectOption": "select", "check": "check",
    "uncheck": "check", "press": "press", "keyboardPress": "press", "mouseWheel": "scroll", "goBack": "back",
    "bringToFront": "switch_tab", "hover": "other", "reload": "other", "goForward": "other",
}  # fmt: skip
_ENGINE = re.compile(r'internal:(\w[\w-]*)=(?:(\w+))?.*?(?:"((?:[^"\\]|\\.)*)"|$)')


def _pieces(record: Any) -> Iterator[tuple[str, Object]]:
    event = as_object(record)
    kind = text_at(event, "type") or ""
    if _EVENTS.get(kind) in event:
        yield "", event if kind in _NEEDED else {"type": kind}


def _read(events: list[Object]) -> Iterator[Trajectory]:
    snapshots = Snapshots([as_object(event["snapshot"]) for event in events if event["type"] == "frame-snapshot"])
    ends = {text_at(event, "callId"): event for event in events if event["type"] == "after"}
    steps: list[Step] = []
    picture = None
    for event in events:
        if event["type"] == "screencast-frame":
            picture = text_at(event, "file") or f"resources/{text_at(event, 'sha1')}"
        elif event["type"] == "before" and text_at(event, "method") in _ACTIONS:
            call = text_at(event, "callId") or ""
            # The snapshot taken as the action lands comes after Playwright has waited for its element.
            step = snapshots.step(call, "action", "input", "before") or Step()
            step.actions, step.screenshot = [_action(event, snapshots.target(call))], picture
            step.error = text_at(dig(ends.get(call), "error"), "message")
            steps.append(step)
        elif (
            event["type"] == "after" and (step := snapshots.step(text_at(event, "callId") or "", "after") or Step()).url
        ):
            step.screenshot = picture
            steps.append(step)
    if steps:
        steps[-1].screenshot = picture
        context = next((event for event in events if event["type"] == "context-options"), {})
        agent = Agent(name="playwright", version=text_at(context, "playwrightVersion"))
        yield Trajectory(agent=agent, started_at=moment(context.get("wallTime")), steps=list(_condensed(steps)))


def _condensed(steps: list[Step]) -> Iterator[Step]:
    """Drops each look at a page that the next step repeats, and fills in where a trace without snapshots went."""
    for step, following in zip(steps, [*steps[1:], Step()], strict=True):
        if step.actions or (step.url, step.text) != (following.url, following.text):
            yield step
        if not following.url and step.actions and step.actions[0].type == "navigate":
            following.url = step.actions[0].value
            if not following.actions:
                yield following


def _action(event: Object, element: str | None) -> Action:
    method, given = event["method"], as_object(event.get("params"))
    option = dig(given, "options", 0)
    value = text_at(given, "url", "value", "text", "key") or text_at(option, "label", "valueOrLabel", "value")
    if method in ("check", "uncheck"):
        value = str(method == "check").lower()
    elif method == "mouseWheel":
        value = "up" if (text_at(given, "deltaY") or "").startswith("-") else "down"
    target = _target(text_at(given, "selector"))
    if target:
        target.description = element
    elif first(given, "x") is not None:
        target = Target(description=f"point ({given['x']}, {given.get('y')})")
    return Action(type=_ACTIONS[method], target=target, value=value)


def _target(selector: str | None) -> Target | None:
    """The last part of a chain of Playwright's selectors."""
    parts = [part for part in (selector or "").split(" >> ") if not part.startswith(("nth=", "visible=", "aria-ref="))]
    if not selector or not parts:
        return Target() if selector else None
    found = _ENGINE.match(parts[-1][:2000])
    if not found:
        return Target(selector=parts[-1].removeprefix("css=").removeprefix("xpath="))
    name = found[3].replace('\\"', '"') if found[3] else None
    if found[1] == "testid":
        return Target(selector=f'[data-testid="{name}"]')
    return Target(role=found[2] if found[1] == "role" else None, name=name)


FORMAT = Format(
    name="playwright-trace",
    description="Playwright's trace.zip, recorded with snapshots",
    shows="URLs, actions with their elements, the whole text of each page, and screenshots",
    lacks="the task and the answer: give them with --task and --answer",
    members=lambda names: [name for name in names if re.fullmatch(r"[\w.-]*trace\.trace", name)],
    pieces=_pieces,
    read=_read,
)

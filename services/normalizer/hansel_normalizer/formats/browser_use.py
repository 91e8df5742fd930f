"""browser-use histories, from November 2024 to the last version that wrote one.

`state` is the page before the item's actions, and `result[n]` belongs to `action[n]`.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from hansel.contracts.trajectory import Action, Agent, Step, Target, Trajectory
from hansel_normalizer.loose import Object, as_list, as_object, dig, first, joined, moment, objects, text_at
from hansel_normalizer.pages.browser_use import read_extract, read_state
from hansel_normalizer.pages.elements import find_element
from hansel_normalizer.pages.observations import Returns, read_observation
from hansel_normalizer.pages.view import View
from hansel_normalizer.plugin import Format
from hansel_normalizer.transcript.events import Call
from hansel_normalizer.transcript.tools import Intent, interpret
from hansel_normalizer.transcript.trail import MOVES
from hansel_normalizer.transcript.turns import framed_task
from hansel_normalizer.transcript.written import browser_use_call, browser_use_reasoning

_TAG_ROLES = {"a": "link", "button": "button", "select": "combobox", "textarea": "textbox", "option": "option"}
_INPUT_ROLES = {"checkbox": "checkbox", "radio": "radio", "submit": "button", "button": "button", "search": "searchbox",
                "text": "textbox", "email": "textbox", "number": "spinbutton", "range": "slider"}  # fmt: skip
_TELLING_ATTRIBUTES = (
    "id",
    "name",
    "type",
    "role",
    "aria-label",
    "placeholder",
    "title",
    "alt",
    "href",
    "autocomplete",
)


def _is_item(value: object) -> bool:
    item = as_object(value)
    return isinstance(item.get("state"), dict) and ("model_output" in item or "result" in item)


def _items(document: Any) -> list[Object]:
    """The items of a history: bare, under `history`, or in a record that holds the history beside the task."""
    lists = (document, dig(document, "history"), dig(document, "history", "history"))
    return next((objects(found) for found in lists if any(map(_is_item, as_list(found)))), [])


def _read(document: Any) -> Iterator[Trajectory]:
    items = _items(document)
    steps = []
    for item, following in zip(items, [*items[1:], {}], strict=False):
        steps += _steps(item, text_at(following.get("state"), "url"))
    tasks = (framed_task(text_at(item, "state_message") or "") for item in items)
    answers = [action.value for step in steps for action in step.actions if action.type == "answer"]
    finals = [text_at(result, "extracted_content") for result in _results(items[-1]) if result.get("is_done")]
    yield Trajectory(
        id=text_at(document, "id", "task_id"),
        task=next(filter(None, tasks), None) or text_at(document, "task"),
        answer=dig(answers, -1) or dig(finals, -1),
        agent=Agent(name="browser-use", model=text_at(document, "model")),
        started_at=moment(dig(items[0], "metadata", "step_start_time")),
        steps=steps,
    )


def _listed(value: Any) -> list[Any]:
    """The first layout had one action and one result, not lists of them."""
    return [value] if isinstance(value, dict) else as_list(value)


def _results(item: Object) -> list[Object]:
    return [as_object(result) for result in _listed(item.get("result"))]


def _steps(item: Object, next_url: str | None) -> list[Step]:
    """One step; and one more where an action read a page that an earlier action of the same item had opened."""
    state, output, results = as_object(item.get("state")), as_object(item.get("model_output")), _results(item)
    step = _before_actions(item, state)
    step.reasoning = browser_use_reasoning(output)
    step.error = joined(*(text_at(result, "error") for result in results))
    steps, snapshot, moved = [step], step.text or "", False
    for index, call in enumerate(map(browser_use_call, _listed(output.get("action")))):
        if call is None:
            continue
        intent = interpret(call, partial(find_element, snapshot))
        for action in intent.actions:
            action.target = _target(action, call, state, index)
        view = _view(intent, text_at(dig(results, index), "extracted_content") or "")
        if view and moved and (view.url or next_url) not in (None, steps[-1].url):
            steps.append(Step(url=view.url or next_url))
        steps[-1].actions += intent.actions
        if view:
            steps[-1].text = joined(steps[-1].text, view.text)
            steps[-1].extracted = joined(steps[-1].extracted, view.extracted)
        moved = moved or any(action.type in MOVES for action in intent.actions)
    return steps


def _before_actions(item: Object, state: Object) -> Step:
    shown = read_state(text_at(item, "state_message") or "") or View()
    title, picture = text_at(state, "title"), text_at(state, "screenshot")
    kind = "jpeg" if picture and picture.startswith("/9j/") else "png"
    return Step(
        url=text_at(state, "url") or shown.url,
        title=None if title == "Initial Actions" else title,
        text=shown.text or joined(*map(_listed_element, objects(state.get("items")))),
        screenshot=f"data:image/{kind};base64,{picture}"
        if picture and picture.startswith(("iVBOR", "/9j/"))
        else picture,
    )


def _listed_element(item: Object) -> str:
    text = " ".join((text_at(item, "text") or "").split())
    return text if item.get("is_text_only") else f"[{item.get('index')}]{text}"


def _view(intent: Intent, result: str) -> View | None:
    """What an action that reads the page gave back. Other results only repeat the agent's own input."""
    if not result or all(action.type != "extract" for action in intent.actions):
        return None
    returns = Returns.EXTRACT if intent.returns is Returns.EXTRACT else Returns.PAGE
    views = read_extract(result) or read_observation(result, returns)
    return next((view for view in views if view.text or view.extracted), None)


def _target(action: Action, call: Call, state: Object, index: int) -> Target | None:
    """What the history recorded of the element, and what the page text says of it."""
    if action.type not in ("click", "type", "select", "check", "scroll"):
        return action.target
    element, shown = as_object(dig(state, "interacted_element", index)), action.target or Target()
    attributes = as_object(element.get("attributes"))
    tag = (text_at(element, "tag_name", "node_name") or "").lower()
    path = text_at(element, "xpath", "x_path") or text_at(state.get("selector_map"), str(call.arguments.get("index")))
    listed = "".join(f' {name}="{value}"' for name in _TELLING_ATTRIBUTES if (value := text_at(attributes, name)))
    role = _INPUT_ROLES.get(text_at(attributes, "type") or "text") if tag == "input" else _TAG_ROLES.get(tag)
    target = Target(
        role=text_at(attributes, "role") or role or shown.role,
        name=text_at(element, "ax_name") or text_at(attributes, "aria-label") or shown.name,
        selector=(path if path.startswith("/") else f"/{path}") if path else shown.selector,
        description=f"<{tag}{listed}>" if listed else shown.description or (f"<{tag}>" if tag else None),
    )
    return target if first(target.model_dump(), *Target.model_fields) else None


FORMAT = Format(
    name="browser-use",
    description="browser-use histories, from November 2024 to 0.11",
    shows="URLs, actions with their elements, extracts; the task and page text from 0.8; screenshots until 0.5",
    lacks="from 0.1 to 0.7, the task and all page text but extracts",
    recognizes=lambda document: bool(_items(document)),
    pieces=lambda record: [("", record)] if _is_item(record) else [],
    read=_read,
)

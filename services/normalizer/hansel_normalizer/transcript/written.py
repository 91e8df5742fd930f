"""Thoughts, calls, replies and answers that are written out in a message's text."""

import re
from collections.abc import Iterator
from typing import Any

from hansel_normalizer.loose import Object, as_list, as_object, decoded, first, joined, objects, text_at
from hansel_normalizer.transcript.events import CODE_TOOL, Call, Event, Prompt, Result, Said, answer_call
from hansel_normalizer.transcript.phrases import read_phrase

_TAG = re.compile(r"<(think|thinking|tool_call|answer|final_answer|search)>")
_LISTED_CALLS = re.compile(r"(?:^|\n)Calling tools:\n")
_NARRATED_CALL = re.compile(r"^(?:Tool call \S+: calling|Called Tool:) '.*", re.MULTILINE)
_CODE = re.compile(r"<code>|```(?:py|python)\n")
_CODE_END = re.compile(r"</code>|\n```|<end_code>")
_ACTION = re.compile(r"^\**Action(?: \d+)?\**:\**\s*|next action I will perform is ", re.MULTILINE)
_FINAL_ANSWER = re.compile(r"^\**Final Answer\**:\**\s*", re.MULTILINE | re.IGNORECASE)
_OBSERVATION = re.compile(r"\s*(?:Call id: \S+\s+)?(?:Observation(?: \d+)?:|Error:\n)")
_REPLY_TAG = re.compile(r"\s*<(tool_response|information)>")
_THOUGHT_FIELDS = ("thinking", "evaluation_previous_goal", "valuation_previous_goal", "memory", "next_goal")


def read_user_text(prompt: Prompt) -> Iterator[Event]:
    if tag := _REPLY_TAG.match(prompt.text):
        for reply in prompt.text.split(f"<{tag[1]}>")[1:]:
            yield Result(reply.partition(f"</{tag[1]}>")[0], screenshot=prompt.screenshot)
    elif _OBSERVATION.match(prompt.text) or not prompt.text:
        yield Result(prompt.text, screenshot=prompt.screenshot)
    else:
        yield prompt


def read_agent_text(text: str, *, may_call: bool = True) -> Iterator[Event]:
    thought, closed, rest = text.partition("</think>")
    if closed and "<think>" not in thought:
        # Chat templates put the opening tag in the prompt.
        yield Said(thought, private=True)
        text = rest
    position = 0
    while tag := _TAG.search(text, position):
        yield from _untagged(text[position : tag.start()], may_call)
        end = text.find(f"</{tag[1]}>", tag.end())
        end = len(text) if end < 0 else end
        yield from _tagged(tag[1], text[tag.end() : end].strip())
        position = end + len(tag[1]) + 3
    yield from _untagged(text[position:], may_call)


def _tagged(tag: str, body: str) -> Iterator[Event]:
    if tag.startswith("think"):
        yield Said(body, private=True)
    elif tag.endswith("answer"):
        yield answer_call(body)
    elif tag == "search":
        yield Call("search", {"query": body})
    elif function := re.match(r"<function=([\w.-]+)>", body):
        parameters = (part.partition(">") for part in body.split("<parameter=")[1:])
        yield Call(
            function[1], {name: decoded(rest.partition("</parameter>")[0].strip()) for name, _, rest in parameters}
        )
    else:
        yield from _described_calls(decoded(body))


def _described_calls(value: Any) -> Iterator[Event]:
    for call in objects(as_list(value) or [value]):
        function = as_object(call.get("function")) or call
        arguments = first(function, "arguments", "parameters", "args", "action_input")
        yield from calls_named(text_at(function, "name", "action") or "tool", decoded(arguments))


def _untagged(text: str, may_call: bool) -> Iterator[Event]:
    text = text.strip()
    if not may_call:
        yield from _said(text)
        return
    words, *listed = _LISTED_CALLS.split(text, maxsplit=1)
    words = _NARRATED_CALL.sub("", words)
    code, action, final = _CODE.search(words), _ACTION.search(words), _FINAL_ANSWER.search(words)
    if listed:
        yield from _said(words[: code.start()] if code else words, private=True)
        yield from _described_calls(decoded(listed[0]))
    elif is_browser_use_output(output := decoded(_unfenced(words))):
        yield from read_browser_use_output(output)
    elif code and re.search(r"Thought:|Code:|final_answer\(|<end_code>|^<code>\n", words):
        yield from _said(words[: code.start()], private=True)
        yield Call(CODE_TOOL, {"code": _CODE_END.split(words[code.end() :], maxsplit=1)[0].strip()})
    elif action and (calls := list(_written_action(words[action.end() :]))):
        yield from _said(words[: action.start()], private=True)
        yield from calls
    elif final:
        yield from _said(words[: final.start()], private=True)
        yield answer_call(words[final.end() :].removesuffix("</code>"))
    else:
        yield from _said(words)


def _written_action(text: str) -> Iterator[Event]:
    # Whatever follows "Observation:" in the agent's own message was imagined.
    text = _unfenced(text.partition("\nObservation")[0].strip())
    name, labelled, argument = text.partition("\nAction Input:")
    if labelled:
        yield from calls_named(name.strip(), decoded(argument.strip()))
    elif isinstance(described := decoded(text), dict):
        yield from _described_calls(described)
    else:
        yield from read_phrase(text)


def _unfenced(text: str) -> str:
    return text.strip().removeprefix("```json").strip("`").strip()


def _said(text: str, *, private: bool = False) -> Iterator[Said]:
    text = text.strip().removesuffix("Code:").strip()
    if text:
        yield Said(text.removeprefix("Thought:").strip(), private or text.startswith("Thought:"))


def calls_named(name: str, arguments: Any, call_id: str | None = None) -> Iterator[Event]:
    """The call of a tool, or the thought and the several calls that browser-use packs into one."""
    if is_browser_use_output(arguments):
        yield from read_browser_use_output(arguments)
    elif isinstance(arguments, dict) or arguments is None:
        yield Call(name, arguments or {}, call_id)
    else:
        yield Call(name, {"code" if name == CODE_TOOL else "input": arguments}, call_id)


def is_browser_use_output(value: object) -> bool:
    found = as_object(value)
    return isinstance(found.get("action"), list) and any(key in found for key in ("current_state", *_THOUGHT_FIELDS))


def browser_use_reasoning(output: Object) -> str | None:
    state = as_object(output.get("current_state")) or output
    return joined(*(text_at(state, name) for name in _THOUGHT_FIELDS))


def browser_use_call(action: object) -> Call | None:
    """An action is an object whose one key with a value names it."""
    named = ((name, value) for name, value in as_object(action).items() if value is not None)
    name, arguments = next(named, (None, None))
    return Call(name, arguments if isinstance(arguments, dict) else {"input": arguments}, "packed") if name else None


def read_browser_use_output(output: Object) -> Iterator[Event]:
    yield from _said(browser_use_reasoning(output) or "", private=True)
    yield from filter(None, map(browser_use_call, output["action"]))

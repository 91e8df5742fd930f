"""Turns messages into events. Logs mix dialects freely, so one reader takes them all."""

from collections.abc import Iterable, Iterator
from typing import Any

from hansel_normalizer.loose import Object, as_object, decoded, dig, first, objects, text_at
from hansel_normalizer.transcript.events import Call, Event, Prompt, Result, Said
from hansel_normalizer.transcript.parts import Content, part_kind, read_content, tool_call
from hansel_normalizer.transcript.written import read_agent_text, read_user_text

_ROLES = {
    "system": ("system", "developer"),
    "user": ("user", "human", "request"),
    "assistant": ("assistant", "ai", "model", "gpt", "response", "tool-call", "tool_call"),
    "tool": ("tool", "function", "tool-response", "tool_response", "observation", "ipython", "toolresult"),
}
_ROLE_OF = {alias: role for role, aliases in _ROLES.items() for alias in aliases}
_ITEMS = ("reasoning", "function_call", "computer_call", "web_search_call", "mcp_call", "custom_tool_call",
          "local_shell_call", "function_call_output", "computer_call_output", "custom_tool_call_output",
          "local_shell_call_output")  # fmt: skip


def unwrapped(message: Object) -> Object:
    """A message without the envelopes that LangChain serializes it in."""
    if "lc" in message and isinstance(message.get("kwargs"), dict):
        return {"type": text_at({"class": dig(message, "id", -1)}, "class"), **message["kwargs"]}
    if isinstance(message.get("data"), dict) and "content" in message["data"]:
        return {"type": message.get("type"), **message["data"]}
    return message


def role_of(message: Object) -> str | None:
    name = (text_at(message, "role", "from", "type", "_class_name", "kind") or "").strip().lower()
    return _ROLE_OF.get(name.removeprefix("messagerole.").removesuffix("chunk").removesuffix("message"))


def is_item(value: object) -> bool:
    """Whether `value` is an item of OpenAI's Responses API other than a message."""
    return dig(value, "type") in _ITEMS and not dig(value, "role")


def is_message(value: object) -> bool:
    message = unwrapped(as_object(value))
    has_body = any(key in message for key in ("content", "tool_calls", "parts", "function_call"))
    return is_item(message) or (role_of(message) is not None and (has_body or {"from", "value"} <= message.keys()))


def read_messages(messages: Iterable[Any]) -> Iterator[Event]:
    for message in messages:
        if isinstance(message, dict):
            yield from _read_message(unwrapped(message))


def _read_message(message: Object) -> Iterator[Event]:
    role = role_of(message)
    if is_item(message):
        yield from read_content([message]).events
        return
    if role in (None, "system"):
        return
    content = read_content(first(message, "content", "parts", "value"), agent=role == "assistant")
    if role == "assistant":
        yield from _read_assistant(message, content)
    elif role == "tool" and not any(isinstance(event, Result) for event in content.events):
        failed = bool(message.get("error")) or message.get("status") == "error"
        text = content.text or text_at(message.get("error"), "message") or ""
        yield Result(text, text_at(message, "tool_call_id", "call_id"), content.screenshot, failed=failed)
    else:
        yield from content.events
        if content.text or content.screenshot:
            yield from read_user_text(Prompt(content.text, content.screenshot))


def _read_assistant(message: Object, content: Content) -> Iterator[Event]:
    if thought := text_at(message, "reasoning_content", "reasoning"):
        yield Said(thought, private=True)
    listed = first(message, "tool_calls", "toolCalls") or dig(message, "additional_kwargs", "tool_calls")
    calls = [*objects(decoded(listed)), *objects([message.get("function_call")])]
    in_content = {event.id for event in content.events if isinstance(event, Call) and event.id}
    for event in content.events:
        # An agent that has real tool calls does not also write them out.
        if isinstance(event, Said) and not event.private:
            yield from read_agent_text(event.text, may_call=not (calls or in_content))
        else:
            yield event
    for call in calls:
        if text_at(call, "id") not in in_content:
            yield from tool_call(call)


def has_part(messages: Iterable[Object], *kinds: str) -> bool:
    """Whether any message has a content block of one of `kinds`."""
    return any(part_kind(part) in kinds for message in messages for part in objects(message.get("content")))

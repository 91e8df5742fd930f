"""The parts of a message: text, pictures, thoughts, tool calls and their results."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from hansel_normalizer.loose import Object, as_list, as_object, as_text, decoded, dig, first, objects, text_at
from hansel_normalizer.transcript.events import Call, Event, Result, Said
from hansel_normalizer.transcript.written import calls_named

_TEXT = ("text", "input_text", "output_text", "user_prompt", "summary_text", "reasoning_text", "refusal")
_THOUGHTS = ("thinking", "reasoning")
_CALLS = ("tool_use", "server_tool_use", "mcp_tool_use", "tool_call", "function_call", "custom_tool_call", "mcp_call",
          "builtin_tool_call", "server_tool_call")  # fmt: skip
_ACTIONS = {"computer_call": "computer", "web_search_call": "web_search", "local_shell_call": "shell"}
_RESULT_ENDINGS = ("tool_result", "call_output", "call_response", "function_response", "tool_return")
_CALL_IDS = ("tool_use_id", "call_id", "tool_call_id", "toolCallId", "id")


@dataclass
class Content:
    text: str = ""
    screenshot: str | None = None
    events: list[Event] = field(default_factory=list)


def part_kind(part: Object) -> str:
    return (text_at(part, "type", "part_kind") or "text" * ("text" in part)).replace("-", "_")


def read_content(content: Any, *, agent: bool = False) -> Content:
    """In the agent's own message, text becomes events too, so that it keeps its place among the calls."""
    found = Content()
    texts: list[str] = []
    parts = content if isinstance(content, list) and all(map(_is_part, content)) else [as_text(content) or ""]
    for part in (_plain({"text": part} if isinstance(part, str) else part) for part in parts):
        if part_kind(part) not in _TEXT:
            found.screenshot = _picture(part) or found.screenshot
            found.events += _events(part)
        elif text := text_at(part, "text", "content", "refusal"):
            texts.append(text)
            if agent:
                _add_words(found.events, part, text)
    found.text = "\n".join(texts)
    return found


def _is_part(part: object) -> bool:
    return isinstance(part, str) or (isinstance(part, dict) and part_kind(_plain(part)) != "" and "url" not in part)


def _plain(part: Object) -> Object:
    """Gemini names a part's kind by its only key."""
    for key, kind in (("functionCall", "function_call"), ("functionResponse", "function_response")):
        if inner := as_object(first(part, key, kind)):
            return {**inner, "type": kind}
    return part


def _add_words(events: list[Event], part: Object, text: str) -> None:
    """Citations split one answer into many parts. What they quote was on the cited page."""
    last = events.pop() if events and isinstance(events[-1], Said) and not events[-1].private else None
    for citation in objects(part.get("citations")):
        if citation.get("url") and citation.get("cited_text"):
            page = {"url": citation["url"], "title": citation.get("title"), "text": citation["cited_text"]}
            events += [Call("read_page", id="citation"), Result(as_text(page) or "", "citation")]
    events.append(Said((last.text if isinstance(last, Said) else "") + text, private=bool(part.get("thought"))))


def _picture(part: Object) -> str | None:
    source = as_object(part.get("source")) or part
    kind, data = text_at(source, "media_type", "mimeType", "mime_type"), source.get("data")
    if kind and kind.startswith("image/") and isinstance(data, str):
        return f"data:{kind};base64,{data}"
    link = dig(part, "image_url", "url") or first(part, "image_url", "image")
    return link if isinstance(link, str) else None


def _events(part: Object) -> Iterator[Event]:
    kind = part_kind(part)
    if kind in _THOUGHTS:
        thought = first(part, "thinking", "reasoning", "text", "summary", "content")
        if not part.get("redacted") and (text := read_content(thought).text):
            yield Said(text, private=True)
    elif kind in _CALLS:
        yield from tool_call(part)
        # A tool that ran on the provider's side has its reply in the same part.
        if reply := text_at(part, "output", "result", "error"):
            yield Result(reply, text_at(part, "id"), failed=bool(part.get("error")))
    elif kind in _ACTIONS:
        for action in objects([part.get("action"), *as_list(part.get("actions"))]):
            yield Call(_ACTIONS[kind], action, text_at(part, *_CALL_IDS))
        if results := text_at(part, "results"):
            yield Result(results, text_at(part, *_CALL_IDS))
    elif kind.endswith(_RESULT_ENDINGS):
        yield _result(part)


def tool_call(call: Object) -> Iterator[Event]:
    function = as_object(call.get("function")) or call
    name = text_at(function, "name", "function", "toolName", "tool_name", "tool.name") or "tool"
    arguments = first(function, "arguments", "input", "args", "parameters", "tool.args")
    return calls_named(name, decoded(arguments), text_at(call, *_CALL_IDS))


def _result(part: Object) -> Result:
    output = first(part, "content", "output", "result", "response")
    content = read_content([output] if _picture(as_object(output)) else output)
    url = text_at(output, "current_url") or text_at(part, "current_url")
    return Result(
        text=content.text,
        call_id=text_at(part, *_CALL_IDS),
        screenshot=content.screenshot,
        url=url,
        failed=bool(first(part, "is_error", "isError")),
    )

"""Fills a span from the free-form input and output that tracers record."""

from collections.abc import Iterator
from typing import Any

from hansel_normalizer.loose import Object, as_list, as_object, as_text, decoded, dig, first, objects, text_at
from hansel_normalizer.traces.span import Span
from hansel_normalizer.transcript.documents import replies_in
from hansel_normalizer.transcript.events import Call, Event, Prompt, Result
from hansel_normalizer.transcript.messages import is_message, read_messages, unwrapped
from hansel_normalizer.transcript.parts import read_content, tool_call
from hansel_normalizer.transcript.written import read_agent_text


def messages_in(value: Any) -> list[Object]:
    value = decoded(value)
    listed = as_list(value) or as_list(first(value, "messages", "input", "contents"))
    # LangChain sends a batch of conversations, here always of one.
    return [message for message in as_list(dig(listed, 0)) or listed if is_message(message)]


def fill_model(span: Span, given: Any, made: Any) -> None:
    span.is_model = True
    prompt = decoded(given)
    prompt = prompt if isinstance(prompt, str) else first(prompt, "prompt", "input")
    span.given = list(read_messages(messages_in(given))) or ([Prompt(prompt)] if isinstance(prompt, str) else [])
    span.made = list(_reply(made))


def _reply(made: Any) -> Iterator[Event]:
    value = decoded(made)
    calls = [call for call in objects(value) if first(call, "tool.name", "toolName", "function")]
    if messages := replies_in(value):
        yield from read_messages(messages)
    elif calls:
        for call in calls:
            yield from tool_call(call)
    elif first(value, "tool_calls", "toolCalls") or objects(dig(value, "content")):
        yield from read_messages([{**value, "role": "assistant"}])
    elif text := as_text(value if isinstance(value, str) else made):
        yield from read_agent_text(text)


def fill_tool(span: Span, name: str, given: Any, made: Any, *, error: str | None = None) -> None:
    arguments = decoded(given)
    if isinstance(dig(arguments, "kwargs"), dict):
        positional = dig(arguments, "args", 0)
        arguments = {
            **({} if positional is None else as_object(positional) or {"input": positional}),
            **arguments["kwargs"],
        }
    if not isinstance(arguments, dict):
        arguments = {} if arguments is None else {"input": arguments}
    span.call = Call(name, arguments, f"span {span.id}")
    message = unwrapped(as_object(decoded(made)))
    content = read_content(message.get("content") if is_message(message) else made)
    if content.text or content.screenshot or error:
        span.result = Result(content.text or error or "", span.call.id, content.screenshot, failed=bool(error))


def fill_chain(span: Span, given: Any, made: Any) -> None:
    span.given, span.made = list(read_messages(messages_in(given))), list(read_messages(messages_in(made)))
    task, answer = decoded(given), decoded(made)
    if not span.given:
        task = task if isinstance(task, str) else first(task, "task", "question", "query", "input", "prompt")
        span.task = as_text(task) if isinstance(task, str) else None
    if isinstance(answer, dict):
        answer = None if span.made else first(answer, "output", "final_output", "final_answer", "answer", "result")
    span.answer = text_at({"answer": answer}, "answer") if isinstance(answer, str | int | float) else None

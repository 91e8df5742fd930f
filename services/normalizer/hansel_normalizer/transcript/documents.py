"""The envelopes that a list of messages is saved in."""

import re
from collections.abc import Iterator
from typing import Any

from hansel.contracts.trajectory import Agent, Trajectory
from hansel.errors import BadInputError
from hansel_normalizer.loose import Object, as_list, as_object, decoded, dig, first, moment, objects, text_at
from hansel_normalizer.transcript.messages import is_message, read_messages
from hansel_normalizer.transcript.steps import follow

_LISTS = ("messages", "history", "conversation", "conversations", "trajectory", "transcript", "contents", "items")
_HOLDERS = ("request", "body", "kwargs", "values", "channel_values", "state", "input", "inputs", "output", "outputs")
_NO_PREDICTION = re.compile(r"No answer found|\[Failed\]")
"""What a harness writes in place of the answer that its agent never gave."""


def messages_of(document: Any) -> list[Object]:
    """The messages of a request, a saved state or a bare list, with the reply if that is beside them."""
    holders = [document, *(dig(document, key) for key in _HOLDERS)]
    lists = [document, *(dig(holder, key) for holder in holders for key in _LISTS)]
    found = max((objects(value) for value in lists if any(map(is_message, as_list(value)[:5]))), key=len, default=[])
    return [*found, *replies_in(dig(document, "response") or {"choices": dig(document, "choices")})] if found else []


def replies_in(response: Any) -> list[Object]:
    """The messages in a model's response, as any common client returns it."""
    response = decoded(response)
    generation = dig(response, "generations", 0, 0)
    message = (
        dig(response, "choices", 0, "message")
        or dig(generation, "message")
        or dig(response, "candidates", 0, "content")
    )
    if isinstance(message, dict):
        return [{"role": "assistant", **message}]
    if text := text_at(generation, "text"):
        return [{"role": "assistant", "content": text}]
    return [item for item in as_list(response) or as_list(dig(response, "output")) or [response] if is_message(item)]


def loose_messages(record: Any) -> Iterator[tuple[str, Any]]:
    """A message alone on a line, or in a top-level array, is a piece of one run."""
    found = as_object(record)
    if is_message(found) or ("content" in found and isinstance(first(found, "role", "source"), str)):
        yield "", record


def read_conversation(
    document: Any, messages: list[Object] | None = None, *, agent: str | None = None, start_url: str | None = None
) -> Iterator[Trajectory]:
    """The run in `document`. Its `answer` is never read: beside a transcript, that is as a rule the gold answer."""
    messages = messages or messages_of(document)
    run = follow(read_messages(messages), start_url=start_url)
    if not run.steps:
        raise BadInputError("not a run: it holds messages, but none from an agent.")
    envelope = as_object(document)
    run.id = text_at(envelope, "id", "task_id", "run_id", "session_id", "question_id", "sample_id")
    run.task = text_at(envelope, "question") or run.task or text_at(envelope, "task", "prompt")
    if not run.answer and (prediction := text_at(envelope, "prediction")) and not _NO_PREDICTION.match(prediction):
        run.answer = prediction
    models = (text_at(holder, "model", "model_id", "model_name") for holder in (envelope, *reversed(messages)))
    run.agent = Agent(name=agent, model=next(filter(None, models), None))
    run.started_at = moment(first(envelope, "started_at", "start_time", "created_at", "created", "timestamp"))
    yield run

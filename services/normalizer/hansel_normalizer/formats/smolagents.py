"""smolagents: its memory as messages or as steps. Calls are Python reprs, or code."""

from collections.abc import Iterator
from typing import Any

from hansel.contracts.trajectory import Agent, Trajectory
from hansel_normalizer.loose import Object, as_object, dig, first, moment, objects, text_at
from hansel_normalizer.plugin import Format
from hansel_normalizer.transcript.documents import messages_of
from hansel_normalizer.transcript.events import Event, Prompt, Result, Said
from hansel_normalizer.transcript.messages import read_messages
from hansel_normalizer.transcript.parts import tool_call
from hansel_normalizer.transcript.steps import follow
from hansel_normalizer.transcript.written import read_agent_text


def _is_memory_step(value: object) -> bool:
    keys = as_object(value).keys()
    return (
        {"observations", "tool_calls"} <= keys
        or {"task", "task_images"} <= keys
        or {"plan", "model_output_message"} <= keys
    )


def _entries(document: Any) -> list[Object]:
    return objects(first(document, "intermediate_steps", "steps")) or messages_of(document) or objects(document)


def _recognizes(document: Any) -> bool:
    return {"intermediate_steps", "question"} <= as_object(document).keys() or any(
        _is_memory_step(entry) or entry.get("role") in ("tool-call", "tool-response") for entry in _entries(document)
    )


def _read(document: Any) -> Iterator[Trajectory]:
    run = follow(event for entry in _entries(document) for event in _events(entry))
    run.id = text_at(document, "task_id", "id")
    run.task = text_at(document, "question") or run.task
    # The benchmark script calls the agent's answer `answer`, and the gold one `true_answer`.
    own = ("prediction", "output", *(["answer"] if "true_answer" in as_object(document) else []))
    finals = [text_at(entry, "action_output") for entry in _entries(document) if entry.get("is_final_answer")]
    run.answer = text_at(document, *own) or dig(finals, -1) or run.answer
    run.agent = Agent(name="smolagents", model=text_at(document, "model_id", "agent_name"))
    run.started_at = moment(dig(document, "start_time") or dig(document, "timing", "start_time"))
    yield run


def _events(entry: Object) -> Iterator[Event]:
    if not _is_memory_step(entry):
        yield from read_messages([entry])
        return
    if task := text_at(entry, "task"):
        yield Prompt(task)
    for said in read_agent_text(text_at(entry, "model_output", "plan") or ""):
        if isinstance(said, Said):
            yield Said(said.text, private=True)
    for call in objects(entry.get("tool_calls")):
        yield from tool_call(call)
    error = text_at(entry.get("error"), "message")
    if observations := error or text_at(entry, "observations"):
        yield Result(observations, failed=bool(error))


FORMAT = Format(
    name="smolagents",
    description="smolagents runs, of code and tool-calling agents",
    shows="the task, answer, searches, and the pages that were printed",
    lacks="a page that code fetched and never printed",
    recognizes=_recognizes,
    pieces=lambda record: [("", record)] if _is_memory_step(record) else [],
    read=_read,
)

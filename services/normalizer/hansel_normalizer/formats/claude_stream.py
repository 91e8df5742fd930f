"""Claude Code's events, one a line: `--output-format stream-json`, or a saved session."""

from collections.abc import Iterator
from typing import Any

from hansel.contracts.trajectory import Agent, Trajectory
from hansel_normalizer.loose import Object, as_object, first, moment, text_at
from hansel_normalizer.plugin import Format
from hansel_normalizer.transcript.events import Event, Prompt, Said
from hansel_normalizer.transcript.messages import read_messages
from hansel_normalizer.transcript.steps import follow

_KEPT = ("type", "subtype", "message", "result", "structured_output", "is_error", "model", "claude_code_version",
         "version", "timestamp", "parent_tool_use_id", "isSidechain", "isMeta", "isSynthetic", "uuid")  # fmt: skip
_SESSION_NOTES = ("summary", "file-history-snapshot")


def _pieces(record: Any) -> Iterator[tuple[str, Object]]:
    event = as_object(record)
    session = text_at(event, "session_id", "sessionId")
    is_turn = event.get("type") in ("user", "assistant") and isinstance(event.get("message"), dict)
    is_note = event.get("type") in _SESSION_NOTES and first(event, "leafUuid", "messageId")
    is_frame = event.get("type") in ("system", "result") and ("subtype" in event or "result" in event)
    is_other = (
        session and "type" in event and first(event, "uuid", "operation") and not first(event, "messages", "role")
    )
    if is_turn or is_note or is_frame or is_other:
        yield session or "", {"session": session, **{key: event[key] for key in _KEPT if key in event}}


def _read(events: list[Object]) -> Iterator[Trajectory]:
    events = list({text_at(event, "uuid") or index: event for index, event in enumerate(events)}.values())
    if not any(event["type"] in ("assistant", "result") for event in events):
        return
    run = follow(found for event in events for found in _events(event))
    start = next((event for event in events if event.get("subtype") == "init"), {})
    results = [event for event in events if event["type"] == "result"]
    if results:
        failed = results[-1].get("is_error")
        run.answer = None if failed else text_at(results[-1], "structured_output", "result") or run.answer
    elif start:
        run.answer = None  # A stream always ends with its result, so this one was cut short.
    run.id = events[-1]["session"]
    run.agent = Agent(
        name="claude-code",
        version=text_at(start, "claude_code_version") or text_at(events[-1], "version"),
        model=text_at(start, "model")
        or next(filter(None, (text_at(event.get("message"), "model") for event in events)), None),
    )
    run.started_at = next(filter(None, (moment(event.get("timestamp")) for event in events)), None)
    yield run


def _events(event: Object) -> Iterator[Event]:
    """What a sub-agent is told and says is neither the task nor the answer; nor is what the harness slips in."""
    aside = any(event.get(key) for key in ("parent_tool_use_id", "isSidechain", "isMeta", "isSynthetic"))
    for found in read_messages(
        [{"role": event["type"], **as_object(event.get("message"))}] if "message" in event else []
    ):
        if not aside or not isinstance(found, Prompt | Said):
            yield found
        elif isinstance(found, Said):
            yield Said(found.text, private=True)


FORMAT = Format(
    name="claude-code",
    description="Claude Code and Agent SDK events: stream JSON and saved sessions",
    shows="the answer, and browsing through MCP tools, shell commands, WebFetch and WebSearch",
    lacks="in a stream, the task; of a long snapshot, all but its preview and what was searched for in it",
    pieces=_pieces,
    read=_read,
)

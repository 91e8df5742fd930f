"""Magentic-One: an orchestrator and its team. The web surfer tells its action, and then the page after it."""

import re
from collections.abc import Iterator
from typing import Any

from hansel.contracts.trajectory import Agent, Trajectory
from hansel_normalizer.loose import Object, first, objects, text_at
from hansel_normalizer.pages import web_surfer
from hansel_normalizer.plugin import Format
from hansel_normalizer.transcript.events import Call, Event, Result, Said
from hansel_normalizer.transcript.parts import read_content
from hansel_normalizer.transcript.phrases import read_phrase
from hansel_normalizer.transcript.steps import follow

_TEAM = re.compile(r"(?:MagenticOne)?Orchestrator|(?:Multimodal)?WebSurfer")
_SURFER = re.compile(r"\w*Surfer")
_PAGE_FOLLOWS = re.compile(r"\n\n(?=Here is a screenshot of|The web browser is open)")
_FINAL_ANSWER = re.compile(r"^FINAL ANSWER:", re.MULTILINE)
_CONSOLE = re.compile(r"\n(?:SCENARIO\.PY|RUN\.SH|Traceback \(most|/\S+\.py:\d+: |\[prompt_tokens|-{10} )")


def _speaker(message: Object) -> str:
    return text_at(message, "source", "name", "role") or ""


def _messages(document: Any) -> list[Object]:
    return objects(first(document, "history", "messages") or document)


def _read(document: Any) -> Iterator[Trajectory]:
    turns = [(_speaker(message), read_content(message.get("content")).text) for message in _messages(document)]
    asked = [text for speaker, text in turns if speaker.lower() in ("human", "user", "userproxy")]
    team = [(speaker, text) for speaker, text in turns if speaker.lower() not in ("human", "user", "userproxy")]
    run = follow(event for speaker, text in team for event in _events(speaker, text))
    run.id = text_at(document, "question_ID", "id")
    run.task = (text_at(document, "question") or "".join(asked[:1])).strip() or None
    run.answer = _answer(team)
    run.agent = Agent(name="magentic-one")
    yield run


def _events(speaker: str, text: str) -> Iterator[Event]:
    if not _SURFER.match(speaker):
        # The ledger and the choice of the next speaker are bookkeeping; the instruction says what was meant.
        if not text.startswith(("Updated Ledger:", "Next speaker")) and "Terminal" not in speaker:
            yield Said(text, private=True)
    elif web_surfer.read(text):
        yield from list(read_phrase(_PAGE_FOLLOWS.split(text, maxsplit=1)[0])) or [Call("read_page")]
        yield Result(text)
    elif "File" not in speaker:
        # It answered a question about the page, or summarized it, with a model.
        yield Call("summarize_page")
        yield Result(_FINAL_ANSWER.split(_CONSOLE.split(text)[0])[0])


def _answer(team: list[tuple[str, str]]) -> str | None:
    for _, text in reversed(team[-3:]):
        *before, answer = _FINAL_ANSWER.split(text)
        if before:
            return _CONSOLE.split(answer)[0].strip() or None
    # AgentChat has no marker: there the orchestrator's closing message is the answer.
    speaker, text = team[-1]
    return text.strip() or None if speaker == "MagenticOneOrchestrator" else None


FORMAT = Format(
    name="magentic-one",
    description="Magentic-One transcripts, from AutoGen or the Who&When data set",
    shows="the task, answer, URLs, actions, and the text in the viewport",
    lacks="text outside the viewport; what it has may be OCR, with its slips",
    recognizes=lambda document: any(
        _TEAM.match(_speaker(message)) and "content" in message for message in _messages(document)
    ),
    read=_read,
)

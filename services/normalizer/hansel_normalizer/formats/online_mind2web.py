"""Online-Mind2Web's `result.json`: the task, the answer, and each action and thought as a phrase."""

from collections.abc import Iterator

from hansel.contracts.trajectory import Trajectory
from hansel_normalizer.loose import Object, as_list, as_object, as_text, dig, text_at
from hansel_normalizer.plugin import Format
from hansel_normalizer.transcript.events import Call, Event, Result, Said
from hansel_normalizer.transcript.phrases import read_phrase
from hansel_normalizer.transcript.steps import follow


def _read(document: Object) -> Iterator[Trajectory]:
    run = follow(_events(document), start_url=text_at(document, "website", "start_url"))
    run.id, run.task = text_at(document, "task_id"), text_at(document, "task", "confirmed_task")
    run.answer = text_at(document, "final_result_response", "agent_final_answer")
    yield run


def _events(document: Object) -> Iterator[Event]:
    for index, action in enumerate(as_list(document["action_history"])):
        if thought := as_text(dig(document, "thoughts", index)) or text_at(action, "thought"):
            yield Said(thought, private=True)
        phrase = text_at(action, "action") or as_text(action) or ""
        yield from list(read_phrase(phrase)) or [Call("unknown")]
        yield Result(url=text_at(action, "url"))


FORMAT = Format(
    name="online-mind2web",
    description="Online-Mind2Web's result.json",
    shows="the task, answer, thoughts, actions, and the URLs that were typed",
    lacks="page text, and where a click led",
    recognizes=lambda document: (
        isinstance(dig(document, "action_history"), list)
        and not as_object(document).keys().isdisjoint({"task", "confirmed_task", "final_result_response"})
    ),
    read=_read,
)

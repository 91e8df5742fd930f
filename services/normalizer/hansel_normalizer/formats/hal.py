"""Traces of the Holistic Agent Leaderboard's harness: the Weave calls of many tasks, in `raw_logging_results`.

Written from the source of the harness, of Weave and of the two scaffolds, with no real trace to check it against.
"""

from collections.abc import Iterator
from typing import Any

from hansel.contracts.trajectory import Agent
from hansel_normalizer.loose import Object, as_list, as_object, dig, first, moment, objects, text_at
from hansel_normalizer.plugin import Format
from hansel_normalizer.traces.payloads import fill_model, messages_in
from hansel_normalizer.traces.span import Span
from hansel_normalizer.traces.story import read_spans
from hansel_normalizer.transcript.events import Event, Prompt
from hansel_normalizer.transcript.messages import is_message, read_messages


def _pieces(record: Any) -> Iterator[tuple[str, Span]]:
    config = as_object(dig(record, "config"))
    wrapped = "raw_logging_results" in as_object(record)
    for call in objects(record["raw_logging_results"] if wrapped else [record]):
        task = text_at(call, "weave_task_id") or text_at(call.get("attributes"), "weave_task_id")
        if task := task or (text_at(call, "task_id") if wrapped else None):
            yield task, _span(call, task, config)


def _span(call: Object, task: str, config: Object) -> Span:
    inputs = call.get("inputs")
    model = text_at(config.get("agent_args"), "model_name") or text_at(inputs, "model")
    span = Span(
        trace=task,
        id=text_at(call, "id"),
        parent=text_at(call, "parent_id"),
        start=moment(first(call, "started_at", "created_timestamp")),
        agent=Agent(name=text_at(config, "agent_name"), version=text_at(config, "agent_version"), model=model),
    )
    if is_message(call):
        span.is_model, span.made = True, list(read_messages([call]))
    # The chains above a LangChain model repeat its prompt, so only their place in the tree is kept.
    elif "langchain.Chain." not in (text_at(call, "op_name") or "") and messages_in(inputs):
        fill_model(span, inputs, _output(call))
        span.given = _with_last_screenshot(span.given)
    return span


def _output(call: Object) -> Any:
    """Early versions kept a list of replies as text; Weave puts a LangChain run's outputs in a list of one."""
    output = first(call, "output", "outputs")
    output = dig(output, "outputs") or output
    return output[0] if len(as_list(output)) == 1 else output


def _with_last_screenshot(given: list[Event]) -> list[Event]:
    """Earlier screenshots were the last of an earlier call."""
    return [*(Prompt(event.text) if isinstance(event, Prompt) else event for event in given[:-1]), *given[-1:]]


FORMAT = Format(
    name="hal",
    description="HAL harness uploads: the browser-use scaffold and the generalist agent",
    shows="the task, answer, URLs, actions and page text, from the prompts sent to the model",
    lacks="whatever came after the last model call; not checked against a real trace",
    pieces=_pieces,
    read=read_spans,
)

"""Spans and model calls: OTLP, SDK dumps, Langfuse and HAL."""

import base64
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.normalizer.logs import ANSWER, SAMPLES, TASK, URL, actions, chat, lines, read, read_one, shown

TRACE = "ab" * 16
MESSAGES = chat(("visit", {"url": URL}, "Fjord kettle $24.50"))


def span(number, parent, attributes, trace=TRACE):
    return {
        "traceId": trace,
        "spanId": f"{number:016x}",
        "parentSpanId": f"{parent:016x}" if parent else "",
        "startTimeUnixNano": str((1_777_887_000 + number) * 10**9),
        "attributes": [{"key": key, "value": {"stringValue": value}} for key, value in attributes.items()],
    }


def model(number, parent, given, made):
    values = {
        "input.value": json.dumps({"messages": given}),
        "output.value": json.dumps({"choices": [{"message": made}]}),
    }
    return span(number, parent, {"openinference.span.kind": "LLM", **values})


def tool(number, parent, name, arguments, output):
    values = {"gen_ai.tool.call.arguments": json.dumps(arguments), "gen_ai.tool.call.result": output}
    return span(number, parent, {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name, **values})


def export(*spans):
    return {"resourceSpans": [{"scopeSpans": [{"spans": list(spans)}]}]}


SPANS = [
    span(1, None, {"openinference.span.kind": "AGENT", "input.value": TASK, "output.value": ANSWER}),
    model(2, 1, MESSAGES[:1], MESSAGES[1]),
    tool(3, 1, "visit", {"url": URL}, "Fjord kettle $24.50"),
    model(4, 1, MESSAGES[:3], MESSAGES[3]),
]


@given(st.lists(st.sampled_from(SPANS), max_size=4).flatmap(lambda repeats: st.permutations([*SPANS, *repeats])))
def test_spans_that_repeat_or_come_out_of_order_give_the_same_run(spans):
    assert read_one(lines(*map(export, spans))) == read_one(export(*SPANS))


@pytest.mark.parametrize("missing", range(len(SPANS)))
def test_a_call_is_told_once_whichever_span_is_missing(missing):
    run = read_one(export(*SPANS[:missing], *SPANS[missing + 1 :]))
    assert (run.id, run.task, run.answer) == (TRACE, TASK, ANSWER)
    assert shown(run) == {URL: "Fjord kettle $24.50"}
    assert len(actions(run, "navigate")) == 1


def test_interleaved_traces_are_separate_runs_and_one_without_an_agent_is_none():
    other = [{**found, "traceId": base64.b64encode(b"\xcd" * 16).decode()} for found in SPANS]
    plain = span(9, None, {"http.request.method": "GET"}, trace="ef" * 16)
    runs, problems = read([export(first, second, plain) for first, second in zip(SPANS, other, strict=True)])
    assert ([run.id for run in runs], problems) == ([TRACE, "cd" * 16], [])
    assert "not a run" in read(export(plain))[1][0].message


def test_a_tool_that_asks_a_model_returns_an_extract():
    inner = model(5, 3, [{"role": "user", "content": "Shorten this."}], {"content": "It is $77."})
    run = read_one(export(*SPANS[1:], inner))
    assert (shown(run), shown(run, "extracted")) == ({}, {URL: "Fjord kettle $24.50"})
    assert (run.task, run.answer) == (TASK, ANSWER)


def test_a_sub_agents_report_is_not_a_page():
    run = read_one(
        export(SPANS[0], tool(2, 1, "web_research", {}, "It is $77."), tool(3, 2, "visit", {"url": URL}, "$24.50"))
    )
    assert (shown(run), shown(run, "extracted")) == ({URL: "$24.50"}, {})


def test_a_helpers_span_gives_neither_the_task_nor_the_answer():
    helper = span(5, 1, {"openinference.span.kind": "CHAIN", "input.value": "tidy this", "output.value": "tidied"})
    run = read_one(export(span(1, None, {}), *SPANS[1:], helper))
    assert (run.task, run.answer) == (TASK, ANSWER)


def test_spans_without_content_still_make_a_run():
    run = read_one(export(span(1, None, {"gen_ai.operation.name": "chat", "gen_ai.request.model": "gpt-5.4"})))
    assert (run.agent.model, run.steps, run.answer) == ("gpt-5.4", [], None)


def test_spans_that_are_each_others_parents_are_read():
    assert read_one(export(model(2, 4, MESSAGES[:1], MESSAGES[1]), span(4, 2, {}))).id == TRACE


def test_hal_gives_a_run_for_each_task_and_skips_the_scaffolds_worked_example():
    browser, generalist = (json.loads((SAMPLES / name).read_bytes()) for name in ("hal.json", "hal.generalist.json"))
    browser["raw_logging_results"] += generalist["raw_logging_results"]
    runs, problems = read(browser)
    assert ([(run.id, run.answer) for run in runs], problems) == ([("kettle-1", ANSWER), ("kettle-2", ANSWER)], [])
    assert [action.type for step in runs[0].steps for action in step.actions] == ["navigate", "answer"]


def test_hal_tells_a_model_call_once_though_langchain_and_the_client_both_log_it():
    log = json.loads((SAMPLES / "hal.json").read_bytes())
    calls = log["raw_logging_results"]
    calls += [{**call, "id": f"client {call['id']}", "parent_id": None} for call in calls if "Llm" in call["op_name"]]
    assert read_one(log) == read_one((SAMPLES / "hal.json").read_bytes())


@pytest.mark.parametrize(
    "calls",
    [
        [{"task_id": "k", "inputs": {"messages": MESSAGES[:3]}, "outputs": [ANSWER]}],
        [{"weave_task_id": "k", **message} for message in MESSAGES],
    ],
    ids=["first layout", "flat messages"],
)
def test_hal_in_its_other_shapes(calls):
    run = read_one({"config": {}, "raw_logging_results": calls})
    assert (run.id, run.task, run.answer, shown(run)) == ("k", TASK, ANSWER, {URL: "Fjord kettle $24.50"})

"""Any page reader works inside any container."""

import json

import pytest

from tests.normalizer.logs import ANSWER, TASK, URL, chat, read_one, shown

ASKED = "https://shop.example/old-link"
PRICE = "Fjord kettle $24.50"
NOISE = "the agent's own words"

# Each observation, and the address and title that it gives.
OBSERVATIONS = {
    "browser-use 0.1": (
        f"Current url: {URL}\nAvailable tabs:\n[TabInfo(page_id=0, url='{URL}', title='Kettles')]\n"
        f"Interactive elements from current page:\n[Start of page]\n{PRICE}\n[End of page]\nCurrent step: 2/9\n"
        f"Action result 1/1: {NOISE}",
        URL,
        "Kettles",
    ),
    "browser-use 0.8": (
        f"<agent_history>\n{NOISE}\n<browser_state>\nInteractive elements:\n{NOISE}\n</browser_state>\n"
        "</agent_history>\n"
        f"<browser_state>\nCurrent tab: B2\nAvailable tabs:\nTab A1: {ASKED} - Old\nTab B2: {URL} - Kettles\n"
        f"Interactive elements:\n{PRICE}\n</browser_state>\n<read_state>\n{NOISE}\n</read_state>",
        URL,
        None,
    ),
    "Playwright MCP": (
        f"### Ran Playwright code\n```js\n// {NOISE}\n```\n### Page\n- Page URL: {URL}\n- Page Title: Kettles\n"
        f"### Snapshot\n```yaml\n- paragraph [ref=e2]: {PRICE}\n```",
        URL,
        "Kettles",
    ),
    "early Playwright MCP": (
        f"- Ran Playwright code:\n```js\n// {NOISE}\n```\n\n- Page URL: {URL}\n- Page Title: Kettles\n"
        f"- Page Snapshot\n```yaml\n- paragraph [ref=s1e2]: {PRICE}\n```",
        URL,
        "Kettles",
    ),
    "DevTools": (
        f'{NOISE}\n## Latest page snapshot\nuid=1_0 RootWebArea "Kettles" url="{URL}"\n  uid=1_1 StaticText "{PRICE}"\n'
        '  uid=1_2 Iframe\n    uid=1_3 RootWebArea "Ad" url="https://ads.example/"',
        URL,
        "Kettles",
    ),
    "tree under a heading": (
        f'page:\n  title: Kettles\n  url: "{URL}"\nsnapshot:\n- main\n  - StaticText "{PRICE}"',
        URL,
        "Kettles",
    ),
    "tree above a footer": (
        f"OBSERVATION:\n[1] RootWebArea 'Kettles' focused: True\n\t[7] StaticText '{PRICE}'\nURL: {URL}\n"
        f"PREVIOUS ACTION: {NOISE}",
        URL,
        "Kettles",
    ),
    "OCR": (
        f"I typed '{NOISE}' into 'Search'.\n\nHere is a screenshot of [Kettles]({URL}). The viewport shows all.\n"
        f"Automatic OCR of the page screenshot has detected the following text:\n\n{PRICE}\n<Image>\n{NOISE}",
        URL,
        "Kettles",
    ),
    "viewport text": (
        f"I clicked '{NOISE}'.\n\nThe web browser is open to the page [Kettles]({URL}).\nThe viewport shows all\n"
        f"The following text is visible in the viewport:\n\n{PRICE}\nHere is a screenshot of the page.",
        URL,
        "Kettles",
    ),
    "text browser": (
        f"Address: {URL}\nTitle: Kettles\nViewport position: 1 of 1.\n{'=' * 23}\n{PRICE}",
        URL,
        "Kettles",
    ),
    "reader service": (f"Title: Kettles\n\nURL Source: {URL}\n\nMarkdown Content:\n{PRICE}", URL, "Kettles"),
    "JSON": (
        json.dumps({"data": {"markdown": PRICE, "metadata": {"sourceURL": URL, "title": "Kettles"}}}),
        URL,
        "Kettles",
    ),
    "HTML": (f"<html><title>Kettles</title><script>{NOISE}</script><p>Fjord <b>kettle</b> $24.50", ASKED, "Kettles"),
    "Markdown": (f"# Kettles\n\n* {PRICE}", ASKED, None),
}


def in_anthropic(reply):
    call = {"type": "tool_use", "id": "t", "name": "open", "input": {"url": ASKED}}
    result = {"type": "tool_result", "tool_use_id": "t", "content": [{"type": "text", "text": reply}]}
    return [{"role": "assistant", "content": [call]}, {"role": "user", "content": [result]}]


def in_responses(reply):
    call = {"type": "function_call", "call_id": "c", "name": "open", "arguments": json.dumps({"url": ASKED})}
    return [call, {"type": "function_call_output", "call_id": "c", "output": json.dumps({"result": reply})}]


def in_gemini(reply):
    return {
        "contents": [
            {"role": "model", "parts": [{"functionCall": {"name": "open", "args": {"url": ASKED}}}]},
            {"role": "user", "parts": [{"functionResponse": {"name": "open", "response": {"output": reply}}}]},
        ]
    }


def in_tags(reply):
    call = json.dumps({"name": "open", "arguments": {"url": ASKED}})
    return [
        {"role": "assistant", "content": f"<tool_call>{call}</tool_call>"},
        {"role": "user", "content": f"<tool_response>\n{reply}\n</tool_response>"},
    ]


def in_labelled_lines(reply):
    return [
        {"role": "user", "content": TASK},
        {"role": "assistant", "content": f"Thought: Look.\nAction: open\nAction Input: {ASKED}\nObservation: {NOISE}"},
        {"role": "user", "content": f"Observation: {reply}"},
        {"role": "assistant", "content": f"Final Answer: {ANSWER}"},
    ]


def in_code(reply):
    return chat(("python_interpreter", {"code": f"print(visit_webpage('{ASKED}'))"}, f"Execution logs:\n{reply}"))


def in_a_span(reply):
    attributes = {"openinference.span.kind": "TOOL", "input.value": ASKED, "output.value": reply}
    return {"name": "open", "context": {"trace_id": "0x1", "span_id": "0x2"}, "attributes": attributes}


def in_chat(reply):
    return chat(("open", {"url": ASKED}, reply))


@pytest.mark.parametrize(
    "container", [in_chat, in_anthropic, in_responses, in_gemini, in_tags, in_labelled_lines, in_code, in_a_span]
)
@pytest.mark.parametrize("kind", OBSERVATIONS)
def test_the_page_is_found(kind, container):
    reply, url, title = OBSERVATIONS[kind]
    run = read_one(container(reply))
    [(found, text)] = shown(run).items()
    assert (found, run.steps[1].title) == (url, title)
    assert PRICE in text
    assert NOISE not in text
    assert {step.url for step in run.steps} == {"about:blank", url}

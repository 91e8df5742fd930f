"""What tool calls mean: where the agent is, whose words a reply holds, and which words are the answer."""

import json

import pytest

from hansel.contracts.trajectory import Target
from tests.normalizer.logs import ANSWER, TASK, URL, actions, chat, read_one, shown

VISIT = ("visit", {"url": URL}, "Fjord kettle $24.50")
SAVED = "/tmp/results/b7.txt"
PREVIEW = f'<persisted-output>\nOutput too large (90KB). Full output saved to: {SAVED}\n\nPreview (first 2KB):\n- link "Home" [ref=e1]\n...\n</persisted-output>'  # noqa: E501


def python(code, output):
    return "python_interpreter", {"code": code}, f"Execution logs:\n{output}\nLast output from code snippet:\nNone"


def shell(command, output):
    return "Bash", {"command": command}, output


@pytest.mark.parametrize(
    "exchanges",
    [
        [python('note = """It costs $77."""\nprint(note)', "It costs $77.")],
        [python("print(70 + 7)", "77")],
        [python(f'try:\n    visit_webpage("{URL}")\nexcept Exception:\n    print("It costs $77.")', "It costs $77.")],
        [python('print(search_agent("price?"))', "It costs $77.")],
        [shell("echo $((70 + 7))", "77")],
        [shell(f'curl -so /dev/null {URL}; echo "It costs $77."', "It costs $77.")],
        [("search_page", {"pattern": "$77"}, 'No matches found for "$77" on page.')],
        [("browser_find", {"text": "$77"}, '### Result\nNo matches found for "$77".')],
        [("deep_research", {"query": "price"}, "It costs $77.")],
        [("think", {"thought": "It costs $77."}, "It costs $77.")],
        [("calculator", {"expression": "70 + 7"}, "77")],
        [("Task", {"prompt": "Find the price"}, 'uid=1_1 StaticText "$77"')],
        [("search_memory", {"query": "kettle"}, "It costs $77.")],
        [("browser_type", {"text": "$77"}, "Typed '$77'")],
        [
            ("Write", {"file_path": "/w/n.txt", "content": 'uid=1_1 StaticText "$77"'}, "File created"),
            ("Read", {"file_path": "/w/n.txt"}, 'uid=1_1 StaticText "$77"'),
        ],
        [("visit", {"url": URL}, "Error fetching the webpage: 77 retries")],
    ],
)
def test_what_the_agent_made_itself_is_never_a_page(exchanges):
    run = read_one(chat(VISIT, *exchanges))
    assert shown(run) == {URL: "Fjord kettle $24.50"}
    assert shown(run, "extracted") == {}


@pytest.mark.parametrize(
    "exchanges",
    [
        [("WebFetch", {"url": URL, "prompt": "the price"}, "It costs $24.50.")],
        [
            ("download", {"url": URL}, "SUCCESS: saved\n9 pages"),
            ("ask_document", {"question": "price?"}, "It costs $24.50."),
        ],
    ],
)
def test_a_models_words_about_a_page_are_an_extract(exchanges):
    run = read_one(chat(*exchanges))
    assert (shown(run), shown(run, "extracted")) == ({}, {URL: "It costs $24.50."})


def test_a_model_asked_with_no_page_open_extracts_nothing():
    assert shown(read_one(chat(("ask_llm", {"prompt": "price?"}, "It costs $77."))), "extracted") == {}


def test_search_results_are_a_page_of_their_own_and_do_not_move_the_browser():
    results = {
        "query": "is it $77",
        "answer": "About $25.",
        "results": [{"title": "Fjord", "url": URL, "content": "$24"}],
    }
    run = read_one(chat(VISIT, ("web_search", {"query": "is it $77"}, json.dumps(results)), ("page_down", {}, "Dune")))
    assert shown(run) == {URL: "Fjord kettle $24.50\nDune", "search:?q=is+it+%2477": f"Fjord\n{URL}\n$24"}
    assert shown(run, "extracted") == {"search:?q=is+it+%2477": "About $25."}


@pytest.mark.parametrize(
    "exchanges",
    [
        [shell(f"agent-browser open {URL}", PREVIEW), shell(f"grep -i fjord {SAVED} | head", "Fjord kettle $24.50")],
        [("navigate", {"url": URL}, PREVIEW), ("Grep", {"pattern": "Fjord", "path": SAVED}, "Fjord kettle $24.50")],
        [shell(f"curl -s '{URL}' -o page.html", ""), shell("grep Fjord page.html", "Fjord kettle $24.50")],
        [python(f'url = "{URL}"\npage = visit_webpage(url)', ""), python("print(page[:99])", "Fjord kettle $24.50")],
    ],
)
def test_a_later_look_at_saved_output_belongs_to_the_page_that_was_saved(exchanges):
    run = read_one(chat(exchanges[0], ("visit", {"url": "https://other.example/"}, "Elsewhere"), exchanges[1]))
    assert shown(run)[URL].endswith("Fjord kettle $24.50")
    assert shown(run)["https://other.example/"] == "Elsewhere"


def test_one_command_may_open_several_pages():
    output = "\n".join(f'✓ {name}\n  https://{name}.example/\n- heading "{name}" [ref=e1]' for name in "ab")
    command = " && ".join(f"agent-browser open {name}.example && agent-browser snapshot" for name in "ab")
    run = read_one(chat(shell(command, output)))
    assert shown(run) == {f"https://{name}.example/": f'- heading "{name}" [ref=e1]' for name in "ab"}


def test_a_document_with_references_is_not_cut_down_to_them():
    document = 'Fjord kettle $24.50 [1]\n\n[1] Anon "On kettles"\n[2]: "A note"'
    assert shown(read_one(chat(("visit", {"url": URL}, document)))) == {URL: document}


def test_a_program_browses_when_it_is_run_and_not_when_it_is_written():
    code = f"await page.goto('{URL}');\nawait page.getByRole('button', {{ name: 'Sort' }}).click();"
    run = read_one(
        chat(("Write", {"file_path": "/w/a.js", "content": code}, "File created"), shell("node a.js", "Fjord $24.50"))
    )
    assert shown(run) == {URL: "Fjord $24.50"}
    assert actions(run, "click")[0].target == Target(role="button", name="Sort")


@pytest.mark.parametrize(
    ("snapshot", "call", "target"),
    [
        (
            '- button "Sort" [ref=e1]\n- link "Up" [ref=e12]',
            ("browser_click", {"ref": "e1"}),
            {"role": "button", "name": "Sort"},
        ),
        (
            '- button "Sort" [ref=e1]',
            ("Bash", {"command": "agent-browser click @e1"}),
            {"role": "button", "name": "Sort"},
        ),
        ('uid=3_1 button "Sort"', ("click", {"uid": "3_1"}), {"role": "button", "name": "Sort"}),
        ("[9] button 'Sort'", ("web_browser_click", {"element_id": 9}), {"role": "button", "name": "Sort"}),
        ("Text", ("browser_click", {"ref": "e1", "element": "Sort button"}), {"description": "Sort button"}),
        ("Text", ("click", {"selector": "#sort"}), {"selector": "#sort"}),
        ("Text", ("computer", {"action": "left_click", "coordinate": [3, 4]}), {"description": "point (3, 4)"}),
        ("Text", ("click", {"index": 4}), None),
    ],
)
def test_a_target_is_never_a_bare_index(snapshot, call, target):
    run = read_one(chat(("visit", {"url": URL}, snapshot), (*call, "Done")))
    assert actions(run, "click")[0].target == (target and Target(**target))


def test_playwrights_own_locator_names_the_target_and_submitting_presses_enter():
    reply = "### Ran Playwright code\n```js\nawait page.getByRole('textbox', { name: 'Query' }).fill('k');\n```"
    run = read_one(chat(("browser_type", {"target": "e5", "text": "k", "submit": True}, reply)))
    typing, pressing = actions(run, "type", "press")
    assert (typing.target, typing.value, pressing.value) == (Target(role="textbox", name="Query"), "k", "Enter")


def test_links_and_the_back_button_are_followed_where_no_reply_gives_an_address():
    run = read_one(
        chat(
            ("go", {"url": URL}, '- link "Fjord" [ref=e1]:\n  - /url: /kettles/fjord'),
            ("click", {"ref": "e1"}, "1.7 litres"),
            ("go_back", {}, "All kettles"),
        )
    )
    assert [step.url for step in run.steps] == ["about:blank", URL, f"{URL}/fjord", URL]


def test_replies_to_parallel_calls_are_matched_by_id():
    calls = [{"id": name, "name": "visit", "args": {"url": f"https://{name}.example/"}} for name in "ab"]
    replies = [{"role": "tool", "tool_call_id": name, "content": name.upper()} for name in "ba"]
    run = read_one([{"role": "assistant", "tool_calls": calls}, *replies])
    assert shown(run) == {"https://a.example/": "A", "https://b.example/": "B"}


def test_computer_use_gives_the_address_and_picture_after_each_action():
    picture = "data:image/png;base64,iVBORw0KGgo="
    output = {"type": "computer_screenshot", "image_url": picture, "current_url": URL}
    call = {"type": "computer_call", "call_id": "c", "action": {"type": "keypress", "keys": ["CTRL", "ENTER"]}}
    run = read_one([call, {"type": "computer_call_output", "call_id": "c", "output": output}])
    assert [(step.url, step.screenshot, step.text) for step in run.steps] == [(None, None, None), (URL, picture, None)]
    assert run.steps[0].actions[0].value == "Control+Enter"


def test_anthropics_server_tools_give_fetched_text_and_cited_passages():
    document = {"type": "document", "source": {"type": "text", "data": "Fjord kettle $24.50"}}
    cited = [{"url": "https://reviews.example/", "title": "Reviews", "cited_text": "Rated 4.5"}]
    content = [
        {"type": "server_tool_use", "id": "s", "name": "web_fetch", "input": {"url": URL}},
        {"type": "web_fetch_tool_result", "tool_use_id": "s", "content": {"url": URL, "content": document}},
        {"type": "text", "text": "It costs $24.50 and is "},
        {"type": "text", "text": "rated 4.5.", "citations": cited},
    ]
    run = read_one(
        {"messages": [{"role": "user", "content": TASK}], "response": {"role": "assistant", "content": content}}
    )
    assert shown(run) == {URL: "Fjord kettle $24.50", "https://reviews.example/": "Rated 4.5"}
    assert run.answer == "It costs $24.50 and is rated 4.5."


@pytest.mark.parametrize(
    ("messages", "answer"),
    [
        (chat(VISIT)[:-1], None),
        (chat(VISIT, ("submit_final_result", {"final_result": ANSWER}, "ok"), answer="Submitted."), ANSWER),
        (chat(("final_answer", {"answer": "A sub-agent's."}, "ok"), VISIT), ANSWER),
        (chat(python("price = 24.5", ""), python("final_answer(price)", ""))[:-1], "24.5"),
        (chat(("python", {"code": "final_answer(a + b)"}, "Last output from code snippet:\n55.5"))[:-1], "55.5"),
        (chat(VISIT, answer="<think>Is it $77?</think>It is $24.50."), "It is $24.50."),
        (chat(VISIT, answer="Run:\n```python\nprint(1)\n```"), "Run:\n```python\nprint(1)\n```"),
        (chat(VISIT, answer="It is $24.50.\nAction: buy it soon."), "It is $24.50.\nAction: buy it soon."),
    ],
)
def test_the_answer(messages, answer):
    assert read_one({"messages": messages, "answer": "gold"}).answer == answer


def test_a_follow_up_is_part_of_the_task():
    messages = [*chat(VISIT), {"role": "user", "content": "In euros?"}, {"role": "assistant", "content": "22 €"}]
    run = read_one(messages)
    assert (run.task, run.answer, shown(run)) == (f"{TASK}\nIn euros?", "22 €", {URL: "Fjord kettle $24.50"})


def test_a_reply_inside_the_agents_message_counts_only_in_a_one_message_rollout():
    rollout = "<search>fjord</search><information>Fjord $24.50</information><answer>$24.50</answer>"
    assert shown(read_one(chat(answer=rollout))) == {"search:?q=fjord": "Fjord $24.50"}
    assert shown(read_one(chat(VISIT, answer=rollout))) == {URL: "Fjord kettle $24.50"}


@pytest.mark.parametrize(
    "reply", ["ok", f"Navigating to {URL} returned status code 200", "await page.getByLabel('Find').fill('$77');"]
)
def test_a_tools_receipt_is_not_page_text(reply):
    assert shown(read_one(chat(("navigate_browser", {"url": URL}, reply)))) == {}


@pytest.mark.parametrize(("prediction", "answer"), [("$24.50", "$24.50"), ("No answer found.", None)])
def test_a_harness_note_is_not_an_answer(prediction, answer):
    assert read_one({"messages": chat(VISIT)[:-1], "prediction": prediction}).answer == answer

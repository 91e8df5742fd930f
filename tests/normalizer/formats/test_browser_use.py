"""browser-use histories in each layout."""

import pytest

from hansel.contracts.trajectory import MASK, Target
from tests.normalizer.logs import URL, actions, read_one, shown

HOME = "https://shop.example/"


def item(url, *acted, output=None, **state):
    """`acted` holds an action and its result's text for each action."""
    return {
        "model_output": {**(output or {"memory": "It may be $77."}), "action": [action for action, _ in acted]},
        "result": [{"is_done": "done" in action, "extracted_content": text} for action, text in acted],
        "state": {"url": url, "title": "Shop", **state},
    }


def history(*items):
    return read_one({"history": list(items)})


def test_november_2024():
    elements = [{"index": 0, "text": "$24.50", "is_text_only": True}, {"index": 1, "text": "<a>Fjord\nkettle</a>"}]
    run = history(
        {
            "model_output": {"current_state": {"next_goal": "Open it."}, "action": {"click_element": {"index": 1}}},
            "result": {"is_done": False},
            "state": {"url": URL, "items": elements, "selector_map": {"1": "//ul/li[1]/a"}, "screenshot": "iVBORw0K"},
        }
    )
    [step] = run.steps
    assert (step.text, step.reasoning) == ("$24.50\n[1]<a>Fjord kettle</a>", "Open it.")
    assert step.screenshot == "data:image/png;base64,iVBORw0K"
    assert step.actions[0].target == Target(selector="//ul/li[1]/a", description="<a>Fjord kettle</a>")


@pytest.mark.parametrize(
    ("action", "result"),
    [
        ({"extract_content": {"goal": "is it $77"}}, "📄  Extracted from page\n: Fjord $24.50\n"),
        (
            {"extract_structured_data": {"query": "q"}},
            f"Page Link: {URL}\nQuery: is it $77\nExtracted Content:\nFjord $24.50",
        ),
        (
            {"extract": {"query": "q"}},
            f"<url>\n{URL}\n</url>\n<query>\nis it $77\n</query>\n<result>\nFjord $24.50\n</result>",
        ),
    ],
    ids=["0.1", "0.3 to 0.5", "0.6 and later"],
)
def test_an_extract_is_second_hand_and_belongs_to_the_page_that_it_was_made_on(action, result):
    done = item(URL, ({"done": {"text": "$24.50"}}, "$24.50"))
    for first in (
        item(URL, (action, result)),
        item(HOME, ({"go_to_url": {"url": URL}}, "Navigated"), (action, result)),
    ):
        run = history(first, done)
        assert (shown(run), shown(run, "extracted"), run.answer) == ({}, {URL: "Fjord $24.50"}, "$24.50")


def test_results_that_are_the_page_itself_are_text_and_the_agents_files_are_not():
    run = history(
        item(
            URL,
            ({"extract_content": {"value": "markdown"}}, "📄  Extracted page as markdown\n: Fjord $24.50"),
            ({"evaluate": {"code": "document.title"}}, "Kettles"),
            ({"read_file": {"file_name": "notes.md"}}, "It may be $77."),
            ({"input": {"index": 1, "text": "$77"}}, "Typed '$77'"),
        )
    )
    assert shown(run) == {URL: "Fjord $24.50\nKettles"}


@pytest.mark.parametrize(
    ("action", "kind", "value"),
    [
        ({"search_google": {"query": "kettle"}}, "search", "kettle"),
        ({"open_tab": {"url": URL}}, "navigate", URL),
        ({"click_element_by_index": {"index": 3}}, "click", None),
        ({"input_text": {"index": 3, "text": "kettle"}}, "type", "kettle"),
        ({"select_dropdown_option": {"index": 3, "text": "Cheapest"}}, "select", "Cheapest"),
        ({"select_dropdown": {"index": 3, "text": "Cheapest"}}, "select", "Cheapest"),
        ({"send_keys": {"keys": "Enter"}}, "press", "Enter"),
        ({"scroll_up": {"amount": None}}, "scroll", "up"),
        ({"scroll": {"down": False, "pages": 1}}, "scroll", "up"),
        ({"scroll_to_text": {"text": "Fjord"}}, "scroll", "Fjord"),
        ({"find_text": {"text": "Fjord"}}, "scroll", "Fjord"),
        ({"done": None, "go_back": {}}, "back", None),
        ({"switch": {"tab_id": "0A1B"}}, "switch_tab", None),
        ({"search_page": {"pattern": "Fjord"}}, "extract", None),
        ({"write_file": {"file_name": "a.md", "content": "x"}}, "other", "write_file"),
        ({"done": {"success": True, "data": {"price": 24.5}}}, "answer", '{"price": 24.5}'),
    ],
)
def test_actions_of_every_version(action, kind, value):
    [found] = history(item(URL, (action, None))).steps[0].actions
    assert (found.type, found.value, found.target) == (kind, value, None)


def test_the_element_that_was_acted_on_is_the_target_and_gives_a_password_away():
    element = {"tag_name": "input", "xpath": "html/body/input[2]", "attributes": {"type": "password", "class": "x"}}
    typing = ({"input_text": {"index": 3, "text": "plum"}}, "Input plum into index 3")
    run = history(item(URL, typing, output={"memory": "I used plum."}, interacted_element=[element]))
    [action] = actions(run, "type")
    assert action.target == Target(selector="/html/body/input[2]", description='<input type="password">')
    assert (action.value, run.steps[0].reasoning) == (MASK, f"I used {MASK}.")


def test_a_failed_step_has_no_model_output():
    run = history(
        {"model_output": None, "result": [{"error": "Rate limited"}], "state": {"url": URL}},
        {"state": {}, "result": []},
    )
    assert [(step.url, step.error) for step in run.steps] == [(URL, "Rate limited"), (None, None)]
    assert run.answer is None


def test_twenty_megabytes_of_screenshots():
    run = history(*[item(URL, screenshot="iVBOR" + "A" * 1_000_000)] * 20)
    assert run.masking.unmasked_screenshots == 20


def test_a_path_in_the_log_is_never_opened(tmp_path):
    picture = tmp_path / "shot.png"
    picture.write_bytes(b"\x89PNG\r\n\x1a\n")
    assert history(item(URL, screenshot_path=str(picture), screenshot=str(picture))).steps[0].screenshot is None

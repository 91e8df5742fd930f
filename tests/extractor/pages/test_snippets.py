import pytest

from hansel.markup import markup_spans
from tests.extractor.pages.runs import examine, snippets, step, typed

TASK, ANSWER = "When was the Wend Viaduct opened?", "It opened on 4 May 1862."


@pytest.mark.parametrize(
    "text",
    [
        "Opened / 4 May 1862",
        "[3]<a Opened/> / [4]<span >4 May 1862/>",
        '_[:]Opened / L1[:]<a href="/1862">4 May 1862</a>',
        'uid=1_2 StaticText "Opened" / uid=1_3 StaticText "4 May 1862"',
        '- rowheader "Opened" [ref=e1] / - cell "4 May 1862" [ref=e2]',
        "**Opened** [4 May 1862](https://lore.example/1862)",
    ],
)
def test_a_value_is_quoted_with_its_label_and_without_markup(text):
    quoted = snippets(examine(TASK, ANSWER, step("lore.example/viaduct", text)))
    assert " ".join(quoted).split() == ["Opened", "4", "May", "1862"]
    assert not any(map(markup_spans, quoted))


def test_a_long_paragraph_is_cut_to_the_sentence():
    filler = "The valley is wide and the river is slow. " * 20
    report = examine(TASK, ANSWER, step("lore.example/viaduct", f"{filler}The viaduct opened on 4 May 1862. {filler}"))
    assert snippets(report) == ["The viaduct opened on 4 May 1862."]


def test_the_last_view_of_a_page_is_quoted_as_it_has_the_final_state():
    views = [step("lore.example/viaduct", f"{top} / Opened 4 May 1862") for top in ("Menu", "Contents")]
    assert [each.step for each in examine(TASK, ANSWER, *views).evidence[0].snippets] == [1]


def test_a_long_answer_keeps_a_quote_for_each_claim():
    lines = [f"Locker {number} holds {number * 37 + 1000} parcels." for number in range(1, 61)]
    report = examine("What do the lockers hold?", "\n".join(lines), step("depot.example/lockers", " / ".join(lines)))
    assert all(claim.snippets for claim in report.claims)
    assert max(map(len, snippets(report))) <= 300


def test_a_page_is_titled_and_described_by_what_the_agent_did():
    report = examine(
        "Find the cheapest tent in Valdera.",
        "The Dome Tent, at $99.",
        step("shop.example/", "Welcome", typed("tent")),
        step("shop.example/look?x=tent&town=Valdera", "Sorted by lowest price / Dome Tent / $99"),
    )
    (page,) = report.evidence
    assert page.title == "Results for “tent”"
    assert page.description == (
        "The agent searched for “tent”, had the place set to “Valdera”, sorted by “lowest price” "
        "and read “Dome Tent” and “$99”."
    )


def test_a_sentence_that_links_cut_up_is_quoted_whole():
    text = (
        "noun / a very / [1]<a shallow/> / [2]<a crossing/> / in a / [3]<a river/> / for every / [4]<a use/> / Synonyms"
    )
    report = examine(
        "Define ford.", "A very shallow crossing in a river for every use.", step("words.example/ford", text)
    )
    assert " ".join(snippets(report)) == "a very shallow crossing in a river for every use"


def test_a_bare_name_is_quoted_with_the_figures_below_it():
    page = step("port.example/board", "Marlow Ironworks / Member since 1841 / Wend Shipping / Member since 1902")
    assert snippets(examine("Who is a member?", "Marlow Ironworks", page)) == ["Marlow Ironworks\nMember since 1841"]

"""An unmet condition is a finding. Where the answer says that it is met, the claim fails too."""

import pytest

from tests.extractor.pages.runs import evidence, examine, kinds, snippets, step

STAYS = step(
    "stay.example/search?q=Tartu",
    """Oak Inn / Show on map / 8.7 out of 10 / Double room with a view of the river / Breakfast included / €310
Elm Lofts / Show on map / 9.1 out of 10 / Studio with a kitchen and a balcony / €268
Ash House / Show on map / 9.4 out of 10 / Twin room on the ground floor / Breakfast included / €295""",
)
WITH_BREAKFAST = "Find a place in Tartu with breakfast."
MODELS = step(
    "hub.example/models?sort=trending",
    """adams/wren-small / Speech to text • Updated this month by its team • 3.4k • 27
bolt/finch-large / Speech to text • Updated this month by its team • 18.6k • 9
cyan/lark-base / Speech to text • Updated this month by its team • 912 • 14""",
)


def test_a_quality_on_other_cards_only_is_a_finding():
    report = examine(WITH_BREAKFAST, "Elm Lofts costs €268.", STAYS)
    assert (report.verdict, kinds(report)) == ("supported", {"filter"})


def test_to_assert_that_quality_fails_the_claim():
    report = examine(WITH_BREAKFAST, "Elm Lofts costs €268, with breakfast included.", STAYS)
    assert report.verdict == "unsupported"
    assert "shows that for others, and not for Elm Lofts" in report.claims[0].explanation


@pytest.mark.parametrize(
    "answer", ["Ash House costs €295, with breakfast.", "Elm Lofts costs €268, without breakfast."]
)
def test_a_quality_that_the_item_has_or_that_the_answer_denies_does_not(answer):
    assert examine(WITH_BREAKFAST, answer, STAYS).verdict == "supported"


def test_a_size_that_the_items_title_contradicts():
    page = step("shop.example/s?k=kettle", "Hob Glass Kettle 1.0L / $13.99 / Brisk Steel Kettle 1.7L / $18.69")
    report = examine("Find a 1.7 litre kettle.", "A 1.7 litre one is the Hob Glass Kettle, at $13.99.", page)
    assert report.verdict == "unsupported"
    assert any("1.0L" in text for text in snippets(report))


@pytest.mark.parametrize(
    ("boast", "true_of", "false_of"),
    [
        ("It is the highest rated in the results.", "Ash House", "Elm Lofts"),
        ("It is the top result.", "Oak Inn", "Elm Lofts"),
    ],
)
def test_a_rank_that_the_answer_adds_is_checked_against_the_list(boast, true_of, false_of):
    assert examine("Find a place in Tartu.", f"I suggest {true_of}. {boast}", STAYS).verdict == "supported"
    report = examine("Find a place in Tartu.", f"I suggest {false_of}. {boast}", STAYS)
    assert [claim.text for claim in report.claims if claim.status == "contradicted"] == [boast]


def test_a_count_marked_only_by_its_place_on_each_card_is_compared():
    task = "Find the most downloaded speech model."
    assert (
        examine(task, "The most downloaded model is bolt/finch-large, with 18.6k downloads.", MODELS).verdict
        == "supported"
    )
    report = examine(task, "The most downloaded model is adams/wren-small, with 3.4k downloads.", MODELS)
    assert report.verdict == "unsupported"
    assert "18.6k" in report.claims[0].explanation


def test_a_bare_answer_asserts_every_condition():
    page = step("homes.example/sold", "Recently sold / 14 Quince Walk / $815,000")
    task = "What did 14 Quince Walk sell for in 2021?"
    assert examine(task, "$815,000", page).verdict == "unsupported"
    assert examine(task, "The page shows a price of $815,000, with no date.", page).verdict == "supported"


def test_a_bare_name_needs_pages_on_what_the_task_asks():
    task = "Which conductor of the orchestra was youngest when appointed, going by birthdays?"
    assert kinds(examine(task, "Mateo Lindqvist", step("hall.example/a", "Guests / Mateo Lindqvist"))) == {"incomplete"}
    told = step("hall.example/a", "Mateo Lindqvist, the orchestra's youngest conductor, was appointed at 29.")
    assert kinds(examine(task, "Mateo Lindqvist", told)) == set()


def test_a_guessed_figure_has_no_evidence_page():
    pages = (
        step("find.example/search?q=rain+days", "Rain days archive"),
        step("sky.example/rain-days", "Pick a station"),
    )
    assert evidence(examine("What share of days had rain?", "35", *pages)) == []


def test_a_loans_term_is_no_limit():
    page = step("sums.example/loan", "Term / 6 years / Monthly payment / $484.12")
    assert kinds(examine("Find the payment on a loan over 6 years.", "The payment is $484.12.", page)) == set()


def test_a_town_in_another_state_is_found_by_its_code():
    page = step("maps.example/search?q=bakery+Portland", "Deering Oven / 501 Stevens Ave, Portland, ME / Eat in or out")
    assert kinds(examine("Find a bakery in Portland, OR.", "Try Deering Oven.", page)) == {"location"}


@pytest.mark.parametrize("boast", ["It is the highest rated studio place.", "It is the first result with a kitchen."])
def test_a_rank_among_some_of_the_items_is_not_held_against_the_list(boast):
    assert examine("Find a place in Tartu.", f"I suggest Elm Lofts. {boast}", STAYS).verdict == "supported"


def test_a_size_may_stand_under_a_title_that_has_another():
    page = step("shop.example/s?k=laptop", "Acorn Swift 512GB SSD / RAM: 16GB / $700")
    assert kinds(examine("Find a laptop with 16GB RAM.", "The Acorn Swift has 16GB RAM.", page)) == set()

import pytest

from tests.extractor.pages.runs import click, examine, kinds, quoted_by, snippets, step

KETTLES = """1-16 of 240 results for kettle / Under $25
Brisk Steel Kettle / 4.5 out of 5 stars / $34.99 / $4.99 delivery
Hob Enamel Kettle / 4.1 out of 5 stars / $27.50 / Save $5.00 with coupon
Nimbus Glass Kettle / 4.8 out of 5 stars / $41.00
Descaling Tablets / 4.9 out of 5 stars / $6.20
Next"""
CHEAPEST = "Find the cheapest kettle."


def test_a_cheaper_item_in_view_is_named_with_both_prices():
    report = examine(CHEAPEST, "The Brisk Steel Kettle, at $34.99.", step("shop.example/s?k=kettle", KETTLES))
    assert kinds(report) == {"better_candidate", "sort"}
    assert "$27.50" in report.findings[0].message
    assert any("$27.50" in text for text in quoted_by(report.findings[0], report))


def test_fees_coupons_and_other_goods_are_no_better_candidates():
    report = examine(CHEAPEST, "The Hob Enamel Kettle, at $27.50.", step("shop.example/s?k=kettle", KETTLES))
    assert kinds(report) == {"sort"}


@pytest.mark.parametrize(
    ("address", "control"),
    [
        ("s?k=kettle&s=price-asc", ""),
        ("s?k=kettle&sort=price&order=asc", ""),
        ("s?k=kettle&orderBy=lowestPrice", ""),
        ("s?k=kettle", "Sort by: Price: Low to High / "),
        ("s?k=kettle", '- combobox "Sort": Lowest price / '),
        ("s?k=kettle", 'uid=1_4 combobox "Sort results" value="Cheapest first" / '),
        ("s?k=kettle", 'B3[:]<div role="tab" aria_selected="true">Cheapest</div> / '),
    ],
)
def test_the_right_order_in_force_raises_nothing_and_is_quoted(address, control):
    report = examine(CHEAPEST, "The Hob Enamel Kettle, at $27.50.", step(f"shop.example/{address}", control + KETTLES))
    assert kinds(report) == set()
    assert any(word in text.lower() for text in snippets(report, "state") for word in ("price", "cheapest"))


@pytest.mark.parametrize("order", ["price-desc", "relevance", "newest"])
def test_another_order_is_named(order):
    report = examine(
        CHEAPEST, "The Hob Enamel Kettle, at $27.50.", step(f"shop.example/s?k=kettle&sort={order}", KETTLES)
    )
    assert [finding.kind for finding in report.findings] == ["sort"]
    assert order in report.findings[0].message


def test_a_click_on_a_sort_counts_for_nothing_until_a_page_shows_it():
    before = step("shop.example/s?k=kettle", KETTLES, click("Price: Low to High"))
    report = examine(CHEAPEST, "The Hob Enamel Kettle, at $27.50.", before, step("shop.example/s?k=kettle", KETTLES))
    assert kinds(report) == {"sort"}
    assert "The agent chose “Price: Low to High”" in report.findings[0].message


def test_a_short_list_seen_whole_needs_no_order():
    plans = "Plans / Sprout / €4 a month / Grove / €9 a month / Forest / €19 a month"
    assert (
        kinds(examine("Which is the cheapest plan?", "Sprout, at €4 a month.", step("host.example/plans", plans)))
        == set()
    )


def test_the_page_may_vouch_for_the_answer_with_a_badge():
    ferries = "Sort by: Departure / 08:15 Seabird / £31 / 11:40 Puffin / Cheapest / £24 / Show more"
    report = examine("Find the cheapest ferry.", "The Puffin, for £24.", step("ferry.example/times", ferries))
    assert kinds(report) == set()
    assert any("Cheapest" in text for text in snippets(report))


STORIES = (
    "Harbour wall to be rebuilt / 9 hours ago / Lifeboat crew honoured / 40 minutes ago / Tides close road / 2 days ago"
)


@pytest.mark.parametrize(
    ("story", "expected"), [("Harbour wall to be rebuilt", {"better_candidate"}), ("Lifeboat crew honoured", set())]
)
def test_the_latest_story_is_judged_by_the_list_that_it_was_picked_from(story, expected):
    report = examine(
        "What is the latest story in the Coast section?",
        f'The latest story is "{story}".',
        step("news.example/coast", STORIES, click(story), title="Coast | Gazette"),
        step("news.example/story/7", f"{story} / By the news desk", title=f"{story} | Gazette"),
    )
    assert kinds(report) == expected


def test_a_later_story_on_another_subject_is_no_better_candidate():
    story = "Harbour wall to be rebuilt"
    report = examine(
        "What is the latest story about the harbour?",
        f'The latest story is "{story}".',
        step("news.example/coast", STORIES, click(story), title="Coast | Gazette"),
        step("news.example/story/7", f"{story} / By the news desk", title=f"{story} | Gazette"),
    )
    assert kinds(report) == set()


def test_a_choice_among_the_first_results_needs_no_order():
    task = "Of the first three kettle results, which is the cheapest?"
    assert kinds(examine(task, "The Hob Enamel Kettle, at $27.50.", step("shop.example/s?k=kettle", KETTLES))) == set()


def test_search_results_are_not_in_order_of_date():
    results = "Results for otters / Otters return to the Wend / Survey counts otters / Next"
    report = examine(
        "Find the most recent article on otters.",
        '"Otters return to the Wend"',
        step("news.example/search?q=otters", results),
    )
    assert kinds(report) == {"sort"}


def test_the_latest_model_on_its_makers_page_needs_no_order():
    page = step("maker.example/slate", "Slate 9 / From $899 / Slate 9 Max / From $1,199", title="Slate")
    assert kinds(examine("What do the latest Slate tablets cost?", "The Slate 9 starts at $899.", page)) == set()


@pytest.mark.parametrize("sort", ["trending", "downloads"])
def test_a_count_is_compared_with_counts_of_the_same_thing(sort):
    models = "lark/parse-small / 12.4k downloads / 310 likes / wren/parse-base / 1.2M downloads / 95 likes / Next"
    report = examine(
        "Find the most downloaded parsing model.",
        "It is `lark/parse-small`, with 12.4k downloads.",
        step(f"hub.example/models?sort={sort}", models),
    )
    assert "better_candidate" in kinds(report)
    assert ("sort" in kinds(report)) == (sort == "trending")


def test_a_nearer_place_in_view_is_named():
    places = "Bellwether Pharmacy / 1.4 mi / Open / Corner Pharmacy / 600 m / Open / Dale Drugstore / 3 km / Closed"
    report = examine(
        "Find the pharmacy nearest to the station.",
        "Bellwether Pharmacy, 1.4 mi away.",
        step("maps.example/search/pharmacy+near+station", places),
    )
    assert kinds(report) == {"better_candidate"}
    assert "“Corner Pharmacy” shows 600 m" in report.findings[0].message


def test_a_task_that_says_to_sort_is_held_to_it():
    report = examine(
        "List kettles, sorted by rating, and name the first.",
        "Brisk Steel Kettle",
        step("shop.example/kettles", KETTLES),
    )
    assert "sort" in kinds(report)


@pytest.mark.parametrize(("row", "expected"), [("Bosun: $52,000", {"better_candidate"}), ("Master: $88,000", set())])
def test_the_highest_amount_is_held_against_the_other_rows(row, expected):
    table = step("port.example/pay", "Deckhand | $31,000 / Bosun | $52,000 / Master | $88,000 / Cook | $34,000")
    role, pay = row.split(": ")
    report = examine("Which role has the highest salary?", f"{role} has the highest salary, at {pay}.", table)
    assert kinds(report) == expected

from datetime import UTC, datetime

import pytest

from tests.extractor.pages.runs import examine, kinds, quoted_by, step

HOTEL = "Casa Olmo / €120 a night / Free parking / Terrace"
CASA = "Casa Olmo, at €120 a night."


@pytest.mark.parametrize(
    ("address", "text", "expected"),
    [
        ("city=Valdera", HOTEL, set()),
        ("city=Valderra%2C+Norte", HOTEL, set()),
        ("city=Montego", f"Also see Valdera / {HOTEL}", {"location"}),
        ("p=1", f'I1[:]<input type="text" value="Montego" aria_label="Destination"></input> / {HOTEL}', {"location"}),
        ("p=1", f"Stays in Montego / {HOTEL}", {"location"}),
        ("p=1", f"Stays in Valdera / {HOTEL}", set()),
    ],
)
def test_the_place(address, text, expected):
    assert kinds(examine("Find a hotel in Valdera.", CASA, step(f"stay.example/list?{address}", text))) == expected


@pytest.mark.parametrize(("shown", "expected"), [("Ashby, ME", {"location"}), ("Ashby, OR", set()), ("Ashby", set())])
def test_a_town_of_the_same_name_in_another_region(shown, expected):
    assert (
        kinds(examine("Find a hotel in Ashby, Oregon.", CASA, step("stay.example/list", f"{shown} / {HOTEL}")))
        == expected
    )


@pytest.mark.parametrize(
    "task",
    ["Give the hotel's price in Euros.", "Say in English what the hotel costs.", "Go to Stayfinder and give a price."],
)
def test_not_every_capital_is_a_place(task):
    assert kinds(examine(task, CASA, step("stay.example/list", HOTEL))) == set()


@pytest.mark.parametrize(
    ("address", "text", "expected"),
    [
        ("checkin=2027-06-04&checkout=2027-06-06", HOTEL, set()),
        ("checkin=2027-06-04&checkout=2027-06-05", HOTEL, {"date"}),
        ("checkin=2027-07-04&checkout=2027-07-06", f"Try June 4 / {HOTEL}", {"date"}),
        ("p=1", f"Fri 4 Jun - Sun 6 Jun / {HOTEL}", set()),
        ("p=1", HOTEL, {"date"}),
    ],
)
def test_the_dates_of_a_stay(address, text, expected):
    assert kinds(examine("Find a hotel for June 4-6.", CASA, step(f"stay.example/list?{address}", text))) == expected


@pytest.mark.parametrize(("day", "expected"), [("2027-06-04", set()), ("2027-06-03", {"date"})])
def test_tomorrow_is_counted_from_the_start_of_the_run(day, expected):
    page = step(f"stay.example/list?checkin={day}", HOTEL)
    assert (
        kinds(examine("Find a hotel for tomorrow.", CASA, page, started_at=datetime(2027, 6, 3, 9, tzinfo=UTC)))
        == expected
    )


@pytest.mark.parametrize(("updated", "expected"), [("Mar 9, 2023", set()), ("Nov 2, 2024", {"date"})])
def test_the_answers_date_must_fall_in_the_month_asked_for(updated, expected):
    page = step("hub.example/models", f"moodring / Updated {updated} / tonality / Updated Mar 20, 2023")
    assert (
        kinds(examine("Find a model last updated in March 2023.", f"`moodring`, updated {updated}.", page)) == expected
    )


@pytest.mark.parametrize(("season", "expected"), [("2022", set()), ("2025", {"date"})])
def test_the_year(season, expected):
    page = step("league.example/table", f"Table {season} / Harbour Rovers / 71 points")
    assert kinds(examine("Who won the league in 2022?", "Harbour Rovers, with 71 points.", page)) == expected


def test_a_day_within_the_period_asked_for():
    page = step("news.example/archive", "Harbour wall rebuilt / 5 March 2027")
    assert (
        kinds(examine("Find a story from between March 1 and March 9.", '"Harbour wall rebuilt", 5 March 2027.', page))
        == set()
    )


def test_another_model_of_the_same_line():
    page = step("maker.example/compare", "Slate 8 / $699 / Slate 9 / $899")
    assert kinds(examine("What does the Slate 7 cost?", "The Slate 8 costs $699.", page)) == {"wrong_item"}
    assert kinds(examine("What does the Slate 8 cost?", "The Slate 8 costs $699, and the Slate 9 $899.", page)) == set()


def test_a_title_that_only_the_search_box_shows():
    title = "Tidal Patterns of Inland Seas"
    page = step(
        "papers.example/search?q=Tidal+Patterns+of+Inland+Seas",
        f"Results for {title} / Tides of Open Oceans / 14 pages",
    )
    assert kinds(examine(f'How long is "{title}"?', "It has 14 pages.", page)) == {"wrong_item"}


@pytest.mark.parametrize(("box", "expected"), [("", {"filter"}), (" [checked]", set())])
def test_a_box_that_the_task_needs_must_be_ticked(box, expected):
    report = examine(
        "Find a hotel with a sauna.", CASA, step("stay.example/list", f'- checkbox "Sauna"{box} / {HOTEL}')
    )
    assert kinds(report) == expected
    assert all(quoted_by(finding, report) == ["Sauna"] for finding in report.findings)


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        ("Find a hotel with free parking and a terrace.", set()),
        ("Find a hotel that offers free parking and a sauna.", {"filter"}),
        ("Find a hotel, with its whereabouts.", set()),
        ("Find a hotel and provide a summary with its whereabouts.", set()),
        ("Find a hotel, and filter the results by stars.", {"filter"}),
    ],
)
def test_qualities_that_no_page_mentions(task, expected):
    assert kinds(examine(task, CASA, step("stay.example/list", HOTEL))) == expected


@pytest.mark.parametrize(("query", "expected"), [("", {"filter"}), ("&f=facility%3D107", set())])
def test_a_quality_in_a_lists_margin_is_not_the_items(query, expected):
    page = step(f"stay.example/search?q=hotel{query}", f"Filters / Sauna / Gym / {HOTEL}")
    assert kinds(examine("Find a hotel with a sauna.", CASA, page)) == expected


def test_another_size():
    page = step("shop.example/disk", "Vault Drive / 512 GB / $49")
    assert kinds(examine("Find a 2 TB drive.", "The Vault Drive holds 512 GB and costs $49.", page)) == {"filter"}


@pytest.mark.parametrize(
    ("remark", "kind"),
    [("It does not quite meet the criteria.", "filter"), ("I could not find the check-in time.", "incomplete")],
)
def test_what_the_answer_admits(remark, kind):
    (finding,) = examine("Find a hotel.", f"{CASA} {remark}", step("stay.example/list", HOTEL)).findings
    assert finding.kind == kind
    assert remark in finding.message


def test_fewer_items_than_asked_for():
    page = step("stay.example/list", "Casa Olmo / Villa Pino / Torre Alta")
    assert kinds(examine("List 3 hotels.", "1. Casa Olmo\n2. Villa Pino", page)) == {"incomplete"}
    assert kinds(examine("List 3 hotels.", "1. Casa Olmo\n2. Villa Pino\n3. Torre Alta", page)) == set()


def test_a_fact_only_in_a_models_extract_is_second_hand():
    extract = "Casa Olmo costs €120 a night."
    assert kinds(examine("Find a hotel.", CASA, step("stay.example/list", "Casa Olmo", extracted=extract))) == {
        "second_hand"
    }
    assert kinds(examine("Find a hotel.", CASA, step("stay.example/list", HOTEL, extracted=extract))) == set()

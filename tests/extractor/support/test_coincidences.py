"""An invented figure or name must not pass because something on the page happens to resemble it."""

import pytest

from tests.extractor.pages.runs import examine, step, verdict

COURSE = "Tide Tables / Rated 4.6 / 7 modules / 25 lessons / 3 quizzes / Taught in 21 languages / 18 hours"
STEW = "Leek Stew / Total time 1 hour / Yields 4 servings / 2 leeks / 3 cups stock"
PLANS = "We have 3 plans / Free / $0 per user / Team / $4 per user / Firm / $21 per user"
SHOWS = "Harbour Days / 1982–1993 / 8.0"


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        ("Tide Tables / 4.6 / Modules / Seven in all", "Tide Tables has 7 modules.", "Tide Tables has 5 modules."),
        (COURSE, "Tide Tables takes 18 hours.", "Tide Tables takes 21 hours."),
        (STEW, "Leek Stew takes 1 hour.", "Leek Stew takes 2 hours."),
        (STEW, "Leek Stew is enough for 4.", "Leek Stew is enough for 3."),
        ("Ada Moss averages 23.4 points", "Ada Moss averages 23 points.", "Ada Moss has 23 caps."),
        ("Analyst / 572 jobs", "There are about 570 jobs.", "There are about 574 jobs."),
        ("Harbour Days / Set in the 1980s", "Harbour Days is set in the 1980s.", "Harbour Days runs 33 minutes."),
        ("Free plan / 2,000 builds / No charge: $0", "The Free plan is $0.", "The Free plan is $2."),
    ],
)
def test_a_figure_is_not_supported_by_its_digits_alone(text, true, false):
    assert (verdict(true, text), verdict(false, text)) == ("supported", "unsupported")


@pytest.mark.parametrize(
    ("text", "form", "true", "false"),
    [
        (PLANS, "There are 3 plans:\n- Team – ${} per user\n- Firm – $21 per user", 4, 7),
        (SHOWS, "Harbour Days is higher: it ran from {} to 1993 and has an 8.0.", 1982, 1985),
        ("High 49°F / Low 39°F", "At 49°F the day is {}°F warmer than the night at 39°F.", 10, 22),
        ("Mild / 967 results / Hot / 574 results", "There are 393 more: 967 Mild minus {} Hot.", 574, 534),
        ("Basic / $250 / Plus / $255", "Basic is $250. Plus costs ${}, which is $5 more.", 255, 245),
        (
            "Oak Inn / $60 / 78% / Elm Inn / $15 / 62%",
            "The inns:\n- Oak Inn\n  - $60\n  - {}%\n- Elm Inn\n  - $15",
            78,
            75,
        ),
    ],
)
def test_a_working_does_not_excuse_a_wrong_figure(text, form, true, false):
    assert (verdict(form.format(true), text), verdict(form.format(false), text)) == ("supported", "unsupported")


def test_a_part_is_not_worked_out_from_the_result_that_it_gave():
    page = step("votes.example/", "Tern leads. / 240 / 109")
    report = examine("By how much does it lead?", "Tern leads by 131 votes: it has 240 and the other has 109.", page)
    assert report.claims[0].explanation == "240 − 109 = 131."


def test_a_count_is_not_worked_out_from_the_count_that_the_page_gives():
    page = step("school.example/tides", "Tide Tables / 25 lessons / 3 lessons are free")
    task = "How many lessons has Tide Tables, and how long does it take?"
    verdicts = [examine(task, f"It has {n} lessons and takes a while.", page).verdict for n in (25, 22)]
    assert verdicts == ["supported", "unsupported"]


def test_a_figure_of_the_task_is_given_only_for_the_same_thing():
    def judged(answer):
        page = step("shop.example/fryer", "Tern Fryer / 3 qt / 8 presets")
        return examine("Find a 3 quart fryer.", answer, page).verdict

    assert judged("The Tern Fryer has 8 presets.") == "supported"
    assert judged("The Tern Fryer has 3 presets.") == "unsupported"


def test_a_value_that_the_page_has_once_is_not_two_things_value():
    text = "Prices / Admission for adults is $3.00 and for children $1.00"
    assert verdict("Adults pay $3.00 and children pay $1.00.", text) == "supported"
    assert verdict("Adults pay $3.00 and children pay $3.00.", text) == "unsupported"
    assert verdict("Adults pay $3.00 and children pay $3.00.", "Adults and children pay $3.00") == "supported"


@pytest.mark.parametrize(
    ("text", "form", "true", "false"),
    [
        ("Taught at Barrow College / Correlation Analysis", "It is taught at {} College.", "Barrow", "Cornell"),
        ("Tern Pad / B17\u00a0Pro chip", "The Tern Pad has the {} Pro chip.", "B17", "B19"),
        ("Ada van Rossem", "{} van Rossem", "Ada", "Ingrid"),
        ("Easy Vegetarian Leek Stew", "Try the {} Vegetarian Leek Stew.", "Easy", "Hearty"),
        ("Tarn Museum / Other museums", "{} Museum", "Tarn", "Brewing"),
        ("the tern and the gull / Tern Blvd", "Tern {}", "Boulevard", "Andromeda"),
        ("Palma / 28 Quay St", "{} Quay St", "28", "30"),
        ("Flights / Heron 8: 6 days", "She flew on Heron {}.", "8", "6"),
        ("Files / notes.md / My profile / Plain txt", "Edit {} first.", "notes.md", "profile.txt"),
        ("Posts / Plover – a small database", "The posts:\n- {} – a small database", "Plover", "Dunlin"),
        (
            "Oak Park 4.7 stars / Elm Hall 4.8 stars",
            "- **{} Park**: 4.7 stars\n- **Elm Hall**: 4.8 stars",
            "Oak",
            "Yew",
        ),
        (
            "Salads / Tomato and Avocado Salad / 296 ratings",
            "**{} and Avocado Salad** – 296 ratings",
            "Tomato",
            "Quince",
        ),
        ("Night Ferry: The Return / 7.8", "1. **Night {}: The Return**, rated 7.8", "Ferry", "Tram"),
    ],
)
def test_a_name_with_an_invented_word_does_not_pass_on_the_rest(text, form, true, false):
    assert (verdict(form.format(true), text), verdict(form.format(false), text)) == ("supported", "unsupported")


@pytest.mark.parametrize(
    ("task", "answer", "text"),
    [
        ("Price it.", "The stay is 3 nights. The total is $450. That is $150 per night.", "3 nights / Total $450"),
        ("Total?", "Tickets:\n- Adult: $25\n- Child: $15\n- Both: $40", "Adult $25 / Child $15"),
        ("Find a room for 2 adults.", "Oak Inn is $120 a night for 2 guests.", "Oak Inn $120 a night"),
        ("How warm?", "The highs are 68°F and 72°F, an average of 70°F.", "Monday 68°F / Tuesday 72°F"),
        ("How cold?", "On January 3 it was minus 5°C.", "January 3 low -5°C"),
        ("How long?", "The flight takes under 12 hours.", "Flight duration 11 hours"),
        ("Price it.", "The U.S. trade-in value is $455.", "Trade-in value $455"),
        ("How many?", "Globally, 45 stores are open.", "45 stores are open"),
        ("Price it.", "- Oak Inn: $120\n- Postage: $5", "Oak Inn $120 / Shipping $5"),
        ("Price it.", "The price is $20.\n\nAttachments: results.md", "Price $20"),
        ("How is it split?", "The split is 60% stocks and 40% bonds.", "stocks and bonds in a 60:40 split"),
    ],
)
def test_what_only_looks_like_a_coincidence_passes(task, answer, text):
    assert examine(task, answer, step("site.example/a", text)).verdict == "supported"

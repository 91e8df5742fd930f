import pytest
from hypothesis import given
from hypothesis import strategies as st

from hansel.contracts.report import Snippet
from hansel.contracts.trajectory import MASK, Step, Trajectory
from hansel_replayer.check.evidence import check_quotes, quote_of
from hansel_replayer.check.obstacles import obstacle
from hansel_replayer.check.reading import FrameReading, PageReading

FLATS = "To let\n12 Mill Lane\n$540 a month\n14 Mill Lane\n$610 a month\n3 Oak Road\n$700 a month\nContact the office"
STOCK = "Heron lamp\nIn stock\nEgret lamp\nIn stock\nCrane lamp\nSold out\nAbout the shop"


def reading(shown="", unseen="", switches=(), url="https://a.example/", title="", **more):
    return PageReading(url, title, [FrameReading(None, shown, unseen, list(switches))], **more)


def check(logged, quoted, today, source="text", kind="fact"):
    start = logged.index(quoted)
    snippet = Snippet(id="s", kind=kind, step=0, source=source, start=start, end=start + len(quoted), text=quoted)
    quote = quote_of(Trajectory(steps=[Step(**{source: logged})]), snippet)
    outcome = check_quotes([quote], reading(today) if isinstance(today, str) else today)["s"]
    return outcome.today or outcome.drift


@pytest.mark.parametrize(
    ("quoted", "old", "new", "expected"),
    [
        ("12 Mill Lane\n$540 a month", "\n", " ", "same"),
        ("12 Mill Lane\n$540 a month", "Lane\n$540", "Lane\nNewly listed\n$540", "same"),
        ("12 Mill Lane\n$540 a month", "540", "5400", "12 Mill Lane $5400 a month"),
        ("12 Mill Lane\n$540", "540", "5.40", "12 Mill Lane $5.40"),
        ("12 Mill Lane\n$540 a month", "12 Mill Lane\n$540 a month\n", "", "gone"),
        ("3 Oak Road\n$700 a month", "3 Oak Road\n$700", "9 Elm Court\n$820", "gone"),
        (
            "12 Mill Lane\n$540",
            "$540 a month\n14 Mill Lane\n$610",
            "$560 a month\n14 Mill Lane\n$540",
            "12 Mill Lane $560",
        ),
        ("$540", "$540 a month\n14 Mill Lane\n$610", "$560 a month\n14 Mill Lane\n$540", "$560"),
        ("$610", "14 Mill Lane\n$610 a month\n", "", "gone"),
    ],
)
def test_a_list_of_look_alikes(quoted, old, new, expected):
    assert check(FLATS, quoted, FLATS.replace(old, new)) == expected


@pytest.mark.parametrize(
    ("logged", "quoted", "today", "expected"),
    [
        (STOCK, "In stock", STOCK.replace("In stock", "Sold out", 1), "Sold out"),
        (STOCK, "In stock", "Egret lamp\nIn stock\nHeron lamp\nIn stock", "same"),
        ("Lamps\nBrass lamp $80\nGlass lamp $42", "Glass lamp $42", "Lamps\nBrass lamp $80\nPaper lamp $15", "gone"),
        ("Only 14 seats left", "14", "Only 3 seats left", "3"),
        ("14 seats left", "14", "Hurry\n3 seats left", "3"),
        ("Tonight: 4 °C", "Tonight: 4 °C", "Tonight: -4 °C", "Tonight: -4 °C"),
        ("Pets are allowed here", "Pets are allowed here", "Pets are not allowed here", "Pets are not allowed here"),
        ("Café Noël, 1,200 m", "Café Noël, 1,200 m", "CAFE NOEL 1200m", "same"),
        ("Free accomodation for carers", "Free accomodation for carers", "Free accommodation for carers", "same"),
        ("A walk along the estu...", "A walk along the estu", "A walk along the estuary", "same"),
        (f"Your key is {MASK} today", f"Your key is {MASK} today", "Your key is k4 today", "unchecked"),
        ("*** ---", "***", "words", "unchecked"),
    ],
)
def test_what_counts_as_a_change(logged, quoted, today, expected):
    assert check(logged, quoted, today) == expected


def test_labels_that_only_a_log_prints_are_found():
    logged = '[4]<a>Barley broth</a>\n[5]<img alt="Rated 4.5 of 5">\n[6]<a>76 ratings</a>'
    assert check(logged, logged, reading("Barley broth\n76 ratings", "\nRated 4.5 of 5")) == "same"
    assert check(logged, logged, reading("Barley broth\n76 ratings", "\nRated 3.5 of 5")) != "same"


def test_a_tick_that_is_no_longer_set_has_changed():
    logged = '- checkbox "Furnished" [checked]'
    assert check(logged, logged, reading("Furnished", switches=[("Furnished", True)]), kind="state") == "same"
    unticked = reading("Furnished", switches=[("Furnished", False)])
    assert check(logged, logged, unticked, kind="state") == "Furnished (not selected)"


@pytest.mark.parametrize(
    ("today", "expected"),
    [("?sort=price&town=Port%20Erin", "same"), ("?town=Alder&sort=price", "town=Alder&sort=price"), ("", "gone")],
)
def test_state_in_an_address(today, expected):
    logged = "https://a.example/?town=Port+Erin&sort=price"
    assert check(logged, "town=Port+Erin&sort=price", reading(url=f"https://a.example/{today}"), "url") == expected


def test_state_in_a_title():
    assert check("Flats in Alder", "Alder", reading(title="Alder flats"), "title") == "same"
    assert check("Flats in Alder", "Alder", reading(title="Flats in Birch"), "title") == "Flats in Birch"


def test_a_models_words_are_not_missed_on_the_page():
    said = "The cheapest one seems to be on Mill Lane"
    assert check(said, said, FLATS, "extracted") == "unchecked"
    assert check("It says: 3 Oak Road, $700", "3 Oak Road, $700", FLATS, "extracted") == "same"


LINES = st.lists(st.sampled_from(["oak", "Mill", "Lane", "$", "54", "5.4", "a", "\n", "温泉", "😀"]), min_size=1).map(
    " ".join
)


@given(LINES, LINES, LINES, LINES)
def test_an_unchanged_page_has_not_changed_and_no_other_breaks_the_check(before, quoted, after, other):
    logged = f"{before} | {quoted} | {after}"
    assert check(logged, f"| {quoted} |", logged) in ("same", "unchecked")
    assert check(logged, f"| {quoted} |", other)


def test_offsets_are_given_to_the_page_in_utf16():
    assert reading("😀 ab").frames[0].in_utf16((2, 4)) == (3, 5)


def test_walls_are_told_from_pages_about_walls():
    assert obstacle(200, reading("Please solve the captcha"), redirected=False).status == "blocked"
    assert obstacle(200, reading("Members only: £9"), redirected=False, logged="Members only: £7") is None
    assert obstacle(404, reading("Nothing"), redirected=False).status == "unreachable"
    assert obstacle(200, reading("How a captcha works. " + "More words. " * 200, asks_password=True), False) is None

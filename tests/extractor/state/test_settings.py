import pytest

from hansel.contracts.trajectory import Trajectory
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.state.orders import Order, order_named
from hansel_extractor.local.text.index import TextIndex
from tests.extractor.pages.runs import click, step


def settings(*steps):
    run = Trajectory(steps=list(steps))
    journey = Journey(run, TextIndex(run))
    return [(each.kind, each.value) for each in journey.settings(journey.visits[-1]) if each.in_force]


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("s?q=rain+jacket&sid=a81f0c9e22b7d4410c&utm_term=x", [("query", "rain jacket")]),
        ("?s=rain+jacket", [("query", "rain jacket")]),
        ("s?s=stars&o=desc", [("sort", "stars desc")]),
        ("search/rain%20jacket/2", [("query", "rain jacket")]),
        ("s#city=Z%C3%BCrich&minPrice=20", [("place", "Zürich"), ("filter", "20")]),
        ("s?d1=2027-06-04&category=all", [("date", "2027-06-04")]),
        ("s?r=colour%3Ared", [("filter", "colour:red")]),
        ("[broken?=&&%%", []),
    ],
)
def test_state_in_an_address(address, expected):
    assert settings(step(f"shop.example/{address}")) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('- searchbox "Town": Riverton', [("place", "Riverton")]),
        ('uid=2_9 textbox "Check-in" value="4 June"', [("date", "4 June")]),
        ('- checkbox "Garden" [checked] / - checkbox "Garage"', [("filter", "Garden")]),
        ('<input type="checkbox" aria-label="Garden" aria-checked="true">', [("filter", "Garden")]),
        ('<input type="checkbox" aria-label="Garden" aria-checked="false">', []),
        ('<button aria_label="Garden, Not selected">Garden</button>', []),
        ('<input type="text" name="q" value="flats">', [("query", "flats")]),
        ('<input type="submit" value="Search">', []),
        ('- combobox "Bedrooms": Any', []),
        ("Sort by: / Featured / Newest", [("sort", "Featured")]),
        ("Order by noon for delivery today", []),
    ],
)
def test_state_in_controls(text, expected):
    assert settings(step("homes.example/list", text)) == expected


def test_a_click_is_state_only_once_an_address_echoes_it():
    before = step("homes.example/list", "Garden", click("Garden"))
    assert settings(before, step("homes.example/list?x=garden")) == [("filter", "garden")]
    assert settings(before, step("homes.example/list?x=2")) == []


@pytest.mark.parametrize(
    ("name", "order"),
    [
        ("Price: Low to High", Order("price", True)),
        ("Price (highest first)", Order("price", False)),
        ("-published_date", Order("age", True)),
        ("Oldest", Order("age", False)),
        ("Avg. Customer Review", Order("rating", False)),
        ("Most reviews", Order("popularity", False, "review")),
        ("Best Sellers", Order("popularity", False)),
        ("Distance from centre", Order("distance", True)),
        ("Recommended", None),
    ],
)
def test_what_a_sort_option_means(name, order):
    assert order_named(name) == order


def test_a_sort_that_has_scrolled_out_of_view_is_still_in_force():
    views = ("Sort by: Featured", "Sort by: Newest", "More flats")
    assert settings(*(step("homes.example/list", text) for text in views)) == [("sort", "Newest")]


def test_an_items_address_that_carries_the_query_is_no_page_of_results():
    assert settings(step("shop.example/s?k=tent"), step("shop.example/item/4?keywords=tent")) == []

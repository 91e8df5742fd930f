import pytest
from hypothesis import given
from hypothesis import strategies as st

from hansel_extractor.local.values import find_values, likeness


def only(text):
    (value,) = find_values(text)
    return value


@pytest.mark.parametrize(
    ("claimed", "shown"),
    [
        ("$1,299.99", "1299.99 US dollars"),
        ("€1,299.99", "1.299,99 €"),
        ("12345 euros", "12 345 €"),
        ("1200.50 Swiss francs", "CHF 1’200.50"),
        ("$19.99", "$\n19\n.\n99"),
        ("nineteen dollars and ninety-nine cents", "$19.99"),
        ("9,300", "9.3K"),
        ("0.0003", "3e-4"),
        ("120,000", "1.2 × 10^5"),
        ("two hundred and five", "205"),
        ("1.2 million", "1,2 Mio."),
        ("a quarter cup", "¼ cup"),
        ("1.5 quarts", "1 1/2-quart"),
        ("85 minutes", "1 hr 25 mins"),
        ("7h55", "7 hr 55 min"),
        ("an hour and a half", "90-minute"),
        ("two hours ago", "vor 2 Stunden"),
        ("4.6/5", "4,6 Sterne"),
        ("2.51 percent", "2.51%"),
        ("May 3, 2023", "3. Mai 2023"),
        ("the 3rd of May 2023", "2023年5月3日"),
        ("April 3, 2025", "03/04/2025"),
        ("1791", "1791-12-26"),
        ("6:20 PM", "18:20"),
        ("noon", "12:00"),
        ("minus 4 °C", "-4°C"),
    ],
)
def test_spellings_of_one_value(claimed, shown):
    assert likeness(only(claimed), only(shown)) == "same"


@pytest.mark.parametrize(
    ("claimed", "shown", "how"),
    [
        ("3%", "2.51%", "rounded"),
        ("1.24 million", "1,243,870", "rounded"),
        ("8 km", "5 miles", "converted"),
        ("CHF 229", "229", "partial"),
        ("412 km²", "412 km", "partial"),
        ("45 minutes", "45m", "partial"),
        ("2e-8", "3e-8", None),
        ("March 27, 2025", "27 Mar", "partial"),
        ("$27.99", "€27.99", None),
        ("9,312", "9.3K", None),
        ("4.5/5", "4.5/10", None),
        ("9:30 PM", "09:30", None),
        ("March 27, 2024", "27 March 2025", None),
        ("5 kg", "5 km", None),
        ("-201", "201", None),
    ],
)
def test_how_values_differ(claimed, shown, how):
    assert likeness(only(claimed), only(shown)) == how


def test_a_range_of_days_gives_both_ends():
    assert [value.amount for value in find_values("March 20-27, 2025")] == [20250320, 20250327]


def test_a_score_is_no_negative_number_and_a_price_band_no_price():
    assert [(value.kind, value.amount) for value in find_values("112-108 $$\n525")] == [
        ("number", 112),
        ("number", 108),
        ("number", 525),
    ]


PIECES = ["1", "000", ",", ".", " ", "\n", "$", "€", "-", "/", ":", "may ", "half ", "an hour", "h", "½", "two ", "k"]


@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text())
def test_any_text_gives_values_that_lie_within_it(text):
    assert all(0 <= value.start < value.end <= len(text) for value in find_values(text))

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hansel.contracts.trajectory import Target
from hansel_replayer.restore.choosing import name_fit
from hansel_replayer.restore.descriptions import wanted
from hansel_replayer.restore.scrolling import movement


@pytest.mark.parametrize(
    ("description", "kind", "names"),
    [
        ("[12]<button Show more/>", "button", ["Show more"]),
        ("<li option;Port Erin>Port Erin\nHarbour/>", "option", ["Port Erin Harbour", "Port Erin"]),
        ("<input Find a town;q;text/>", "input", ["Find a town", "q"]),
        ("*[3]<a aria-label=Next page />", "a", ["Next page"]),
        ('B2[:]<button aria_label="Go > on">Go &amp; see</button>', "button", ["Go & see", "Go > on"]),
        ('- [7] <a>[img - alt="A heron"] Birds</a>', "a", ["A heron Birds"]),
        ('<a href="/long/addre...">Cut short', "a", ["Cut short"]),
        ('- combobox "Sort by" [ref=e4]', "combobox", ["Sort by"]),
        ('uid=3_7 link "Fares" url="https://a.example"', "link", ["Fares"]),
        ("[41] button 'Kid's menu'", "button", ["Kid's menu"]),
        ("[link]  Fares -> CLICK", "link", ["Fares"]),
        ("getByRole('tab', { name: 'Hours' })", "tab", ["Hours"]),
        ("the Search button", None, ["the Search button", "Search"]),
        ("[12]", None, []),
    ],
)
def test_descriptions_as_logs_print_them(description, kind, names):
    clues = wanted(Target(description=description))
    assert (clues.role or clues.tag, clues.names) == (kind, names)


@given(st.text(alphabet="<>/=\"'[]:; ab\n-", max_size=60))
def test_any_description_gives_clean_names(description):
    assert all(name and name == name.strip() for name in wanted(Target(description=description)).names)


def test_names_fit_despite_case_and_counts_but_not_other_numbers():
    assert name_fit("Price: low", "PRICE - LOW") > name_fit("Pets (12)", "Pets (14)") > 0
    assert name_fit("Show 12 flats", "Show 9 flats")
    assert not name_fit("Page 2", "Page 3")
    assert not name_fit("Flats with 2 bedrooms or more", "Flats with 3 bedrooms or more")
    assert not name_fit("Price", "Price alerts by e-mail")
    assert not name_fit("‹", "›")


def test_scroll_amounts():
    values = [None, "up", "0,640", "down 2 pages", "-300", "top", "March prices"]
    moves = [{"screens": 1}, {"screens": -1}, {"x": 0, "y": 640}, {"screens": 2}, {"pixels": -300}, {"y": 0}, None]
    assert list(map(movement, values)) == moves

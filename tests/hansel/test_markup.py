from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hansel.markup import markup_spans, readable


@pytest.mark.parametrize(
    ("logged", "words"),
    [
        ("[3]<a Log in/>\nWelcome", "Log in\nWelcome"),
        ("[6]<a button>Newsletter/>", "Newsletter"),
        ("[7]<button Close dialog;button/>", "Close dialog"),
        ("[9]<div gridcell/>\n27", "27"),
        ('L2[:]<a href="/x" aria_label="Offers">Offers</a>\n_[:]$12', "Offers\n$12"),
        ('B1[:]<button aria_label="From 43 euros"></button>', "From 43 euros"),
        ('- [4] <a>[img - alt="A red kite"] Kites</a>', "A red kite Kites"),
        ('  - link "Tide tables" [ref=e3]:\n    - /url: /tides\n  - text: High water', "Tide tables\nHigh water"),
        ('uid=2_7 heading "Opening hours" level="2"', "Opening hours"),
        ("\tlink [15] 'Tide tables'\n\tLayoutTable\n\t\ttext '57.00'", "Tide tables\n57.00"),
        ('button [51] "Ada\'s list" [disabled: True]', "Ada's list"),
        ('[7]: "Oak Inn";\t[8]: "67 stars";\t[9]: <button> "Save";', "Oak Inn\n67 stars\nSave"),
        ('- link "Oak Inn" @e9ka.41 [new]', "Oak Inn"),
        ("Nov 12\\t9:00 PM\\tlink [71] Tickets", "Nov 12 9:00 PM Tickets"),
        ("[Ada Moss](../players/p12.html) | 138", "Ada Moss | 138"),
        ('[12]: "4.5 out of 5";', "4.5 out of 5"),
        ('[{"inn": "Oak"}, {"inn": "Elm\\xa0Tree"}]', '[{"inn": "Oak"\n"inn": "Elm Tree"}]'),
        ("## Prices\nSee **all** [our fares](https://rail.example/fares_(new)).", "Prices\nSee all our fares."),
        ("[Start of page]\nHello\n... 900 pixels below - scroll to see more ...\n[End of page]", "Hello"),
    ],
)
def test_markup_goes_and_words_stay(logged, words):
    assert readable(logged) == words


@pytest.mark.parametrize(
    "text", ["List<String> when a < b > c", "- link to the station", "See note [3] below", "link [3] is broken"]
)
def test_ordinary_text_has_no_markup(text):
    assert markup_spans(text) == []


PIECES = ["[1]<a ", "/>", "</a>", '<b title="', '"', "\n", "- link ", "**", "](/x)", "[", "uid=1_1 x ", ";", ">", "w "]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_spans_are_in_order_and_apart(text):
    edges = [edge for span in markup_spans(text) for edge in span]
    assert all(0 <= low < high <= len(text) for low, high in pairwise(edges))

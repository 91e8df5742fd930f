from hypothesis import given
from hypothesis import strategies as st

from hansel.contracts.report import Claim, Evidence
from hansel.contracts.trajectory import Step, Trajectory
from hansel_api.web.view.answer import marked_answer
from hansel_api.web.view.logged import logged_page, readable_lines
from hansel_api.web.view.marking import Mark, cut
from hansel_api.web.view.quotes import quotes_of
from tests.api.web.samples import DOT, ferry_run, report_on, snippet


def words(line):
    return " ".join("".join(piece.text for piece in line).split())


def marked(lines):
    return [piece.text for line in lines for piece in line if piece.marks]


def page_with(steps, *snippets):
    report = report_on(Trajectory(steps=steps), [Evidence(page=0, title="", description="", snippets=snippets)])
    return logged_page(dict(enumerate(steps)), list(quotes_of(report).values()))


@given(st.text(max_size=40), st.lists(st.tuples(st.integers(0, 50), st.integers(0, 50)), max_size=5))
def test_pieces_spell_the_text_and_each_mark_covers_exactly_its_slice(text, spans):
    marks = [Mark(start, end, str(number), "fact") for number, (start, end) in enumerate(spans)]

    pieces = list(cut(text, marks))

    assert "".join(piece.text for piece in pieces) == text
    for mark in marks:
        assert "".join(piece.text for piece in pieces if mark in piece.marks) == text[mark.start : mark.end]


def test_a_snippet_across_markup_and_lines_is_marked_without_the_markup():
    text = "😀 [1]\n[4]<a>Mill Lane</a>\n\n[5]<span>$540</span>"
    lines = readable_lines(text, [Mark(text.index("Mill"), text.index("</span>"), "s1", "fact")])

    assert [words(line) for line in lines] == ["😀 [1]", "Mill Lane", "$540"]
    assert [text.strip() for text in marked(lines)] == ["Mill Lane", "$540"]


def test_a_snippet_inside_a_tag_keeps_that_tag():
    text = '<a href="/flats?sort=price">Flats</a>'
    start = text.index("sort=")

    assert marked(readable_lines(text, [Mark(start, start + 10, "s1", "state")])) == ["sort=price"]


def test_lines_far_from_a_snippet_are_folded_and_none_is_lost():
    trajectory, report = ferry_run()
    quotes = [quote for quote in quotes_of(report).values() if quote.page == 1]

    page = logged_page({1: trajectory.steps[1]}, quotes)

    far, near = page.passages[0].stretches
    assert (far.folded, near.folded, len(far.lines) + len(near.lines)) == (True, False, 81)
    assert (marked(near.lines), marked([page.address])) == (["Adult return $24"], ["sort=popular"])


def test_a_huge_page_shows_its_snippet_and_says_what_it_left_out():
    steps = [Step(text="a line of filler text\n" * 20_000 + "The fee is $9")]

    far, near = page_with(steps, snippet(steps, "s1", 0, "$9")).passages[0].stretches

    assert marked(near.lines) == ["$9"]
    assert 0 < len(far.lines) < far.left_out
    assert len(far.lines) + far.left_out + len(near.lines) == 20_001


def test_a_quoted_extract_comes_before_page_text_that_nothing_quotes():
    steps = [Step(text="Menu", extracted="The fee is $9")]

    page = page_with(steps, snippet(steps, "s1", 0, "$9", "extracted"))

    assert [passage.source for passage in page.passages] == ["extracted", "text"]


def test_only_a_raster_data_url_counts_as_a_screenshot():
    others = ["data:image/svg+xml;base64,PHN2Zy8+", "https://tracker.example/dot.png", DOT + '" onload="x']

    assert page_with([Step(screenshot=DOT)]).screenshot == DOT
    assert page_with([Step(screenshot=screenshot) for screenshot in others]).screenshot is None


def test_where_claims_overlap_the_answer_shows_the_worse_and_hides_emphasis_marks():
    answer = "It is **$4** a day"
    claims = [Claim(text=answer, status="supported"), Claim(text="$4", status="contradicted", start=8, end=10)]

    pieces = marked_answer(answer, claims)

    assert [(piece.text, [mark.kind for mark in piece.marks]) for piece in pieces] == [
        ("It is ", ["supported"]),
        ("$4", ["contradicted", "supported", "strong"]),
        (" a day", ["supported"]),
    ]


def test_a_control_that_was_on_keeps_a_tick():
    controls = [
        '- checkbox "Furnished" [checked]',
        '- checkbox "Pets"',
        "<input type=checkbox checked>Garden",
        '<button aria-pressed="true">Newest</button>',
        '<button aria-pressed="false">Oldest</button>',
    ]

    shown = [words(line) for line in readable_lines("\n".join(controls))]

    assert shown == ["Furnished ✓", "Pets", "✓ Garden", "✓ Newest", "Oldest"]

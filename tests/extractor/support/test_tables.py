import pytest

from tests.extractor.pages.runs import examine, snippets, step

NAMES_BETWEEN = """League table / Club / GP / W / GF / GA / PTS
1 / Alder Rovers / 30 / 21 / 64 / 22 / 68
2 / Birch Town / 30 / 19 / 57 / 31 / 61
3 / Cedar United / 29 / 16 / 49 / 35 / 53"""
NAMES_APART = """League table / Alder Rovers / Birch Town / Cedar United / GP / W / GF / GA / PTS
30 / 21 / 64 / 22 / 68
30 / 19 / 57 / 31 / 61
29 / 16 / 49 / 35 / 53"""
RULED = """| Club | Played | Wins | Goals for | Conceded | Points |
|---|---|---|---|---|---|
| Alder Rovers | 30 | 21 | 64 | 22 | 68 |
| Birch Town | 30 | 19 | 57 | 31 | 61 |
| Cedar United | 29 | 16 | 49 | 35 | 53 |"""
COMPARISON = """Fern Tab Max / Fern Tab Air / Fern Tab Go
Battery / Up to 19 hours of video / Up to 14 hours of video / Up to 11 hours of video
Weight / 610 grams / 455 grams / 298 grams"""

each_layout = pytest.mark.parametrize("page", [NAMES_BETWEEN, NAMES_APART, RULED], ids=["between", "apart", "ruled"])


def report_on(answer, page):
    return examine("Look it up.", answer, step("tables.example/a", page))


@each_layout
@pytest.mark.parametrize("answer", ["Cedar United have 53 points.", "Birch Town have 61 points and 19 wins."])
def test_a_value_under_the_claims_headings_holds_however_far_they_are(page, answer):
    assert report_on(answer, page).verdict == "supported"


@each_layout
@pytest.mark.parametrize("wrong", ["61", "49"], ids=["another row", "another column"])
def test_a_value_from_another_cell_is_contradicted_by_the_right_one(page, wrong):
    report = report_on(f"Cedar United have {wrong} points.", page)
    assert report.claims[0].explanation == f"The page gives 53, not {wrong}. It shows that in another row or column."
    assert any("53" in text for text in snippets(report))


def test_a_heading_may_be_the_initials_of_the_claims_words():
    assert report_on("Birch Town have 31 goals against.", NAMES_APART).verdict == "supported"
    assert "gives 31, not 57" in report_on("Birch Town have 57 goals against.", NAMES_APART).claims[0].explanation


def test_items_side_by_side_keep_their_order_in_every_row():
    assert report_on("The Fern Tab Air plays up to 14 hours of video.", COMPARISON).verdict == "supported"
    wrong = report_on("The Fern Tab Air plays up to 11 hours of video.", COMPARISON)
    assert "gives 14 hours, not 11 hours" in wrong.claims[0].explanation


def test_a_few_labels_and_then_a_few_figures_are_no_table():
    page = "Lentil soup / Prep / Cook / Total / Serves four / 12 mins / 28 mins / 40 mins"
    assert report_on("It needs 12 minutes of prep.", page).verdict == "supported"

"""Sums that an answer shows, and sums that it leaves unsaid."""

import pytest

from tests.extractor.pages.runs import evidence, examine, step

TICKETS = step("zoo.example/tickets", "Day tickets / Adult (13-64) $21.00 / Child (3-12) $13.50 / Under 3 Free")
PASSES = step("zoo.example/join", "Join us / Family membership $149 / Gift shop voucher $25")
OUTING = "How much would 2 adults and two kids (ages 2 and 9) pay in total at the zoo?"
SAVING = "How much would 2 adults and a 9-year-old save with a family membership at the zoo, if we go 4 times?"


def explanations(report):
    return " ".join(claim.explanation for claim in report.claims)


def test_a_bare_total_is_worked_out_from_the_price_for_each_person():
    assert explanations(examine(OUTING, "55.50", TICKETS)) == "2 × $21.00 + $13.50 = 55.50."


def test_a_bare_saving_rests_on_both_pages():
    report = examine(SAVING, "73", TICKETS, PASSES)
    assert explanations(report) == "4 × (2 × $21.00 + $13.50) − $149 = 73."
    assert evidence(report) == [0, 1]


def test_a_child_past_the_age_band_does_not_get_the_childs_price():
    task = "How much would 2 adults and a 14-year-old save with a family membership at the zoo, if we go 4 times?"
    assert examine(task, "73", TICKETS, PASSES).verdict == "unsupported"
    assert examine(task, "103", TICKETS, PASSES).verdict == "supported"


@pytest.mark.parametrize(("answer", "verdict"), [("19", "supported"), ("-29", "unsupported")])
def test_a_one_way_fare_is_paid_twice_on_a_round_trip(answer, verdict):
    fares = step("ferry.example/fares", "Fares are one way. / Adult $6.00 / Monthly pass $77")
    task = "How much do I save with a pass if I make the round trip 8 days a month?"
    assert examine(task, answer, fares).verdict == verdict


def test_a_yearly_cost_may_be_shown_by_the_month():
    plans = step("vault.example/plans", "Solo / $2.10 / Family / $4.15 per month")
    report = examine("What is the yearly cost of the family plan?", "49.80", plans)
    assert explanations(report) == "12 × $4.15 = 49.80."


def test_a_gap_may_be_to_a_value_that_only_the_page_has():
    page = step("shop.example/desk", "Tarn Desk / $179 / Oak Desk / $216")
    report = examine("Price the Tarn Desk.", "The Tarn Desk costs $179. That is $37 cheaper.", page)
    assert report.verdict == "supported"
    assert "$216 − $179 = $37." in explanations(report)


@pytest.mark.parametrize(("total", "verdict"), [("$1,150", "supported"), ("$1,000", "unsupported")])
def test_a_total_must_take_in_every_extra_that_the_answer_adds(total, verdict):
    page = step("shop.example/screen", "Lumen Screen / From $900 / Matte glass + $150 / Tall stand + $100")
    answer = f"The Lumen Screen starts at $900. Matte glass adds $150 and the stand adds $100, so the total is {total}."
    assert examine("Price it.", answer, page).verdict == verdict


@pytest.mark.parametrize(("gap", "verdict"), [(7, "supported"), (9, "unsupported")])
def test_a_gap_must_be_that_of_the_answers_own_figures(gap, verdict):
    page = step("league.example/", "Alder Rovers 68 points, 9 draws / Birch Town 61 points")
    answer = f"Birch Town have 61 points and Alder Rovers have 68 points, so Birch Town are {gap} points behind."
    assert examine("Compare them.", answer, page).verdict == verdict


def test_the_shortest_must_be_the_shortest_that_the_answer_lists():
    page = step("maps.example/walk", "via Mill Road / 43 min / via Quay Street / 41 min / via Kiln Lane / 46 min")
    routes = "Mill Road takes 43 min, Quay Street 41 min and Kiln Lane 46 min. The shortest time is "
    assert examine("Find a route.", routes + "41 minutes.", page).verdict == "supported"
    wrong = examine("Find a route.", routes + "43 minutes.", page)
    assert "calls 43 minutes the shortest, and itself gives 41 min" in explanations(wrong)


def test_a_wrong_bare_total_is_shown_the_prices_and_what_they_give():
    report = examine(SAVING, "90", TICKETS, PASSES, step("find.example/search?q=zoo", "Zoo news"))
    assert report.verdict == "unsupported"
    assert "they give 4 × (2 × $21.00 + $13.50) − $149 = 73." in explanations(report)
    assert evidence(report) == [0, 1]

from hansel.contracts.trajectory import Step, Trajectory
from hansel_extractor.later import check_later

RUN = Trajectory(
    task="What does an adult ticket to the museum cost?",
    answer="An adult ticket costs $14.",
    steps=[
        Step(url="https://museum.example/"),
        Step(reasoning="An adult ticket costs $14."),
        Step(url="https://museum.example/prices"),
    ],
)


def test_a_claim_is_quoted_from_todays_page():
    (claim,) = check_later(RUN, {1: "Prices\nAdult ticket $14\nChild ticket $6"})
    assert claim.status == "supported"
    assert [quote.page for quote in claim.quotes if "$14" in quote.text] == [1]


def test_a_claim_on_no_page_today_is_unsupported():
    (claim,) = check_later(RUN, {0: "Welcome to the museum", 1: "We are closed for repairs"})
    assert (claim.status, claim.quotes) == ("unsupported", [])


def test_a_page_that_was_not_replayed_may_still_show_it():
    assert [claim.status for claim in check_later(RUN, {0: "Welcome to the museum"})] == ["unverifiable"]


def test_without_todays_text_there_is_no_later_evidence():
    assert check_later(RUN, {1: " ", 9: "Adult ticket $14"}) == []

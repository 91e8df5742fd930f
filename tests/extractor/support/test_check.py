import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hansel.contracts.trajectory import Action, Step, Trajectory
from hansel_extractor.local.support import check_answer, verdict_of
from hansel_extractor.local.support.check import MAX_STATEMENTS
from hansel_extractor.local.text.index import TextIndex

URL = "https://inns.example/"
INNS = "Oak Inn\n$90 a night\nBook\nElm Inn\n$70 a night\nBook"


def check(answer, *steps, task="Find an inn."):
    run = Trajectory(task=task, answer=answer, steps=list(steps) or [Step(url=URL, text=INNS)])
    return check_answer(run, TextIndex(run))


def test_a_contradiction_points_at_the_items_own_value():
    (claim,) = check("The Oak Inn costs $70.")
    (place,) = claim.facts[1].places
    assert (claim.status, INNS[place.start : place.end]) == ("contradicted", "$90")
    assert "$90, not $70" in claim.explanation


def test_every_step_that_shows_a_fact_is_a_place():
    (claim,) = check("The Oak Inn costs $90.", Step(url=URL, text=INNS), Step(url=URL + "oak", text="Oak Inn\n$90"))
    assert {place.step for place in claim.facts[1].places} == {0, 1}


def test_a_bare_result_gives_its_working_and_inputs():
    page = Step(url=URL, text="Adults $12\nChildren $5\nParking $3")
    (claim,) = check("$39", page, task="What is the total for 2 adults and 3 children?")
    assert (claim.status, claim.explanation) == ("derived", "2 × $12 + 3 × $5 = $39.")
    assert [fact.text for fact in claim.facts if fact.places] == ["$12", "$5"]


def test_a_working_that_chance_explains_is_refused():
    page = Step(url=URL, text="\n".join(f"Ticket ${price}" for price in (11, 13, 17, 19, 23, 29, 31, 37)))
    assert verdict_of(check("$71", page, task="What is the total for the tickets?")) == "unsupported"


def test_a_total_that_does_not_add_up_is_contradicted():
    (claim,) = check("Both cost $170 in total: $90 for the Oak Inn and $70 for the Elm Inn.")
    assert (claim.status, claim.explanation) == ("contradicted", "$90 + $70 is not $170.")


def test_arithmetic_on_the_task_alone_proves_nothing():
    assert verdict_of(check("2 × 5.6 = 11.2", task="What is 2 times 5.6?")) == "unsupported"


@pytest.mark.parametrize(
    "echo", ['I1[:]<input value="Fir Lodge"></input>', 'No results for "Fir Lodge"', '- searchbox "Name": Fir Lodge']
)
def test_the_agents_own_words_prove_nothing(echo):
    typing = Step(url=URL, text=INNS, reasoning="Fir Lodge", actions=[Action(type="type", value="Fir Lodge")])
    results = Step(url=URL + "search?q=Fir+Lodge", title="Fir Lodge - Inns", text=echo)
    assert verdict_of(check("Fir Lodge", typing, results)) == "unsupported"
    assert verdict_of(check("Fir Lodge", typing, Step(url=results.url, text=f"{echo}\n$5\nFir Lodge"))) == "supported"


def test_an_extract_supports_at_second_hand_and_loses_to_the_page():
    extract = '{"name": "Oak Inn", "price": "$85"}'
    (alone,) = check("The Oak Inn costs $85.", Step(url=URL, text="Inns", extracted=extract))
    (opposed,) = check("The Oak Inn costs $85.", Step(url=URL, text=INNS, extracted=extract))
    assert (alone.status, alone.second_hand, opposed.status) == ("supported", True, "contradicted")


def test_an_extract_that_admits_invention_proves_nothing():
    step = Step(url=URL, text=INNS, extracted="Fir Lodge, $60. These values are hypothetical.")
    assert verdict_of(check("Fir Lodge costs $60.", step)) == "unsupported"


@pytest.mark.parametrize("text", [None, "\n".join(f"- [{n}] <a>Link</a>" for n in range(30))])
def test_a_log_without_the_pages_text_is_unverifiable(text):
    assert verdict_of(check("Fir Lodge costs $60.", Step(url=URL, text=text))) == "unverifiable"


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (None, "no_answer"),
        ("I could not find any inn.", "no_answer"),
        ("Yes.", "unverifiable"),
        ("I have successfully found an inn.", "unverifiable"),
    ],
)
def test_answers_with_nothing_to_check(answer, verdict):
    assert verdict_of(check(answer)) == verdict


@pytest.mark.parametrize(("answer", "status"), [("Elm Inn", "derived"), ("Oak Inn", "contradicted")])
def test_a_bare_name_claims_to_meet_the_tasks_limit(answer, status):
    assert [claim.status for claim in check(answer, task="Find an inn under $80.")] == [status]


@pytest.mark.parametrize("shown", ["CAFÉ MORNINGTON", "Cafe Momington", "Cafe M0rnington", "**Cafe** Mornington"])
def test_a_name_survives_case_accents_and_ocr(shown):
    assert verdict_of(check("Café Mornington", Step(url=URL, text=shown))) == "supported"


def test_both_ends_of_a_range_belong_to_its_row():
    hours = Step(url=URL, text="Thursday | 10:00 to 21:00\nFriday | 10:00 to 18:00\nSaturday | 09:30 to 19:00")
    assert verdict_of(check("On Friday it is open from 10:00 to 18:00.", hours)) == "supported"
    assert verdict_of(check("On Friday it is open from 10:00 to 21:00.", hours)) == "unsupported"


def test_a_place_of_birth_is_no_place_of_death():
    life = Step(url=URL, text="Ada Moss\nBorn\n1797\nElmsford\nDied\n1851\nOakhaven")
    assert verdict_of(check("Ada Moss died in Oakhaven.", life)) == "supported"
    assert verdict_of(check("Ada Moss died in Elmsford.", life)) == "unsupported"


def test_a_lone_aside_in_a_long_answer_is_shown_but_decides_nothing():
    rooms = "\n".join(f"- {name} Suite ${price}" for price, name in enumerate(("Ash", "Fir", "Yew", "Box"), 81))
    aside = "The Ash Suite (Old Granary) is quiet."
    claims = check(f"{rooms}\n\n{aside}", Step(url=URL, text=rooms))
    assert (verdict_of(claims), claims[-1].status) == ("supported", "unsupported")
    assert verdict_of(check(aside, Step(url=URL, text=rooms))) == "unsupported"


def test_the_unread_end_of_a_huge_answer_is_not_called_supported():
    claims = check("The Oak Inn costs $90.\n" * (MAX_STATEMENTS + 1))
    assert (len(claims), verdict_of(claims)) == (MAX_STATEMENTS + 1, "unverifiable")


def test_hash_seeds_change_nothing():
    program = (
        "from tests.extractor.support.styles import load_cases, run_of\n"
        "from hansel_extractor.local.support.check import TextIndex, check_answer\n"
        "runs = [run_of(c, a) for c in load_cases()[::4] for a in c['supported'] + c['misplaced']]\n"
        "print(ascii([check_answer(run, TextIndex(run)) for run in runs]))"
    )
    root = Path(__file__).parents[3]
    outputs = {
        subprocess.check_output([sys.executable, "-c", program], cwd=root, env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    }
    assert len(outputs) == 1


PIECES = [
    "Oak Inn",
    " ",
    "\n",
    "$90",
    "7",
    "'",
    '"',
    "|",
    "{",
    "}",
    ":",
    ", ",
    "- ",
    "**",
    "total ",
    "May 3",
    "塔",
    "by ",
]
texts = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@given(answer=texts, text=texts, task=texts)
def test_any_answer_gives_claims_and_places_within_bounds(answer, text, task):
    for claim in check(answer, Step(text=text), task=task):
        assert 0 <= claim.start < claim.end <= len(answer)
        assert all(0 <= place.start < place.end <= len(text) for fact in claim.facts for place in fact.places)

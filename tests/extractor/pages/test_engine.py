import os
import subprocess
import sys

from hypothesis import given
from hypothesis import strategies as st

from hansel.contracts.trajectory import Action, Step, Target
from tests.extractor.pages.runs import examine, step

WORDS = [
    *("Find", "the", "cheapest", "latest", "nearest", "under", "over", "between", "and", "in", "from", "with"),
    *(",", ".", ":", "\n", "|", "(", ")", '"', "**", "İß", "東京", "Valdera", "Ridge Tent", "Slate 9", "Sort by"),
    *("$30", "0", "4.5 stars", "12 reviews", "2 hours ago", "June 4", "2023", "5 km", "404 Not Found"),
    *('- checkbox "Sauna"', '- combobox "Town": Montego', '<input value="x" name="q">', "[3]<a Next/>"),
]
texts = st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join)
addresses = (
    st.none()
    | st.text(max_size=12)
    | texts.map("https://shop.example/s?sort=price&q={}".format)
    | st.just("https://shop.example/ridge-tent")
)
actions = st.builds(
    Action,
    type=st.sampled_from(["type", "click", "select", "navigate"]),
    value=st.none() | texts,
    target=st.builds(Target, name=texts),
)
steps = st.builds(
    Step,
    url=addresses,
    title=st.none() | texts,
    text=st.none() | texts,
    extracted=st.none() | texts,
    actions=st.lists(actions, max_size=2),
)


@given(st.none() | texts, st.none() | texts, st.lists(steps, max_size=4))
def test_any_run_gives_a_report_that_holds_together(task, answer, run):
    report = examine(task, answer, *run)
    assert [page.index for page in report.pages if page.dropped is None] == [item.page for item in report.evidence]
    assert all(item.title and item.description for item in report.evidence)


def test_risk_ranks_worse_answers_higher():
    text = "Sort by: Featured / Ridge Tent / $249 / Next"
    page, extract = step("shop.example/tents", text), step("shop.example/tents", "Tents", extracted="Ridge Tent: $249")
    risks = [
        examine("Find a tent.", "The Ridge Tent costs $249.", page).risk,
        examine("Find a tent.", "The Ridge Tent costs $249.", extract).risk,
        examine("Find the cheapest tent.", "The Ridge Tent costs $249.", page).risk,
        examine("Find a tent.", "The Ridge Tent costs $249.", step("shop.example/tents")).risk,
        examine("Find a tent.", "The Ridge Tent costs $199.", page).risk,
    ]
    assert risks == sorted(set(risks))


def test_without_page_text_no_condition_is_called_unmet():
    report = examine(
        "Find the cheapest tent under $90 in Valdera for June 4.", "The Ridge Tent.", step("shop.example/ridge-tent")
    )
    assert (report.verdict, report.findings) == ("unverifiable", [])


def test_reports_do_not_depend_on_the_hash_seed(shared):
    runs = sorted((shared / "evidence-bench" / "runs").iterdir())[::12]
    command = [sys.executable, "-m", "hansel", "audit", "--json", *runs]
    one, other = (
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True, check=True)
        for seed in "12"
    )
    assert one.stdout.count(b"\n") == len(runs)
    assert one.stdout == other.stdout

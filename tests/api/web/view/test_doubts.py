import pytest

from hansel.contracts.report import Claim
from hansel.contracts.snapshot import Snapshot
from hansel.contracts.trajectory import Trajectory
from hansel_api.web.view.run import run_view
from tests.api.web.samples import ferry_run, report_on


def test_doubts_run_from_contradictions_to_what_has_changed():
    _, report = ferry_run()
    report.snapshots = [Snapshot(page=1, status="restored", snippets={"s1": "changed"}, changes={"s1": "$26"})]

    view = run_view(report)

    assert [doubt.label for doubt in view.doubts] == ["Contradicted", "On no page", "Sort order", "Changed since"]
    assert [doubt.snippet for doubt in view.doubts] == ["s3", None, "s2", "s1"]
    assert [item.claim.status for item in view.claims_by_doubt] == ["contradicted", "unsupported", "supported"]


@pytest.mark.parametrize(
    ("verdict", "statuses", "tone", "title"),
    [
        ("unsupported", ["unsupported"], "bad", "This answer traces to no page"),
        ("unsupported", ["supported", "unsupported"], "bad", "Part of this answer is on no page"),
        ("unsupported", ["supported", "contradicted"], "bad", "A page contradicts this answer"),
        ("unverifiable", ["unverifiable"], "plain", "This log cannot show whether the answer was on a page"),
        ("no_answer", [], "plain", "The agent gave no answer"),
        ("supported", ["derived"], "found", "Found on the page"),
        ("supported", ["supported", "contradicted"], "warn", "Found on the page, with doubts"),
    ],
)
def test_the_headline_says_what_the_verdict_means(verdict, statuses, tone, title):
    claims = [Claim(text="x", status=status, snippets=["s1"] * (status != "unsupported")) for status in statuses]

    headline = run_view(report_on(Trajectory(steps=[]), verdict=verdict, claims=claims)).headline

    assert (headline.tone, headline.title) == (tone, title)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hansel.contracts.report import Claim, EngineInfo, Evidence, Finding, Report, Snippet
from hansel.contracts.trajectory import Step, Trajectory
from hansel_extractor.engine import extract
from hansel_extractor.verifier import verify

TEXT = "🏠 Mill Lane $540 " + "x" * 400
RUN = Trajectory(
    id="flat",
    answer="$540",
    steps=[Step(url="https://flats.example/", text=TEXT), Step(url="https://flats.example/2", text=TEXT)],
)


def snippet(start=2, end=16, **fields):
    exact = {"id": "s1", "kind": "fact", "step": 1, "source": "text", "text": TEXT[start:end]}
    return Snippet(start=start, end=end, **exact | fields)


def shown(page, *snippets):
    return Evidence(page=page, title="Flats", description="Read it.", snippets=list(snippets))


def report(*evidence, status="supported", cites=("s1",), key=True, **fields):
    claims = [Claim(text="$540", status=status, snippets=list(cites), key=key)]
    usual = {"verdict": "supported", "risk": 0.1, "engine": EngineInfo(name="test", version="1"), "pages": []}
    return Report(evidence=list(evidence), claims=claims, **usual | fields)


def test_a_true_report_keeps_its_content_and_is_stable():
    offered = report(shown(1, snippet()))
    verified = verify(offered, RUN)
    assert (verified.evidence, verified.claims, verified.notes) == (offered.evidence, offered.claims, [])
    assert (verified.verdict, verified.risk, verified.external_id) == ("supported", 0.1, "flat")
    assert [page.dropped for page in verified.pages] == ["navigation", None]
    assert verify(verified, RUN) == verified


@pytest.mark.parametrize(
    "false",
    [
        snippet(text="Mill Lane $450"),
        snippet(3, 17, text="Mill Lane $540"),
        snippet(0, 301),
        snippet(5, 5),
        snippet(-9, -1),
        snippet(410, 500),
        snippet(step=0),
        snippet(step=-1),
        snippet(step=2),
        snippet(source="title"),
    ],
)
def test_a_false_snippet_is_dropped_with_what_rested_on_it(false):
    class Inventive:
        def examine(self, trajectory):
            return report(shown(1, false), findings=[Finding(kind="sort", page=5, message="?", snippets=["s1"])])

    verified = extract(RUN, Inventive())
    assert verified.evidence[0].snippets == verified.claims[0].snippets == verified.findings[0].snippets == []
    assert verified.findings[0].page is None
    assert (verified.claims[0].status, verified.verdict, verified.risk) == ("unverifiable", "unverifiable", 0.5)
    assert verified.notes[0] == "Dropped 1 quote that the log does not hold."


def test_pages_are_real_distinct_and_in_visit_order():
    first, second = snippet(id="s2", step=0), snippet(0, 1, id="s3")
    verified = verify(report(shown(1, snippet()), shown(-1), shown(0, first), shown(1, second), shown(2)), RUN)
    assert verified.evidence == [shown(0, first), shown(1, snippet(), second)]
    assert verified.notes == ["Dropped 2 evidence pages that the run never visited."]


@pytest.mark.parametrize(("status", "after"), [("supported", "supported"), ("derived", "unverifiable")])
def test_a_fact_needs_one_real_quote_and_a_working_needs_all(status, after):
    offered = report(shown(1, snippet(), snippet(id="s2", text="made up")), status=status, cites=["s1", "s2"])
    assert verify(offered, RUN).claims[0].status == after


@pytest.mark.parametrize(
    ("offered", "run", "verdict"),
    [
        (report(shown(1, snippet()), status="contradicted"), RUN, "unsupported"),
        (report(shown(1, snippet()), status="unsupported", key=False), RUN, "supported"),
        (report(cites=[]), RUN, "unverifiable"),
        (report(shown(1), status="contradicted", verdict="unsupported"), RUN, "unverifiable"),
        (report(status="unsupported", verdict="unsupported"), Trajectory(answer="$5", steps=[]), "unverifiable"),
        (report(shown(1, snippet())), RUN.model_copy(update={"answer": " "}), "no_answer"),
    ],
)
def test_the_verdict_agrees_with_the_claims_and_the_log(offered, run, verdict):
    assert verify(offered, run).verdict == verdict


@given(st.lists(st.tuples(st.integers(-1, 2), st.integers(-1, 2), st.integers(-9, 430), st.integers(-9, 430))))
def test_whatever_an_engine_offers_every_snippet_is_an_exact_slice(places):
    offered = [shown(page, snippet(a, b, id=f"s{a % 5}", step=step)) for page, step, a, b in places]
    kept = [(item.page, s) for item in verify(report(*offered), RUN).evidence for s in item.snippets]
    assert len({s.id for _, s in kept}) == len(kept)
    assert all(s.step == page and 0 < len(s.text) == s.end - s.start <= 300 and s.start >= 0 for page, s in kept)

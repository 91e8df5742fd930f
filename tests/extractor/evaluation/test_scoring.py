import pytest

from hansel.contracts.labels import Label
from hansel.contracts.report import EngineInfo, Evidence, Report, ReportPage
from hansel.errors import BadInputError
from hansel_extractor.evaluation.scoring import Scorecard


def report(verdict, risk, *evidence):
    return Report(
        verdict=verdict,
        risk=risk,
        engine=EngineInfo(name="test", version="1"),
        pages=[ReportPage(index=n, url=None, steps=[n], dropped=None) for n in range(4)],
        evidence=[Evidence(page=n, title="", description="", snippets=[]) for n in evidence],
    )


def test_figures_are_pooled_over_the_labels_that_have_them():
    card = Scorecard()
    card.add(Label(id="a", verdict="supported", evidence_pages=[1]), report("supported", 0.1, 0, 1, 2))
    card.add(Label(id="b", verdict="unsupported", evidence_pages=[2, 3]), report("supported", 0.4, 3))
    card.add(Label(id="c", verdict="supported", accepted=False), report("supported", 0.1, 0))
    card.add(Label(id="d"), report("unsupported", 0.9))
    scores = card.scores()

    assert (scores.runs, scores.pages.runs, scores.verdicts.runs) == (4, 2, 3)
    assert (scores.pages.precision, scores.pages.recall, scores.pages.f1) == (2 / 4, 2 / 3, 4 / 7)
    assert scores.verdicts.agreement == 2 / 3
    assert scores.verdicts.confusion == {"supported": {"supported": 2}, "unsupported": {"supported": 1}}
    assert (scores.risk.good, scores.risk.bad, scores.risk.auc) == (1, 2, 0.75)
    assert [(miss.id, miss.kind) for miss in scores.misses] == [("a", "pages"), ("b", "pages"), ("b", "verdict")]


def test_a_figure_that_nothing_measures_is_null():
    card = Scorecard()
    card.add(Label(id="a", accepted=True), report("supported", 0.1, 0))
    scores = card.scores()
    assert scores.pages.f1 is scores.verdicts.agreement is scores.risk.auc is None


def test_a_label_for_a_page_that_the_run_lacks_is_refused():
    with pytest.raises(BadInputError, match="page 4"):
        Scorecard().add(Label(id="a", evidence_pages=[4]), report("supported", 0.1))

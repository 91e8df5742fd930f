import pytest

from hansel.contracts.trajectory import Step, Trajectory
from hansel.errors import TransientError
from hansel_extractor.engine import extract
from tests.extractor.llm.sample import claim, engine_for, flat_run, reply
from tests.fixtures.model_server import rate_limited, replying

FALSE = "12 Mill Lane costs $499 a month"


@pytest.mark.parametrize(
    ("run", "verdict"),
    [
        (flat_run(), "supported"),
        (flat_run(answer=None), "no_answer"),
        (Trajectory(answer=FALSE, steps=[Step(url="https://flats.example/")]), "unverifiable"),
    ],
)
def test_the_model_is_not_asked_where_it_cannot_help(model_server, run, verdict):
    report = extract(run, engine_for(model_server, engine="cascade"))
    assert (report.verdict, report.engine.name, report.engine.model) == (verdict, "cascade", None)
    assert model_server.received == 0


def test_a_doubted_run_gets_the_models_report(model_server):
    model_server.respond = replying(reply(claims=[claim(FALSE, "contradicted", explanation="It is $540.")]))
    report = extract(flat_run(FALSE), engine_for(model_server, engine="cascade"))
    assert (report.engine.name, report.engine.model, report.usage.input_tokens) == ("cascade", "gpt-5.4", 1200)
    assert report.claims[0].explanation == "It is $540."


def test_the_risk_that_counts_as_doubt_is_a_setting(model_server):
    extract(flat_run(), engine_for(model_server, engine="cascade", cascade_risk=0))
    assert model_server.received == 1


def test_a_refusal_leaves_the_local_report_and_says_so(model_server):
    model_server.respond = replying(None, refusal="No.")
    report = extract(flat_run(FALSE), engine_for(model_server, engine="cascade"))
    assert (report.verdict, report.engine.model) == ("unsupported", None)
    assert "This is the local engine's report, because the model refused this run: No." in report.notes


def test_a_passing_failure_is_raised_so_that_the_run_is_tried_again(model_server):
    model_server.respond = rate_limited(60)
    with pytest.raises(TransientError, match="rate limit"):
        extract(flat_run(FALSE), engine_for(model_server, engine="cascade"))

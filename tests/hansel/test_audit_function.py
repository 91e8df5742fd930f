import json

import pytest

from hansel import audit
from hansel.contracts.trajectory import Trajectory
from hansel.errors import BadInputError
from tests.fixtures.services import sample_run


def test_every_form_of_a_log_gives_the_same_report(tmp_path):
    run = sample_run()
    path = tmp_path / "run.json"
    path.write_text(json.dumps(run))

    [report] = audit(run)

    assert report.verdict == "supported"
    for form in (path, str(path), tmp_path, path.read_bytes(), [run], Trajectory.model_validate(run)):
        assert audit(form) == [report]


def test_an_answer_can_be_given():
    assert audit(sample_run(answer=None))[0].verdict == "no_answer"
    assert audit(sample_run(answer=None), answer="$18")[0].verdict == "supported"


def test_an_unreadable_part_is_a_warning_and_nothing_readable_is_an_error(tmp_path):
    (tmp_path / "empty.json").touch()
    with pytest.raises(BadInputError, match=r"empty\.json"):
        audit(tmp_path)

    (tmp_path / "run.json").write_text(json.dumps(sample_run()))
    with pytest.warns(UserWarning, match=r"empty\.json"):
        assert len(audit(tmp_path)) == 1

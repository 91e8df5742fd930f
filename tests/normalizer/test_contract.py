"""What holds for every format. Each sample tells the same story, and must stay readable by every later release."""

import gzip
import io
import json
import tarfile
import zipfile

import pytest
import zstandard

import hansel
from hansel_normalizer.reading import ReadOptions, read_runs
from hansel_normalizer.registry import formats
from tests.normalizer.logs import ANSWER, SAMPLES, SETTINGS, TASK, URL, Unseekable, read, read_one, shown

PATHS = sorted(SAMPLES.iterdir())
TEXT_PATHS = [path for path in PATHS if path.suffix != ".zip"]
NO_TASK = {"claude-code", "playwright-trace"}
NO_ANSWER = {"playwright-trace"}
NO_TEXT = {"online-mind2web"}
ONLY_EXTRACTS = {"react"}
GOLD_ANSWER, AGENTS_GUESS = "$99.99", "$77"

every_sample = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.name)
every_text_sample = pytest.mark.parametrize("path", TEXT_PATHS, ids=lambda path: path.name)


def format_of(path):
    return path.name.split(".")[0]


def zipped(data):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("logs/run.txt", data)
        archive.writestr("logs/shot.png", b"\x89PNG\r\n\x1a\n")
        archive.writestr("__MACOSX/logs/._run.txt", b"\0\5\x16\7")
    return packed.getvalue()


def tarred(data):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        member = tarfile.TarInfo("./run")
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def test_every_format_has_a_sample_and_a_place_in_the_manual():
    names = {known.name for known in formats()}
    manual = (SAMPLES.parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
    assert names == set(map(format_of, PATHS))
    assert [name for name in names if f"| `{name}` |" not in manual] == []


@every_sample
def test_gives_the_task_the_answer_and_the_page(path):
    name, run = format_of(path), read_one(path.read_bytes())
    assert run.source_format == name
    assert run.task == (None if name in NO_TASK else TASK)
    assert run.answer == (None if name in NO_ANSWER else ANSWER)
    assert {step.url for step in run.steps} - {"about:blank"} == {URL}
    assert ("$24.50" in shown(run).get(URL, "")) == (name not in NO_TEXT | ONLY_EXTRACTS)
    assert ("$24.50" in shown(run, "extracted").get(URL, "")) == (name in ONLY_EXTRACTS)


@every_sample
def test_keeps_the_agents_words_off_the_page_and_the_gold_answer_out(path):
    run = read_one(path.read_bytes())
    assert GOLD_ANSWER not in run.model_dump_json()
    for text in [*shown(run).values(), *shown(run, "extracted").values()]:
        assert AGENTS_GUESS not in text
        assert TASK not in text
        assert ANSWER not in text
    assert format_of(path) == "playwright-trace" or any(AGENTS_GUESS in (step.reasoning or "") for step in run.steps)


@every_sample
def test_a_step_holds_the_address_before_its_actions(path):
    for step in read_one(path.read_bytes()).steps:
        assert all(step.url != action.value for action in step.actions if action.type == "navigate")


@every_sample
def test_is_audited_as_far_as_its_text_goes(path):
    [report] = hansel.audit(path, task=TASK, answer=ANSWER)
    assert report.verdict == ("unverifiable" if format_of(path) in NO_TEXT else "supported")


@every_sample
def test_normalizing_again_changes_nothing(path):
    run = read_one(path.read_bytes())
    assert read_one(run.model_dump_json().encode()) == run


@every_sample
def test_given_values_win(path):
    run = read_one(path.read_bytes(), ReadOptions(task="t", answer="a", labels={"team": "tea"}))
    assert (run.task, run.answer, run.labels["team"]) == ("t", "a", "tea")


@every_sample
def test_packing_and_name_change_nothing(path):
    data = path.read_bytes()
    run = read_one(data)
    for pack in (gzip.compress, zstandard.compress, zipped, tarred, lambda data: zipped(gzip.compress(data))):
        assert read_one(pack(data)) == run
    assert list(read_runs(Unseekable(data, step=7), "other.name", SETTINGS)) == [run]


@every_text_sample
def test_encoding_and_line_ends_change_nothing(path):
    text = path.read_text(encoding="utf-8")
    run = read_one(text.encode())
    for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"):
        assert read_one(text.encode(encoding)) == run
    assert read_one(("\r\n" + text.replace("\n", "\r\n\r\n")).encode()) == run


@every_text_sample
def test_a_secret_is_masked_wherever_it_stands(path):
    key = "sk-" + "a1B2c3D4" * 4
    data = (
        path.read_text(encoding="utf-8")
        .replace("Fjord", f"Fjord {key}")
        .replace("/kettles", f"/kettles?token={key}&at=")
    )
    run = read_one(data.encode())
    assert key not in run.model_dump_json()
    assert sum(run.masking.secrets.values()) == 1


def test_formats_can_be_mixed_in_one_file():
    documents = [json.loads(path.read_bytes()) for path in TEXT_PATHS if path.suffix == ".json"]
    expected = sorted(format_of(path) for path in TEXT_PATHS if path.suffix == ".json")
    for data in (json.dumps(documents), "\n".join(map(json.dumps, documents))):
        runs, problems = read(data.encode())
        assert problems == []
        assert sorted(run.source_format for run in runs) == expected

"""Files as people have them, and files that are no good."""

import gzip
import io
import json
import zipfile

import pytest

from hansel_normalizer.reading import expand_paths, read_runs
from tests.normalizer.logs import SAMPLES, SETTINGS, Unseekable, encode, lines, own, read, read_one

RUNS = [own({"url": f"https://shop.example/{name}", "text": 'a ] "quoted" } \\ text'}, id=name) for name in "abc"]


def ids(runs):
    return "".join(run.id for run in runs)


@pytest.mark.parametrize(
    "data",
    [
        lines(*RUNS),
        lines(*RUNS).strip(),
        encode(RUNS),
        json.dumps(RUNS, indent=2).encode(),
        json.dumps(RUNS, indent=0).encode(),
        "".join(json.dumps(run, indent=2) for run in RUNS).encode(),
        lines(RUNS[:2], RUNS[2:]),
        encode({"version": 3, "runs": RUNS, "total": {"runs": [3]}}),
        encode({"data": RUNS, "meta": {}}),
        b"".join(b"\xef\xbb\xbf" + lines(run) for run in RUNS),
        b"".join(gzip.compress(lines(run)) for run in RUNS),
    ],
)
def test_many_runs_in_one_file(data):
    runs, problems = read(data)
    assert (ids(runs), problems) == ("abc", [])
    assert runs[0].steps[0].text == RUNS[0]["steps"][0]["text"]


def test_a_line_cut_off_anywhere_costs_only_itself():
    middle = encode(RUNS[1])
    for cut in range(1, len(middle)):
        runs, [problem] = read(lines(RUNS[0], middle[:cut], RUNS[2], RUNS[0]))
        assert (ids(runs), problem.where, problem.fatal) == ("aca", "log, line 2", True), middle[:cut]


def test_an_array_cut_off_anywhere_keeps_the_runs_before_the_cut():
    data = encode(RUNS)
    for cut in range(len(encode(RUNS[:2])) - 1, len(data) - 1):
        runs, [problem] = read(data[:cut])
        assert (ids(runs), problem.fatal) == ("ab", True)
        assert "cut off" in problem.message


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("bad", [own("a step"), {"colour": "red"}, 7, "text", None, own({"text": "BROKEN"})])
def test_one_bad_item_costs_only_itself(bad, indent):
    runs, [problem] = read(json.dumps([RUNS[0], bad, RUNS[2]], indent=indent).replace('"BROKEN"', "oops").encode())
    assert ids(runs) == "ac"
    assert problem.where.endswith("item 2")


def test_a_cut_off_event_is_a_warning():
    events = (SAMPLES / "claude-code.jsonl").read_bytes().splitlines()
    [run], [problem] = read(lines(events[0][:20], *events[1:]))
    assert run.answer
    assert (problem.where, problem.fatal) == ("log, line 1", False)


def test_console_noise_between_runs_is_a_warning():
    runs, problems = read(lines(b"starting", RUNS[0], b"[INFO] half way", RUNS[1], b"done"))
    assert ids(runs) == "ab"
    assert [(problem.where, problem.fatal) for problem in problems] == [(f"log, line {n}", False) for n in (1, 3, 5)]


def test_a_cut_off_gzip_keeps_the_runs_before_the_cut():
    data = gzip.compress(lines(*(own({"text": f"{n**9:x}" * 9}, id="r") for n in range(300))))
    runs, [problem] = read(data[: len(data) // 2])
    assert 100 < len(runs) < 200
    assert "cut off" in problem.message


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"[]", "empty"),
        (gzip.compress(b"", mtime=0), "empty"),
        (b"PK\5\6" + bytes(18), "not a run"),
        (b"PK\3\4" + b"x" * 99, "damaged"),
        (bytes(range(256)), "binary"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"name,price\nFjord,24.50\n", "not JSON"),
        (encode(RUNS[0])[:-9], "cut off"),
        (b'{\n"format": "hansel.trajectory/1",\n"steps": [],\n}', "damaged at line"),
        (encode({"name": "shop", "version": "1.0"}), "keys name, version"),
        (encode([1, 2, 3]), "not a run"),
        (encode({"steps": []}), 'add "format"'),
        (encode({"format": "hansel.trajectory/2", "steps": []}), "Upgrade"),
        (encode({"format": "hansel.report/1"}), "report"),
        (encode({"format": "hansel.trajectory/1"}), "steps: Field required"),
        (encode(own({}, {"actions": [{}]})), "steps[1].actions[0].type"),
        (encode({"messages": [{"role": "user", "content": "Hello"}]}), "none from an agent"),
    ],
)
def test_a_file_that_is_no_run_gets_one_message_with_the_cause(data, cause):
    runs, [problem] = read(data)
    assert (runs, problem.fatal) == ([], True)
    assert str(problem).startswith("log")
    assert cause in problem.message


def test_nul_lone_surrogates_and_nan_are_cleaned():
    step = {"url": "https://shop.example/\0", "title": float("nan"), "text": "a\0b \ud83d c"}
    run = read_one(own(step, task="\udc00", labels={"k\0": "v\ud800"}, score=float("inf")))
    assert run.steps[0].model_dump(exclude_defaults=True) == {"url": "https://shop.example/", "text": "ab \ufffd c"}
    assert (run.task, run.labels) == ("\ufffd", {"k": "v\ufffd"})


def test_a_legacy_encoding_and_stray_bytes_are_read():
    text = json.dumps(own({"text": "Café – 5 €"}), ensure_ascii=False)
    assert read_one(text.encode("cp1252")).steps[0].text == "Café – 5 €"
    assert read_one(text.encode().replace(b"5", b"\xff")).steps[0].text == "Café – \ufffd €"


def test_a_bad_member_of_a_zip_is_named_and_the_others_are_read():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("b.json", encode(RUNS[1]))
        archive.writestr("a.json", encode(RUNS[0]))
        archive.writestr("../notes.txt", "not a log")
        archive.writestr("c.json", encode(RUNS[2]), zipfile.ZIP_BZIP2)
    runs, problems = read(packed.getvalue())
    assert ids(runs) == "ab"
    assert [problem.where for problem in problems] == ["log/../notes.txt", "log/c.json"]


@pytest.mark.parametrize("shape", [lambda runs: lines(*runs), encode, lambda runs: encode({"runs": runs})])
def test_the_first_run_comes_before_the_file_is_read(shape):
    stream = Unseekable(shape([own({"text": "x" * 10_000})] * 400))
    assert next(read_runs(stream, "log", SETTINGS)).steps
    assert stream.inner.tell() < 500_000


def test_a_fault_of_the_machine_is_not_blamed_on_the_file():
    class Failing(io.RawIOBase):
        def read(self, size=-1):
            raise OSError(5, "Input/output error")

    with pytest.raises(OSError, match="Input/output"):
        list(read_runs(Failing(), "log", SETTINGS))


def test_folders_give_their_files_in_order_without_hidden_ones_and_pictures(tmp_path):
    for name in ("b/2.log", "b/1", "a.json", ".DS_Store", ".git/config", "b/shot"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(b"\xff\xd8\xff" if name == "b/shot" else b"{}")
    found = expand_paths([tmp_path, tmp_path / ".DS_Store"])
    assert [path.relative_to(tmp_path).as_posix() for path in found] == ["a.json", "b/1", "b/2.log", ".DS_Store"]


def test_the_order_of_a_hal_files_keys_does_not_matter():
    log = json.loads((SAMPLES / "hal.json").read_bytes())
    reordered = {"raw_logging_results": log["raw_logging_results"], **log}
    runs, problems = read(lines(reordered, RUNS[0]))
    assert (problems, read_one(log).agent.name) == ([], log["config"]["agent_name"])
    assert sorted(runs, key=lambda run: run.source_format) == [read_one(log), read_one(RUNS[0])]

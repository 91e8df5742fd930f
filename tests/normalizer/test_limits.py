"""Input past a limit is refused by name, and costs only itself."""

import gzip
import io
import tracemalloc
import zipfile

import pytest

from tests.normalizer.logs import chat, encode, lines, own, read, read_one

SMALL = own({"text": "fine"}, id="small")


@pytest.mark.parametrize("shape", [lambda runs: lines(*runs), encode])
def test_a_run_too_large_is_skipped_without_being_held(shape):
    data = gzip.compress(shape([SMALL, own({"text": "x" * 30_000_000}), SMALL]), 1)
    tracemalloc.start()
    runs, [problem] = read(data, max_run_size=2**20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(runs) == 2
    assert "larger than 1 MB" in problem.message
    assert "HANSEL_MAX_RUN_SIZE" in problem.message
    assert peak < 5_000_000


def test_a_run_of_many_records_is_limited_as_a_whole():
    runs, [problem] = read(chat(*[("visit", {"url": "https://shop.example"}, "x" * 900)] * 9), max_run_size=5000)
    assert runs == []
    assert "HANSEL_MAX_RUN_SIZE" in problem.message


def test_the_most_steps_pass_and_one_more_does_not():
    assert len(read_one(own(*[{}] * 10_000)).steps) == 10_000
    for log, settings in ((own(*[{}] * 10_001), {}), (chat(*[("click", {}, "page")] * 6), {"max_steps": 5})):
        runs, [problem] = read(log, **settings)
        assert runs == []
        assert "HANSEL_MAX_STEPS" in problem.message


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (b"[" * 5000 + b"]" * 5000, "nested"),
        (b"[" + b"[]," * 500_000 + b"0]", "objects and arrays"),
        (b"[" + b"0," * 2_000_001 + b"0]", "values"),
        (b"9" * 5000, "number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_json_that_would_explode_when_parsed_is_refused(value, cause):
    runs, [problem] = read(lines(b'{"format": "hansel.trajectory/1", "steps": [], "x": %s}' % value, SMALL))
    assert [run.id for run in runs] == ["small"]
    assert cause in problem.message


def test_brackets_and_commas_in_text_count_for_nothing():
    assert read_one(own({"text": "[{," * 2_100_000 + '\\"\n' * 5000})).steps


def test_deeply_nested_html_is_refused():
    runs, [problem] = read(own({"html": "<div>" * 6000}))
    assert runs == []
    assert "HTML is nested" in problem.message


def test_what_is_unpacked_is_bounded():
    padding = b" " * 3_000_000
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in "abc":
            archive.writestr(name, gzip.compress(padding[:900_000] + encode(SMALL)))
    for data, kept in ((gzip.compress(padding), 0), (packed.getvalue(), 2)):
        runs, [problem] = read(data, max_unpacked_size=2 * 2**20)
        assert len(runs) == kept
        assert "HANSEL_MAX_UNPACKED_SIZE" in problem.message


def test_archives_nest_only_so_deep():
    data = encode(SMALL)
    for _ in range(5):
        data = gzip.compress(data)
    runs, [problem] = read(data)
    assert runs == []
    assert "nested" in problem.message


def test_a_flood_of_problems_is_counted():
    runs, problems = read(lines(SMALL, *[b"{oops}"] * 500, SMALL))
    assert (len(runs), len(problems)) == (2, 101)
    assert problems[-1].message.startswith("400 more")
    assert problems[-1].fatal

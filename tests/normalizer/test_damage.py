"""A damaged log gives a result or a clear error, and never a crash."""

import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.normalizer.logs import SAMPLES, lines, read

PATHS = sorted(SAMPLES.iterdir())
ODD_VALUES = [
    None,
    True,
    0,
    -1,
    1e308,
    float("nan"),
    "",
    "\0\ud800",
    "http://[",
    '{"a"',
    [],
    [[]],
    [None],
    {},
    {"a": 1},
]


def check(data):
    runs, problems = read(data)
    assert runs or any(problem.fatal for problem in problems)
    for problem in problems:
        assert "unexpected shape" not in problem.message
        str(problem).encode()
    for run in runs:
        assert "\\u0000" not in run.model_dump_json().replace("\\\\", "")


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def records_in(path):
    text = path.read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()] if path.suffix == ".jsonl" else [json.loads(text)]


@settings(max_examples=300)
@given(st.sampled_from(PATHS), st.booleans(), st.floats(0, 1), st.integers(0, 4000), st.binary(max_size=4))
def test_damaged_bytes(path, packed, where, length, replacement):
    data = gzip.compress(path.read_bytes(), mtime=0) if packed else path.read_bytes()
    start = int(where * len(data))
    check(data[:start] + replacement + data[start + length :])


@pytest.mark.parametrize("path", [path for path in PATHS if path.suffix != ".zip"], ids=lambda path: path.name)
@settings(max_examples=15)
@given(st.randoms(use_true_random=False))
def test_values_missing_or_of_the_wrong_type(path, random):
    records = records_in(path)
    for _ in range(3):
        holder, key = random.choice(list(places(records)) or [([None], 0)])
        if random.random() < 0.2:
            del holder[key]
        else:
            holder[key] = json.loads(json.dumps(random.choice(ODD_VALUES)))
    check(lines(*records))


@given(st.one_of(st.binary(), st.text('[]{}",:\\\n a1').map(str.encode)))
def test_any_bytes(data):
    check(data)

"""Splits text into JSON records, one in memory at a time.

A record is a top-level object, an element of a top-level array, or an element of a long list of runs inside an object.
"""

import json
import pickle
import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from hansel.errors import HanselError
from hansel_normalizer.files.scanner import NOT_JSON, DamageError, RefusedError, Scanner, parse
from hansel_normalizer.loose import Object

# The lists that hold many runs, each with a key that must have come before it for the list to be one.
_COLLECTIONS = {
    "raw_logging_results": None,
    "resourceSpans": None,
    "runs": None,
    "trajectories": None,
    "samples": "eval",
}
# The member that says whose runs a list holds. It may come after the list.
_DESCRIBED_BY = {"raw_logging_results": "config"}
_COLLECTION_START = re.compile(rb'"(%s)"\s*:\s*\[\Z' % "|".join(_COLLECTIONS).encode())
_LOG_PREFIX = re.compile(rb"\[(?:[A-Za-z]\w*+(?<!null)|\d++[-:/][^\]\n]*+)[\] ]")
"""`[INFO]` or `[12:00:01]`, which starts a line of console output and not an array."""
_LONGEST_KEY = 64
_LONGEST_HEADER = 8 * 2**20


@dataclass(frozen=True)
class Place:
    line: int
    item: int | None = None
    """Its place in its list, from 1."""
    array: int = 0
    """Tells the top-level arrays of a file apart; 0 outside any."""


@dataclass(frozen=True)
class Record:
    value: Any
    place: Place


@dataclass(frozen=True)
class Unreadable:
    message: str
    place: Place
    is_whole: bool = False
    """Whether it is sound JSON, of a kind that no format knows."""


def read_records(chunks: Iterator[bytes], max_size: int) -> Iterator[Record | Unreadable]:
    scanner = Scanner(chunks, max_size)
    arrays = 0
    while byte := scanner.peek():
        place = Place(scanner.line)
        if byte == b"[" and not scanner.looks_at(_LOG_PREFIX):
            arrays += 1
            scanner.skip(1)
            yield from _elements(scanner, arrays)
        elif byte == b"{":
            yield from _object(scanner, place)
        elif byte == b",":
            scanner.skip(1)
        else:
            yield Unreadable(NOT_JSON, place)
            scanner.skip_to_line(b"")


def _object(scanner: Scanner, place: Place) -> Iterator[Record | Unreadable]:
    header: Object = {}

    def starts_collection(buffer: bytearray, end: int) -> bool:
        found = end < _LONGEST_HEADER and _COLLECTION_START.search(buffer, max(0, end - _LONGEST_KEY), end)
        if not found:
            return False
        before = parse(bytes(buffer[:end]) + b"]}")
        needed = _COLLECTIONS[found[1].decode()]
        if "format" not in before and "steps" not in before and (needed is None or needed in before):
            header.update(before)
        return bool(header)

    indent = scanner.indent
    try:
        raw = scanner.take(starts_collection)
        if header:
            yield from _collection(scanner, header)
            return
    except DamageError as error:
        yield Unreadable(str(error), place)
        scanner.skip_to_line(indent or b"")
    except RefusedError as error:
        yield Unreadable(str(error), place)
    except ValueError as error:
        yield Unreadable(_syntax_fault(error, place), place)
        scanner.skip_to_line(b"")
    else:
        found = _parsed(raw, place)
        del raw  # This frame lives on while the run is read and audited.
        yield found


def _collection(scanner: Scanner, header: Object) -> Iterator[Record | Unreadable]:
    """Each element of the header's last member, as a copy of the header whose list holds that element alone."""
    key = next(reversed(header))
    waits = key in _DESCRIBED_BY and _DESCRIBED_BY[key] not in header
    for found in _after_trailer(scanner, header) if waits else _elements(scanner, array=0):
        yield Record({**header, key: [found.value]}, found.place) if isinstance(found, Record) else found
    if not waits and scanner.peek() in (b",", b"}"):
        scanner.skip_rest_of_object()


def _after_trailer(scanner: Scanner, header: Object) -> Iterator[Record | Unreadable]:
    """The elements of a list, held on disk until the members that follow it have been added to `header`."""
    with tempfile.TemporaryFile() as spool:
        count, stopped = 0, None
        try:
            for found in _elements(scanner, array=0):
                pickle.dump(found, spool)
                count += 1
            with suppress(DamageError, RefusedError, ValueError):  # The runs can be read without it.
                if scanner.peek() in (b",", b"}"):
                    header |= parse(scanner.take_rest_of_object())
        except HanselError as error:  # A file that breaks off still gives what came before.
            stopped = error
        spool.seek(0)
        for _ in range(count):
            yield pickle.load(spool)  # Only ever what was written above.
        if stopped:
            raise stopped


def _elements(scanner: Scanner, array: int) -> Iterator[Record | Unreadable]:
    """The elements of the array whose opening bracket has just been passed."""
    item = 0
    expects_comma = False
    while (byte := scanner.peek()) != b"]":
        if byte == b",":
            scanner.skip(1)
            expects_comma = False
            continue
        item += 1
        place, indent = Place(scanner.line, item, array), scanner.indent
        if not byte or (expects_comma and byte == b"[" and indent == b""):
            yield Unreadable("the JSON array is cut off before its end.", Place(scanner.line, array=array))
            return
        expects_comma = True
        try:
            yield _parsed(scanner.take() if byte in b"[{" else scanner.take_scalar(), place)
        except DamageError as error:
            yield Unreadable(str(error), place)
            scanner.skip_to_line(indent or b"")
            if indent is None or scanner.indent != indent or not scanner.peek():
                return
        except RefusedError as error:
            yield Unreadable(str(error), place)
    scanner.skip(1)


def _parsed(raw: bytes, place: Place) -> Record | Unreadable:
    try:
        return Record(parse(raw), place)
    except RefusedError as error:
        return Unreadable(str(error), place)
    except ValueError as error:
        return Unreadable(_syntax_fault(error, place), place)


def _syntax_fault(error: ValueError, place: Place) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return "the JSON holds a number that is too long."
    return f"the JSON is damaged at line {place.line + error.lineno - 1} ({error.msg.removesuffix(' at').lower()})."

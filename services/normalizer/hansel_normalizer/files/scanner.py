"""Finds where one JSON value ends in a stream of bytes, before anything is parsed.

Limits are therefore checked on bytes, and parsing is left to `json`, which takes NaN and lone surrogates.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from hansel_normalizer import limits

# The regular expression engine keeps memory for each turn of a group, so the turns in one match are bounded.
_STRING_BODY = rb'[^"\\\n]*+(?:\\[^\n][^"\\\n]*+){0,1000}'
_IN_STRING = re.compile(_STRING_BODY)
_UP_TO_BRACKET = re.compile(rb'[^"\[\]{}]*+(?:"' + _STRING_BODY + rb'"[^"\[\]{}]*+){0,100}')
_STRING_WITHOUT_ESCAPES = re.compile(rb'"[^"]*+"')
_SPACE = re.compile(rb"(?:[ \t\r\n\0\x1a\x1e]++|\xef\xbb\xbf)*")
_QUOTE, _NEWLINE = b'"\n'
_OPENERS = b"[{"
_WORD = re.compile(rb"(?:-?Infinity|NaN|true|false|null|-?\d[\d.eE+-]{0,40})(?=\s*[,\]])")
_LONGEST_WORD = 128
_LONGEST_INDENT = 64

NOT_JSON = "this is not JSON."


class DamageError(Exception):
    """The end of a value cannot be found, so reading must go on from a later line."""


class RefusedError(Exception):
    """A value is past a limit. It has been skipped, so reading can go on right after it."""


@dataclass
class _Scan:
    """How far one value has been scanned."""

    position: int = 0
    depth: int = 0
    containers: int = 0
    after_closer: bool = False
    refusal: RefusedError | None = None


class Scanner:
    """A window on a stream. Whatever has been taken or skipped is let go."""

    def __init__(self, chunks: Iterator[bytes], max_size: int) -> None:
        self._chunks = chunks
        self._max_size = max_size
        self._buffer = bytearray()
        self.line = 1
        self.indent: bytes | None = b""
        """The white space between the start of the line and here; None if anything else lies between."""

    def peek(self) -> bytes:
        """The next byte that is not white space; empty at the end."""
        while True:
            self.skip(_end(_SPACE, self._buffer, 0))
            if self._buffer or not self._fill():
                return bytes(self._buffer[:1])

    def looks_at(self, pattern: re.Pattern[bytes]) -> re.Match[bytes] | None:
        """Matches a short pattern here."""
        while len(self._buffer) < _LONGEST_WORD and self._fill():
            pass
        return pattern.match(bytes(self._buffer[:_LONGEST_WORD]))

    def skip(self, count: int) -> None:
        if not count:
            return
        self.line += self._buffer.count(b"\n", 0, count)
        _, newline, tail = self._buffer[max(0, count - _LONGEST_INDENT) : count].rpartition(b"\n")
        before = b"" if newline else self.indent
        fits = before is not None and not tail.strip() and len(before) + len(tail) < _LONGEST_INDENT
        self.indent = (before or b"") + bytes(tail) if fits else None
        del self._buffer[:count]

    def skip_to_line(self, indent: bytes) -> None:
        """Moves to the next line that opens an object or an array, at `indent` or with none."""
        opening = re.compile(rb"\n(?:" + re.escape(indent) + rb")?(?=[{\[])")
        while not (found := opening.search(self._buffer)):
            self.skip(max(0, len(self._buffer) - _LONGEST_INDENT - 1))
            if not self._fill():
                self.skip(len(self._buffer))
                return
        self.skip(found.end())

    def take(self, stop_at: Callable[[bytearray, int], bool] | None = None) -> bytes:
        """The object or array that starts here.

        `stop_at` is asked about each array that is a member of it, and on a yes only the text up to and including
        that array's opening bracket is taken. A `RefusedError` comes once the whole value has been skipped.
        """
        return self._take(_Scan(), stop_at)

    def take_scalar(self) -> bytes:
        """The string, number or word that starts here."""
        scan = _Scan()
        if self._buffer[0] == _QUOTE:
            self._pass_string(scan)
            return self._hand_over(scan)
        if not (word := self.looks_at(_WORD)):
            raise DamageError(NOT_JSON)
        return self._hand_over(_Scan(position=word.end()))

    def skip_rest_of_object(self) -> None:
        """Passes the remaining members of an object that is not wanted."""
        with suppress(RefusedError):
            self._take(_Scan(depth=1, refusal=RefusedError("the JSON is cut off after its list of runs.")), None)

    def take_rest_of_object(self) -> bytes:
        """The remaining members of an object, as an object of their own."""
        return b"{" + self._take(_Scan(depth=1), None).lstrip(b",")

    def _take(self, scan: _Scan, stop_at: Callable[[bytearray, int], bool] | None) -> bytes:
        while True:
            byte = self._next_bracket(scan)
            scan.position += 1
            scan.after_closer = byte not in _OPENERS
            if scan.after_closer:
                scan.depth -= 1
            else:
                self._enter(scan)
            opens_member = scan.depth == 2 and byte == _OPENERS[0] and not scan.refusal
            if scan.depth == 0 or (opens_member and stop_at and stop_at(self._buffer, scan.position)):
                return self._hand_over(scan)

    def _hand_over(self, scan: _Scan) -> bytes:
        self._check_size(scan)
        taken = b"" if scan.refusal else bytes(memoryview(self._buffer)[: scan.position])
        self.skip(scan.position)
        if scan.refusal:
            raise scan.refusal
        return taken

    def _enter(self, scan: _Scan) -> None:
        scan.depth += 1
        scan.containers += 1
        if scan.depth > limits.MAX_NESTING and not scan.refusal:
            scan.refusal = RefusedError(f"the JSON is nested more than {limits.MAX_NESTING} deep, which no run is.")
        if scan.containers > limits.MAX_CONTAINERS or scan.depth > 2 * limits.MAX_NESTING:
            many = f"the run has more than {limits.MAX_CONTAINERS:,} JSON objects and arrays. Split it."
            raise DamageError(str(scan.refusal or many))

    def _next_bracket(self, scan: _Scan) -> int:
        while True:
            start, scan.position = scan.position, _end(_UP_TO_BRACKET, self._buffer, scan.position)
            if scan.after_closer and _end(_SPACE, self._buffer, start) < scan.position:
                scan.after_closer = False
            if scan.position == len(self._buffer):
                self._need_more(scan)
            elif (byte := self._buffer[scan.position]) == _QUOTE:
                scan.after_closer = False
                self._pass_string(scan)
            elif scan.after_closer and byte in _OPENERS:
                # Two values with no comma between them: the record before these lines was never closed.
                raise DamageError(str(scan.refusal or "the JSON is cut off, or lacks a comma."))
            else:
                return byte

    def _pass_string(self, scan: _Scan) -> None:
        scan.position += 1
        while True:
            scan.position = _end(_IN_STRING, self._buffer, scan.position)
            rest = self._buffer[scan.position : scan.position + 2]
            if rest[:1] == b'"':
                scan.position += 1
                return
            if _NEWLINE in rest:
                raise DamageError(str(scan.refusal or "the JSON is cut off in the middle of a string."))
            if len(rest) < 2:
                self._need_more(scan)

    def _need_more(self, scan: _Scan) -> None:
        self._check_size(scan)
        if scan.refusal:
            self.skip(scan.position)
            scan.position = 0
        if not self._fill():
            raise DamageError(str(scan.refusal or "the JSON is cut off before its end."))

    def _check_size(self, scan: _Scan) -> None:
        if scan.position > self._max_size and not scan.refusal:
            scan.refusal = RefusedError(str(limits.run_too_large(self._max_size)))

    def _fill(self) -> bool:
        chunk = next(filter(None, self._chunks), b"")
        self._buffer += chunk
        return bool(chunk)


def _end(pattern: re.Pattern[bytes], buffer: bytearray, start: int) -> int:
    found = pattern.match(buffer, start)
    return found.end() if found else start


def _commas_outside_strings(raw: bytes) -> int:
    unescaped = raw.replace(b"\\\\", b"").replace(b'\\"', b"")
    return _STRING_WITHOUT_ESCAPES.sub(b"", unescaped, count=2 * limits.MAX_VALUES).count(b",")


def parse(raw: bytes) -> Any:
    """The value in `raw`, which may be in Windows-1252 or hold stray bytes. Raises `json.JSONDecodeError`."""
    if raw.count(b",") > limits.MAX_VALUES and _commas_outside_strings(raw) > limits.MAX_VALUES:
        raise RefusedError(f"the run has more than {limits.MAX_VALUES:,} JSON values. Split it.")
    try:
        text = raw.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        mostly_utf8 = not raw.decode("utf-8", "ignore").isascii()
        text = raw.decode("utf-8" if mostly_utf8 else "cp1252", "replace")
    return json.loads(text, strict=False)

"""Finds every value in a text."""

import re

from hansel_extractor.local.text.patterns import any_of
from hansel_extractor.local.text.words import fold
from hansel_extractor.local.values.calendar import MONTHS, NAMED_TIMES, read_dates, read_time
from hansel_extractor.local.values.numerals import NUMBER_WORDS, VULGAR_FRACTIONS
from hansel_extractor.local.values.quantities import finish_duration, read_quantity
from hansel_extractor.local.values.units import UNITS
from hansel_extractor.local.values.value import Value

_OPENING_WORDS = NUMBER_WORDS | {*MONTHS, *NAMED_TIMES, "hour", "decade"}
_OPENING_WORD = rf"{any_of(word for word in _OPENING_WORDS if len(word) >= 3)}(?![a-z])"
_UP_TO_AN_OPENING = re.compile(
    rf"""(?:[^a-z0-9{VULGAR_FRACTIONS}]++|https?://[^\s"]++|(?!{_OPENING_WORD})[a-z]++)*+
    (?:(?<=\d\n)(?P<cell>[0-9]{{1,18}}+)(?=\n\d)|(?P<other>[0-9]++|[a-z]++|.)|\Z)""",
    re.VERBOSE,
)
"""A value may start at a figure or at one of a few words. A `cell` in a column of figures has no unit or sign."""
_IN_A_CODE = re.compile(r"(?<=[a-z])(?<!\b[vxt])(?<!\d[tx])(?<!\b(?:rs|rp|kr))(?<!\b(?:usd|chf|eur|gbp))|(?<=\d[.])")
_FOOTNOTE = re.compile(r"(?<=[^\s:=(\[]\[)\d{1,3}\]|(?<=[a-z] \[)(?:\d{1,2}\][.,]|\d{1,6}\] ['\"])")
"""A footnote's mark, or an element's id."""
_LAST_OF_YEARS = re.compile(r"(?<=\b(1[5-9]\d\d|20\d\d)[-–/])(?:(?<=–)|(?!0\d|1[0-2]))\d\d(?![\w%]|[-/.,:]\d)")
"""The 78 of "1877–78", unless it may be a month."""
_BARE_POINT = re.compile(r"(?<=\.)(?<![^\s(]\.)\d{3}(?![\d%]|\.\d)")
_PLAYING_TIME = re.compile(r"(?<![\d:.])(?:2[5-9]|[3-9]\d|1\d\d):([0-5]\d)(?![\w:])")
"""Too large for a time of day. Two parts that make 100 are a ratio."""
_DOTTED_CODE = re.compile(r"\d{1,9}+(?:\.\d{1,9}+){2,}")
_THOUSANDS = re.compile(r"\d{1,3}(?:\.\d{3})+")


def find_values(text: str, folded: str | None = None) -> list[Value]:
    """The values in `text`, in order. Pass `fold(text)` if it is at hand."""
    folded = fold(text) if folded is None else folded
    values: list[Value] = []
    done = 0
    for match in _UP_TO_AN_OPENING.finditer(folded):
        if match.lastgroup is None or (start := match.start(match.lastgroup)) < done:
            continue
        word = match[match.lastgroup]
        if match.lastgroup == "cell":
            values.append(Value("number", float(word), start, match.end(), "", float(word), 1))
        elif found := _read(text, folded, start, word):
            values += found
            done = found[-1].end
    return values


def _read(text: str, folded: str, position: int, word: str) -> list[Value]:
    if word in MONTHS:
        return read_dates(folded, position)
    if word in NAMED_TIMES:
        return [Value("time", NAMED_TIMES[word], position, position + len(word))]
    if word == "decade":
        return [Value("duration", 10 * UNITS["yr"].factor, position, position + len(word), "yr")]
    if word == "hour":
        is_one = folded.endswith("an ", 0, position)
        return [finish_duration(Value("duration", 3600, position - 3, position + 4, "h", 1), folded)] if is_one else []
    if word.isdecimal() and (special := _read_special(folded, position, word)) is not None:
        return special
    quantity = read_quantity(text, folded, position)
    return [quantity] if quantity else []


def _read_special(folded: str, position: int, figures: str) -> list[Value] | None:
    """What figures mean that are no plain quantity: a date, a time, or nothing, as in a code. None for any others."""
    if _BARE_POINT.match(folded, position):
        decimals = figures[:18]
        return [
            Value("number", float(f".{decimals}"), position - 1, position + len(figures), step=10.0 ** -len(decimals))
        ]
    if _IN_A_CODE.match(folded, position) or _FOOTNOTE.match(folded, position):
        return []
    if dates := read_dates(folded, position):
        return dates
    if (span := _LAST_OF_YEARS.match(folded, position)) and span[1][2:] < figures:
        year = float(span[1][:2] + figures)
        return [Value("number", year, position, position + 2, "", year, 1, float(figures))]
    if len(figures) <= 2 and (time := read_time(folded, position)):
        return [time]
    if (length := _PLAYING_TIME.match(folded, position)) and int(figures) + int(length[1]) != 100:
        return [Value("duration", 60 * int(figures) + int(length[1]), position, length.end(), "min", step=1)]
    code = _DOTTED_CODE.match(folded, position)
    return [] if code and not _THOUSANDS.fullmatch(code[0]) else None

"""Reads dates and times of day."""

import re

from hansel_extractor.local.values.value import Value

_MONTH_NAMES = (
    "january jan januar janvier janv enero gennaio janeiro januari",
    "february feb februar fevrier fevr febrero febbraio fevereiro februari",
    "march mar marz mrz mars marzo marco maart",
    "april apr avril avr abril aprile",
    "may mai mayo maggio maio mei",
    "june jun juni juin junio giugno junho",
    "july jul juli juillet juil julio luglio julho",
    "august aug aout agosto augustus",
    "september sep sept septembre septiembre settembre setembro",
    "october oct oktober okt octobre octubre ottobre outubro",
    "november nov novembre noviembre novembro",
    "december dec dezember dez decembre diciembre dicembre dezembro",
)
MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}

_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_TH = r"(?:st|nd|rd|th|er)?"
_YEAR = r"(?P<year>[12]\d{3})(?!\d|:\d)"
_TO = r"(?:\s?[-–—]\s?|\s(?:to|and|through|until|bis)\s)"
_MONTH_FIRST = re.compile(
    rf"(?P<name>[a-z]{{3,10}})\.?(?:\s(?:the\s)?(?P<day>{_DAY}){_TH}(?:{_TO}(?P<last>{_DAY}){_TH})?(?![\w%]|[:.]\d)"
    rf")?(?:(?:,\s?|\s|\sof\s){_YEAR})?"
)
_DAY_FIRST = re.compile(
    rf"(?P<day>{_DAY}){_TH}\.?(?:{_TO}(?P<last>{_DAY}){_TH}\.?)?(?:[ \u00a0](?:of |de )?|-|(?=[a-z]{{3}}\d))"
    rf"(?P<name>[a-z]{{3,10}})(?![a-z])(?:\.?(?:,?\s(?:de )?|-|){_YEAR}|(?!\.?[ ]{_DAY}(?![\d:.])))"
)
_YEAR_FIRST = re.compile(
    r"(?:(?P<year>[12]\d{3})(?:[-/.]|\s?[年년]\s?)|(?=\d\d?[月월]))(?P<month>\d\d?)(?:[-/.]|\s?[月월]\s?)"
    r"(?P<day>\d\d?)(?:[日일]|(?!\d))"
)
_YEAR_LAST = re.compile(r"(?P<a>\d\d?)(?P<mark>[-/.])(?P<b>\d\d?)(?P=mark)(?P<year>[12]\d{3}|(?<=/)\d\d)(?!\d)")
_AFTER_A_WEEKDAY = re.compile(
    r"(?:(?<=\b(?:mon|tue|wed|thu|fri|sat|sun) )|(?<=\b(?:mon|tue|wed|thu|fri|sat|sun), )"
    r"|(?<=[a-z]day )|(?<=[a-z]day, ))"
    r"(?!24/7|1/2 [a-z]|\d/(?:5|10)\b)(?P<a>\d\d?)(?P<mark>/)(?P<b>\d\d?)(?![\d/])"
)
_WITHOUT_A_YEAR = re.compile(
    r"(?:(?<=\()|(?<=\bon )|(?<=\bfrom ))"
    r"(?P<a>0?[1-9]|1[0-2])(?P<mark>/)(?P<b>1[1-9]|2[1-9]|3[01])(?=[),.]| [a-z]|\Z)(?!\.\d)"
)
"""A day that is no scale of a score."""
_MONTH_AND_YEAR = re.compile(r"(?<![/\d])(?P<month>0?[1-9]|1[0-2])/(?P<year>(?:19|20)\d\d)(?![\d/]| ?s(?:ec)?\b)")
_IN_FIGURES = re.compile(r"\d{1,4}+(?:[-/.]\d|\s?[年년月월])")
_TIME = re.compile(
    r"(?P<hour>2[0-4]|[01]?\d)(?::(?P<minute>[0-5]\d)(?::[0-5]\d)?|\.(?P<dotted>[0-5]\d)(?=\s?(?:[ap]\.?m|uhr)))?"
    r"(?!\d|:\d)(?:\s?(?:(?P<half>[ap])(?:m\b|\.\s?m\b\.?)|(?P<full>uhr\b)))?"
)
_UNTIL = re.compile(r"(?: ?[-–] ?| to )\d\d?(?::[0-5]\d| ?[ap]\.?m\b)")
"""What makes a time of the 9 in "9-11 PM"."""
_PART_OF_DAY = re.compile(r" (?:o'clock )?in the (?:(?P<a>morning)|(?P<p>afternoon|evening))\b")
_BEFORE_A_TIME = (" at ", " by ", " until ", " till ", " from ")
NAMED_TIMES = {"noon": 720, "midday": 720, "midnight": 0}


def read_dates(folded: str, position: int) -> list[Value]:
    """The date that starts at `position`, or both ends of a range such as "March 20-27"."""
    if folded[position].isalpha():
        match = _MONTH_FIRST.match(folded, position)
        return _named(match) if match and (match["day"] or match["year"]) else []
    if (match := _DAY_FIRST.match(folded, position)) and match["name"] in MONTHS:
        return _named(match)
    if not _IN_FIGURES.match(folded, position):
        return []
    if match := _MONTH_AND_YEAR.match(folded, position):
        return [Value("date", _amount(int(match["year"]), int(match["month"]), 0), *match.span())]
    if match := _YEAR_FIRST.match(folded, position):
        readings = [(int(match["year"] or 0), int(match["month"]), int(match["day"]))]
    elif match := _AFTER_A_WEEKDAY.match(folded, position) or _WITHOUT_A_YEAR.match(folded, position):
        readings = [(0, int(match["a"]), int(match["b"])), (0, int(match["b"]), int(match["a"]))]
    elif match := _YEAR_LAST.match(folded, position):
        year, first, second = int(match["year"]), int(match["a"]), int(match["b"])
        year += 2000 if year < 100 else 0
        readings = [(year, first, second), (year, second, first)][:: -1 if match["mark"] == "." else 1]
    else:
        return []
    amounts = [_amount(*parts) for parts in readings if 1 <= parts[1] <= 12 and 1 <= parts[2] <= 31]
    other = amounts[1] if len(set(amounts)) > 1 and match["mark"] != "." else None
    return [Value("date", amounts[0], position, match.end(), other=other)] if amounts else []


def read_time(folded: str, position: int) -> Value | None:
    """The time of day that starts at `position`."""
    match = _TIME.match(folded, position)
    if match is None:
        return None
    # Without "at" or minutes, "3 in the morning" may count ferries.
    part = (match["minute"] or folded.endswith(_BEFORE_A_TIME, 0, position)) and _PART_OF_DAY.match(folded, match.end())
    half = match["half"] or (part and part.lastgroup)
    if not (match["minute"] or half or match["full"] or _UNTIL.match(folded, match.end())):
        return None
    hour, minute = int(match["hour"]), int(match["minute"] or match["dotted"] or 0)
    if half and hour <= 12:
        hour = hour % 12 + (12 if half == "p" else 0)
    is_open = not (half or match["full"]) and 1 <= hour <= 12 and match["hour"][0] != "0"
    other = (hour + 12) % 24 * 60 + minute if is_open else None
    return Value("time", hour % 24 * 60 + minute, position, (part or match).end(), other=other)


def _named(match: re.Match[str]) -> list[Value]:
    year, month = int(match["year"] or 0), MONTHS[match["name"]]
    days = [int(match["day"] or 0), *([int(match["last"])] if match["last"] else [])]
    return [Value("date", _amount(year, month, day), *match.span()) for day in days]


def _amount(year: int, month: int, day: int) -> int:
    return year * 10_000 + month * 100 + day

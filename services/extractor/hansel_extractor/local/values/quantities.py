"""Reads a number together with its sign, multiple, currency, unit or scale."""

import re

from hansel_extractor.local.text.patterns import any_of
from hansel_extractor.local.text.words import UNSPACED
from hansel_extractor.local.values.numerals import AND_A_HALF, Numeral, read_numeral
from hansel_extractor.local.values.units import CURRENCIES, MULTIPLES, UNITS, Unit
from hansel_extractor.local.values.value import Value

_PREFIXES = [name for name in CURRENCIES if name.islower() and len(name) <= 3 and name != "yen"] + list("$€£¥₹₩₽฿")
_CURRENCY_BEFORE = re.compile(rf"(?:(?<![a-z])|(?![a-z]))({any_of(_PREFIXES)})\s?\Z")
_FIGURE_BEFORE = re.compile(r"\d[ \u00a0]?\Z")
_MINUS = re.compile(r"(?:(?<![^\s(:=~])-|minus )\Z")
_FIGURE_EARLIER = re.compile(r"\d(?: (?!(?:was|were|about|around)\b)[a-z]{4,20}+)? \Z")
_SPLIT_CENTS = re.compile(r"(?:\s?\.\s|\s\.|\n)(\d\d)(?![\w%]|[.,]\d)")
_AND_CENTS = re.compile(r" (?:and )?([\w-]{1,14}) (?:cents?|pence)\b")
_MULTIPLE = re.compile(rf"(?:\s?|-(?=[mb]illion))({any_of(MULTIPLES)})(?![a-z])")
_KELVIN = re.compile(r"\sK\b(?! [a-z]{4})")
_NO_UNIT = re.compile(r" M\d| go\b")
"""A model's name is not metres, and only "Go" is French for gigabytes."""
_LETTER_MULTIPLE = re.compile(r"[mMbB](?![^\W_])| [MB](?=\n|\Z| [a-z|])")
_LETTER_MULTIPLES = {"m": 1e6, "b": 1e9}
_UNIT = re.compile(
    r"\+?[\s-]?([a-z°º.²³/$]{1,14}(?:[23](?!\d))?|[^\w\s]|[^\W\da-z]{1,2})(?:\s([a-z]{1,11}))?(?:\s(hour|second|dollars))?"
)
_UNIT_STARTS = frozenset(name.partition(" ")[0][:2] for name in UNITS)
_ORDINAL = re.compile(r"(?:st|nd|rd|th|(?<=\b(?:1[5-9]|20)\d0)s)\b")
"""A decade too is a place in a sequence, and not so many seconds."""
_SCALE = re.compile(
    r"(?:\s?/\s?|\s(?:stars\s)?(?:out\sof|von|sur)\s)(5|10|five|ten)(?:\.0)?(?![\w/]|\.\d|[ -]inch)(?:\sstars)?"
)
_OUT_OF_100 = re.compile(r"(?:/| out of )100(?![\w/]|[.,]\d)")
_JOINT = re.compile(r"\.?,?\s?(?:and\s)?(?=[\da-z])")
_BARE_MINUTES = re.compile(r"([0-5]\d)(?![\w:])|\s?([0-5]?\d)\s?m\b")
_BARE_SECONDS = re.compile(r" ?([0-5]?\d(?:\.\d{1,3})?) ?s\b")
_AND_QUARTERS = re.compile(r" and (?:a quarter|(three)[ -]quarters)\b")
_FEET_AND_INCHES = re.compile(
    r"(?:' ?|[ -]?(?:ft|foot|feet)(?:,? |-))(1[01]|\d)"
    r"""(?:"|''| ?in(?:ch(?:es)?)?\b|(?=[,;)]|\.(?!\d)|\Z)|(?<=[-']\d)\b)"""
)
_PENCE = re.compile(r"p\b(?!\.m)| pence\b")
_AGO = re.compile(r"\.?\sago\b|前")
_AGO_BEFORE = re.compile(r"\b(?:vor|il y a|hace)\s\Z")
_TOUCHING_ONLY = frozenset({"in", "s", "d", '"'})


def read_quantity(text: str, folded: str, position: int) -> Value | None:
    """The quantity whose number starts at `position`. It may start earlier, at a sign or a currency."""
    numeral = read_numeral(folded, position)
    if numeral is None:
        return None
    if suffix := _ORDINAL.match(folded, numeral.end):
        numeral = numeral._replace(end=suffix.end(), ordinal=True)
    if numeral.ordinal:
        return Value("ordinal", numeral.amount, position, numeral.end, figure=numeral.amount)
    currency = _currency_before(folded, position)
    numeral = _multiplied(numeral, text, folded, is_money=currency is not None)
    if currency:
        return _signed(_price(numeral, currency, folded), folded)
    if (scale := _SCALE.match(folded, numeral.end)) and numeral.amount <= 10:
        top = {"five": "5", "ten": "10"}.get(scale[1], scale[1])
        return _measured(numeral, Unit("rating", top), position, scale.end())
    if numeral.amount <= 100 and (hundredths := _OUT_OF_100.match(folded, numeral.end)):
        return _measured(numeral, Unit("number", ""), position, hundredths.end())
    if inches := _FEET_AND_INCHES.match(folded, numeral.end):
        height = Numeral(12 * numeral.amount + int(inches[1]), inches.end())
        return _measured(height, UNITS["in"], position, inches.end())
    if numeral.amount < 100 and numeral.step == 1 and (pence := _PENCE.match(folded, numeral.end)):
        return _measured(numeral, Unit("money", "GBP", 0.01), position, pence.end())
    named = None if _NO_UNIT.match(text, numeral.end) else _unit_at(folded, numeral.end)
    unit, end = named or (Unit("number", ""), numeral.end)
    if unit.kind == "rating" and numeral.amount > 10:  # a count of stars, as on a repository
        unit, end = Unit("number", ""), numeral.end
    if (
        unit.kind == "money"
        and (cents := _AND_CENTS.match(folded, end))
        and (part := read_numeral(folded, cents.start(1)))
    ):
        numeral, end = Numeral(numeral.amount + part.amount / 100, end, 0.01), cents.end()
    value = _measured(numeral, unit, position, end)
    return finish_duration(value, folded) if unit.kind == "duration" else _signed(value, folded)


def _unit_at(folded: str, position: int) -> tuple[Unit, int] | None:
    """The longest unit named at `position`, and where its name ends."""
    match = _UNIT.match(folded, position)
    if match is None:
        return None
    words = [word for word in match.groups() if word]
    if words[0][:2] not in _UNIT_STARTS and words[0][0] not in UNITS:
        return None
    names = [" ".join(words[:count]) for count in range(len(words), 0, -1)]
    names += [words[0].rstrip("./"), words[0].partition("/")[0], "".join(UNSPACED.findall(words[0][0]))]
    name = next((name for name in names if name and name in UNITS), None)
    if name is None or _belongs_elsewhere(name, folded, position, match.start(1)):
        return None
    return UNITS[name], match.start(1) + len(name)


def _belongs_elsewhere(name: str, folded: str, number_end: int, start: int) -> bool:
    """Whether what looks like a unit opens the next price, or is a short word of its own: "5 in stock"."""
    if name == "tag":
        return not folded.endswith("vor 1", 0, number_end)
    is_on_next_line = folded[number_end] == "\n"
    if name in _PREFIXES:
        following = folded[start + len(name) : start + len(name) + 2]
        return (following.strip() if is_on_next_line else following)[:1].isdigit()
    return start > number_end and name != "%" and (name in _TOUCHING_ONLY or (is_on_next_line and len(name) < 3))


def finish_duration(value: Value, folded: str) -> Value:
    """Adds the smaller parts that follow, as in "1 hr 25 mins", and tells an age from a duration."""
    size = UNITS[value.unit].factor
    if half := AND_A_HALF.match(folded, value.end):
        value.amount, value.end, value.figure = value.amount + size / 2, half.end(), None
    elif quarters := _AND_QUARTERS.match(folded, value.end):
        share = 0.75 if quarters[1] else 0.25
        value.amount, value.end, value.figure = value.amount + size * share, quarters.end(), None
    while part := _smaller_part(folded, value.end, size):
        seconds, size, value.end = part
        value.amount, value.step, value.figure = value.amount + seconds, size, None
    if after := _AGO.match(folded, value.end):
        value.kind, value.end = "age", after.end()
    elif before := _AGO_BEFORE.search(folded, max(0, value.start - 8), value.start):
        value.kind, value.start = "age", before.start()
    return value


def _smaller_part(folded: str, position: int, size: float) -> tuple[float, float, int] | None:
    """The seconds in the next part of a duration, the size of its unit, and its end."""
    if size == 60 and (seconds := _BARE_SECONDS.match(folded, position)):
        return float(seconds[1]), 1, seconds.end()
    if size == 3600 and (minutes := _BARE_MINUTES.match(folded, position)):
        return 60 * int(minutes[1] or minutes[2]), 60, minutes.end()
    joint = _JOINT.match(folded, position)
    numeral = read_numeral(folded, joint.end()) if joint and "\n" not in joint[0] else None
    if numeral is None or (named := _unit_at(folded, numeral.end)) is None:
        return None
    unit, end = named
    is_next_smaller = unit.kind == "duration" and max(1, numeral.amount) * unit.factor < size <= 60 * unit.factor
    return (numeral.amount * unit.factor, unit.factor, end) if is_next_smaller else None


def _currency_before(folded: str, position: int) -> re.Match[str] | None:
    match = _CURRENCY_BEFORE.search(folded, max(0, position - 4), position)
    if match and folded[match.start() - 1 : match.start()] == match[1]:
        return None  # "$$" is a price band
    if match and match[0][-1].isspace() and _FIGURE_BEFORE.search(folded, max(0, match.start() - 2), match.start()):
        return None if match[0][-1] == "\n" or match[1] == "€" else match  # it closes the price before: "5 € 12"
    return match


def _price(numeral: Numeral, currency: re.Match[str], folded: str) -> Value:
    if numeral.step == 1 and (cents := _SPLIT_CENTS.match(folded, numeral.end)):
        whole, full = numeral.amount, numeral.amount + int(cents[1]) / 100
        if "." in cents[0] or currency[0][-1] == "\n":  # shops set the cents in an element of their own
            numeral = Numeral(full, cents.end(), 0.01, whole)
        else:
            numeral = numeral._replace(other=full)
    return _measured(numeral, CURRENCIES[currency[1]], currency.start(), numeral.end)


def _multiplied(numeral: Numeral, text: str, folded: str, *, is_money: bool) -> Numeral:
    end = numeral.end
    if not is_money and numeral.amount >= 200 and _KELVIN.match(text, end):
        return numeral
    if match := _MULTIPLE.match(folded, end):
        factor, end = MULTIPLES[match[1]], match.end()
    elif (letter := _LETTER_MULTIPLE.match(text, end)) and (is_money or letter[0].isupper()):
        factor, end = _LETTER_MULTIPLES[letter[0][-1].lower()], letter.end()
    else:
        return numeral
    return Numeral(numeral.amount * factor, end, numeral.step * factor, numeral.other and numeral.other * factor)


def _measured(numeral: Numeral, unit: Unit, start: int, end: int) -> Value:
    other = None if numeral.other is None else numeral.other * unit.factor + unit.offset
    amount = numeral.amount * unit.factor + unit.offset
    return Value(unit.kind, amount, start, end, unit.symbol, numeral.amount, numeral.step * unit.factor, other)


def _signed(value: Value, folded: str) -> Value:
    minus = _MINUS.search(folded, max(0, value.start - 6), value.start)
    if minus is None or value.figure is None or _FIGURE_BEFORE.search(folded, max(0, minus.start() - 2), minus.start()):
        return value
    if minus[0] != "-" and _FIGURE_EARLIER.search(folded, max(0, minus.start() - 40), minus.start()):
        return value  # a subtraction
    offset = UNITS[value.unit.lower()].offset if value.kind == "temperature" else 0
    value.amount, value.figure, value.start, value.other = 2 * offset - value.amount, -value.figure, minus.start(), None
    return value

"""Tells a slip of spelling or of OCR, or a short form, from a different word."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import OSA

_CONFUSED = (("rn", "m"), ("vv", "w"), ("cl", "d"), ("l", "i"))
_ACRONYM = re.compile(r"(?:[A-Z][a-z]{0,2}\.?){1,5}[A-Z]\.?(s?)")
_JOINT = r",?[ -]?(?:(?:of|and|the|at|for|in|&) ){0,2}"


def misspelt(one: str, other: str) -> bool:
    """Whether two folded words differ only by letters that OCR confuses, or, if they are long, by one letter."""
    if abs(len(one) - len(other)) > 1 or min(len(one), len(other)) < 4 or not one.isalpha():
        return False
    if one[0] == other[0] and min(len(one), len(other)) >= 6 and OSA.distance(one, other, score_cutoff=1) <= 1:
        return True
    return OSA.distance(one, other, score_cutoff=2) <= 2 and _outline(one) == _outline(other)


def by_initial(words: Iterable[str]) -> dict[str, list[str]]:
    """Folded words in groups, within which to look for a misspelling."""
    grouped: dict[str, list[str]] = {}
    for word in words:
        grouped.setdefault(initial_of(word), []).append(word)
    return grouped


def initial_of(word: str) -> str:
    return word[0].replace("l", "i")


def abbreviates(short: str, full: str) -> bool:
    """Whether a few letters of a folded word or name, from its first on, may stand for it: `dr`, `intl`, `tx`."""
    letters = iter(full)
    is_short = short.isalpha() and len(short) <= min(4, len(full) - 2)
    return is_short and short[0] == full[0] and all(letter in letters for letter in short)


def expansion_of(word: str) -> re.Pattern[str] | None:
    """What an acronym may stand for: words with its capitals, and small words between. None for any other word."""
    acronym = _ACRONYM.fullmatch(word)
    if acronym is None:
        return None
    first, *rest = filter(str.isupper, word)
    # A plural acronym names a kind of thing, which a page may write in lower case.
    later = (f"(?:{letter}|\\b{letter.lower()})" if acronym[1] else letter for letter in rest)
    return re.compile(r"\b" + _JOINT.join(rf"{letter}(?:[a-z]++|\.(?= ))" for letter in (first, *later)))


def _outline(word: str) -> str:
    for letters, lookalike in _CONFUSED:
        word = word.replace(letters, lookalike)
    return word

"""Tells a slip of spelling or of OCR from a different word."""

from rapidfuzz.distance import OSA

_CONFUSED = (("rn", "m"), ("vv", "w"), ("cl", "d"), ("l", "i"))


def misspelt(one: str, other: str) -> bool:
    """Whether two folded words differ only by letters that OCR confuses, or, if they are long, by one letter."""
    if abs(len(one) - len(other)) > 1 or min(len(one), len(other)) < 4 or not one.isalpha():
        return False
    if one[0] == other[0] and min(len(one), len(other)) >= 6 and OSA.distance(one, other, score_cutoff=1) <= 1:
        return True
    return OSA.distance(one, other, score_cutoff=2) <= 2 and _outline(one) == _outline(other)


def _outline(word: str) -> str:
    for letters, lookalike in _CONFUSED:
        word = word.replace(letters, lookalike)
    return word

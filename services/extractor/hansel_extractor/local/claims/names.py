"""Finds the names in a statement by their capitals."""

import re
from collections.abc import Iterator

from hansel_extractor.local.claims.claim import Fact
from hansel_extractor.local.claims.vocabulary import ORDINARY
from hansel_extractor.local.text.words import STOP_WORDS, UNSPACED, content_words, fold

_TOKEN = re.compile(r"[^\W_]++(?:(?:[-.&]|['’](?!s\b))[^\W_]++)*+[+#]{0,2}")
_JOINT = re.compile(r"[®™]?(?: (?:&|of|of the|de|do|del|della|van|von|der|van der|la|le|du|da|di|al|bin))? ")
_ABBREVIATED = re.compile(r"(?:[A-Z]|St|Mt|Dr|Mr|Mrs|Ms|Vol|No|Ft)")
_OPENS = re.compile(r"(?:^|[:.!?—–(|]|\s-)[\s*_\"'“‘\[]*\Z")
_ENDS_LABEL = re.compile(r"(?:\s?\([^()]{0,40}\))?[*_]{0,2}:")
_PLAIN_WORD = re.compile(r"[A-Z][a-z]++(?:-[a-z]++)*+")
_ENDS_ITEM = re.compile(r"\*\*|[.\s]*+\Z")
_AFTER_A_NAME = re.compile(r"['’]s\b| (?:is|was|has|had|won|beat)\b")
STREET = re.compile(r"(?: [A-Z][a-z]{1,20}+){2,3}+(?<![a-z]s)")
"""What follows a house number."""
_FORMULA = re.compile(r"\((?:[A-Z][a-z]?\d?){2,8}(?<=\d)\)")
_HEAD = re.compile(r"(?:non|pre|post|ex|anti|pro|mid)-(?=[A-Z])")
_TAIL = re.compile(r"(?:-[a-z]{3,}+)+\Z")


def find_names(text: str, free: str) -> Iterator[Fact]:
    """The names in `text`. `free` is `text` with NULs over what other facts have taken."""
    for run in _runs(free):
        while run and _is_function_word(run[0][0]):
            run = run[1:]
        if len(run) == 1 and run[0][0].endswith("ed") and text.startswith(" by", run[0].end()):
            continue
        if not any(_is_capitalized(token[0]) for token in run):
            continue
        start, end = run[0].start(), run[-1].end()
        if head := _HEAD.match(text, start, end):  # "non-Prime"
            start = head.end()
        if tail := _TAIL.search(text, run[-1].start(), end):  # "Paris-based"
            end = tail.start() if run[-1][0][0].isupper() and tail[0].count("-") == 1 else end
        stems = content_words(text[start:end])
        opens = _OPENS.search(text, max(0, start - 6), start) is not None
        is_label = _ENDS_LABEL.match(text, end) is not None
        is_ordinary = all(stem in ORDINARY for stem in stems)
        is_weekday = text.endswith("day", start, end) and fold(text[start:end]) not in ("today", "yesterday", "day")
        if stems and (is_weekday or not (is_ordinary and (is_label or len(stems) == 1))):
            casual = (
                is_ordinary
                or is_label
                or end - start == 1
                or bool(_FORMULA.match(text, start - 1))
                or (opens and _may_be_any_word(text, start, end))
            )
            yield Fact("name", text[start:end], start, end, casual=casual)


def _may_be_any_word(text: str, start: int, end: int) -> bool:
    """Whether a word that opens a sentence may owe its capital to that alone."""
    if not _PLAIN_WORD.fullmatch(text, start, end):
        return False
    if _ENDS_ITEM.match(text, end):
        return start > 3 and text[start - 2] in ".!?"
    return not _AFTER_A_NAME.match(text, end) or text.endswith(("ing", "s"), start, end)


def _runs(free: str) -> Iterator[list[re.Match[str]]]:
    """Capitalized words in a row, with the numbers and small words that belong among them."""
    run: list[re.Match[str]] = []
    for token in _TOKEN.finditer(UNSPACED.sub("\0", free)):
        gap = free[run[-1].end() : token.start()] if run else ""
        joins = bool(run) and (_JOINT.fullmatch(gap) or (gap == ". " and _ABBREVIATED.fullmatch(run[-1][0])))
        if _is_capitalized(token[0]) or (
            token[0][0].isdigit() and ((joins and " " not in gap[:-1]) or STREET.match(free, token.end()))
        ):
            if run and not joins:
                yield run
                run = []
            run.append(token)
    if run:
        yield run


def _is_capitalized(token: str) -> bool:
    return token != token.lower()


def _is_function_word(token: str) -> bool:
    return fold(token).partition("'")[0] in STOP_WORDS and not (len(token) > 1 and token.isupper())

"""Finds the names in a statement by their capitals."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from hansel_extractor.local.claims.claim import Fact
from hansel_extractor.local.claims.vocabulary import NO_SURNAMES, ORDINARY, TITLES
from hansel_extractor.local.text.words import STOP_WORDS, UNSPACED, content_words, fold

_TOKEN = re.compile(r"[^\W_]++(?:(?:[-.&]|['’](?!s\b))[^\W_]++)*+[+#]{0,2}")
_JOINT = re.compile(r"[®™]?(?: (?:&|of|of the|de|do|del|della|van|von|der|van der|la|le|du|da|di|al|bin))? ")
_ABBREVIATED = re.compile(rf"[A-Z]|St|Mt|Vol|No|Ft|Univ|Dept|Intl|{'|'.join(TITLES)}")
_OPENS = re.compile(r"(?:^|[:.!?—–(|]|\s-)[\s*_\"'“‘\[]*\Z")
_ENDS_LABEL = re.compile(r"(?:\s?\([^()]{0,40}\))?[*_]{0,2}:")
_PLAIN_WORD = re.compile(r"[A-Z][a-z]++(?:-[a-z]++)*+")
_ENDS_ITEM = re.compile(r"\*\*|[.\s]*+\Z")
_STANDS_ALONE = re.compile(r" [–—] (?!\W?\d|(?:it|the|there|they|I)\b)|,[A-Z]")
"""What follows a name that is then described, or one in a list without spaces."""
_PREPOSITION = re.compile(r"\b(?:with|by|is|at) \Z")
_TITLE_GOES_ON = re.compile(r": [A-Z][^*\n]{0,120}+\*\*(?!\w)")
_AFTER_A_NAME = re.compile(r"['’]s\b| (?:is|was|has|had|won|beat|wrote|said|says|gave|took|et al)\b")
_MORE_NAMES = re.compile(r"(?<!ly), [A-Z]\w*+(?:(?:,| and) [A-Z]|\W*+\Z)")
STREET = re.compile(r"(?<![Tt]op \d)(?<![Tt]op \d\d)(?: (?:[A-Z][a-z]{1,20}+|[NS][EW]\b|[NSEW]\b)){2,3}+(?<![a-z]s)")
"""What follows a house number."""
_AFTER_A_FIGURE = re.compile(r"\d[kM]? \Z")
_BEFORE_A_FIGURE = re.compile(r" (?:of|is|was) [$€£]?\d")
_NOUN_ENDINGS = ("ing", "s", "tion", "sion", "ity", "ment", "dance", "rance")
_NUMBERED_STREET = re.compile(
    r"(?:(?:North|South|East|West) )?"
    r"\b(?:\d{1,3}(?:st|nd|rd|th)|First|Second|Third|[A-Z][a-z]{2,6}th) (?:Street|Avenue|Road)"
)
_MODEL_NUMBER = re.compile(r"[A-Z]{2}\d{2}")
_FORMULA = re.compile(r"\((?:[A-Z][a-z]?\d?){2,8}(?<=\d)\)")
_HEAD = re.compile(r"(?i:non|pre|post|ex|anti|pro|mid)-(?=[A-Z])")
_TAIL = re.compile(r"([A-Z][^-]*+(?:-[^a-z-][^-]*+)*+)-[a-z]{3,}")
"""As in "Paris-based"."""
_LINKING_TAIL = re.compile(r"-(?:style|like|based|compatible|powered|owned|backed|led|made|born|themed|affiliated)\Z")
"""It parts two names: "Alpine-style Lodge Tarn"."""
_OWN_DEED = re.compile(r"I (?:found|have|saw|could|can|[a-z]{3,12}ed)\b")
_OPENING_WORD = re.compile(r"(?:Tak|Us|Follow|Visit|Choos|Book|Buy|Fly)ing|Around|Near|Call|Try|Visit|Take|Choose")
"""As in "Taking Route 9" and "Around Lisbon"."""
_PARTICIPLE = re.compile(r"[A-Z][a-z]+ed by\b")
WEEKDAY = re.compile(r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day")


def find_names(text: str, free: str) -> Iterator[Fact]:
    """The names in `text`. `free` is `text` with NULs over what other facts have taken."""
    for run in _runs(free):
        is_opened = len(run) > 1 and run[0].start() == 0 and _OPENING_WORD.fullmatch(run[0][0]) is not None
        tokens = list(dropwhile(lambda token: _is_function_word(token[0]), run[is_opened:]))
        if any(_is_capitalized(token[0]) for token in tokens) and not _PARTICIPLE.match(text, tokens[0].start()):
            head = _HEAD.match(text, tokens[0].start())
            tail = _TAIL.fullmatch(text, *tokens[-1].span())
            start, end = head.end() if head else tokens[0].start(), tail.end(1) if tail else tokens[-1].end()
            yield from _name(text, start, end)


def _name(text: str, start: int, end: int) -> Iterator[Fact]:
    """The name at this span, unless it is only an ordinary word or label. A weekday counts, as it may head a row."""
    name = text[start:end]
    stems = content_words(name.replace(".", "") if name.isupper() else name)
    is_in_a_title = text.endswith("**", 0, start) and _TITLE_GOES_ON.match(text, end)
    ends_a_clause = _PREPOSITION.search(text, max(0, start - 6), start)
    is_label = _ENDS_LABEL.match(text, end) is not None and not (is_in_a_title or ends_a_clause)
    is_ordinary = all(stem in ORDINARY for stem in stems)
    if not stems or (is_ordinary and (is_label or len(stems) == 1) and not WEEKDAY.fullmatch(name)):
        return
    opens = _OPENS.search(text, max(0, start - 6), start) is not None
    is_a_letter = len(name) <= 2 and name.isupper() and not name[-1].isdecimal()
    is_symbol = is_a_letter or _FORMULA.match(text, start - 1) is not None
    is_model = _MODEL_NUMBER.search(name) is not None
    is_of_a_street = " " not in name and any(m.start() <= start < m.end() for m in _NUMBERED_STREET.finditer(text))
    is_a_measure = (
        name.isalpha()
        and (name[1:].rstrip("s").isupper() or name.isupper() or name.endswith("ps"))
        and _names_a_measure(text, start, end)
    )
    casual = (
        is_ordinary
        or (is_label and not is_model)
        or is_symbol
        or is_a_measure
        or is_of_a_street
        or (opens and _may_be_any_word(text, start, end))
    )
    yield Fact("name", name, start, end, casual=casual)


def _names_a_measure(text: str, start: int, end: int) -> bool:
    """Whether capitals say what a figure is, which a page may spell out: "26.4 PPG", "40 Gbps", "an MSRP of $80"."""
    return bool(_AFTER_A_FIGURE.search(text, max(0, start - 3), start) or _BEFORE_A_FIGURE.match(text, end))


def _may_be_any_word(text: str, start: int, end: int) -> bool:
    """Whether a word that opens a sentence may owe its capital to that alone."""
    if not _PLAIN_WORD.fullmatch(text, start, end) or _MORE_NAMES.match(text, end) or _STANDS_ALONE.match(text, end):
        return False
    if _ENDS_ITEM.match(text, end):
        return start > 3 and text[start - 2] in ".!?"
    return not _AFTER_A_NAME.match(text, end) or text.endswith(_NOUN_ENDINGS, start, end)


def _runs(free: str) -> Iterator[list[re.Match[str]]]:
    """Capitalized words in a row, with the numbers and small words that belong among them."""
    run: list[re.Match[str]] = []
    for token in _TOKEN.finditer(UNSPACED.sub("\0", free)):
        gap = free[run[-1].end() : token.start()] if run else ""
        joins = bool(run) and (_JOINT.fullmatch(gap) or (gap in (". ", ". of ") and _ABBREVIATED.fullmatch(run[-1][0])))
        if joins and (_ends_a_name(run, gap) or _OWN_DEED.match(free, token.start())):
            joins = False
        if _is_capitalized(token[0]) or (
            token[0][0].isdigit() and ((joins and " " not in gap[:-1]) or STREET.match(free, token.end()))
        ):
            if run and not joins:
                yield run
                run = []
            run.append(token)
    if run:
        yield run


def _ends_a_name(run: list[re.Match[str]], gap: str) -> bool:
    """Whether what follows is another name, as a team or country is after a person: "Ada Moss of Chile"."""
    if gap == " of " and len(run) == 2:
        return NO_SURNAMES.isdisjoint(content_words(f"{run[0][0]} {run[1][0]}"))
    return (gap == " of the " and len(run) >= 2) or _LINKING_TAIL.search(run[-1][0]) is not None


def _is_capitalized(token: str) -> bool:
    return token != token.lower()


def _is_function_word(token: str) -> bool:
    return fold(token).partition("'")[0] in STOP_WORDS and not (len(token) > 1 and token.isupper())

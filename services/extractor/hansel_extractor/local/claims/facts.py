"""Finds the facts in a statement: addresses, quotations, codes, values and names."""

import re
from collections.abc import Iterator

from hansel_extractor.local.claims.claim import Bound, Fact, Word
from hansel_extractor.local.claims.names import STREET, find_names
from hansel_extractor.local.claims.sentences import QUOTATION
from hansel_extractor.local.claims.task import Task
from hansel_extractor.local.claims.vocabulary import FRAMING, ORDINARY
from hansel_extractor.local.text.words import STOP_WORDS, WORD, content_words, fold, stem
from hansel_extractor.local.values import Value, find_values, same_value

_URL = re.compile(r"""(?:https?://|\bwww\.)(?:[^\s()<>"'*\]]|\([^\s()]{0,100}\))++""")
_CODE = re.compile(
    r"""(?<![\w.@/+-])(?:
        [\w.+-]{1,64}+@[\w-]{1,64}+(?:\.[\w-]{1,64}+){1,6}                              # e-mail address
      | (?:\+\d{1,3}[ -]?)?\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4} | \+\d{1,3}(?:[ -]\d{1,4}){3,5}   # telephone number
      | (?:v?\d{1,4}\.\d{1,2}(?:\.\d{1,4}){1,2}|v\d{1,4}\.\d{1,4})(?:-[a-z]{1,8}\.?\d{1,4})?           # version
      | (?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])[\da-f]{7,40}                                 # hash
      | (?=[\w./-]{0,80}?(?:[a-z]_[a-z]|[a-z]-[a-z\d.]{1,30}-[a-z.]{0,30}\d|[a-z]{2}\d))[a-z][\w./-]{1,120}(?<![./-])
      | [A-Za-z][\w.-]{1,60}+/(?=[\w.]{1,60}+-[\w.]{1,60}+-|[a-zA-Z._-]{1,60}+\d)[\w.-]{1,100}(?<!\.)  # owner/name
      | [a-z][a-z-]{3,40}+/[a-z][a-z-]{3,60}+
      | /(?=[^/\s]{0,60}[ˈˌəɪʊæɑɒɔɛʃʒθðŋʌ])[^/\n]{1,80}+/                               # pronunciation
    )(?![\w@])""",
    re.VERBOSE,
)
_BETWEEN_ELLIPSES = re.compile(r"(?:[^.…]|\.(?!\.))++")
_BOLD = re.compile(r"(?<!^)(?<!\S)\*\*([a-z][a-z -]{2,30}+)\*\*(?!:)")
_BOUNDS: dict[Bound, tuple[re.Pattern[str], re.Pattern[str]]] = {
    "under": (
        re.compile(r"(?:\b(?:under|below|(?:less|fewer|lower|no more) than|at most|within(?: an?)?)|[<≤])[\s*]{0,3}\Z"),
        re.compile(r" (?:or (?:less|fewer|under|below)|and under)\b"),
    ),
    "over": (
        re.compile(r"(?:\b(?:over|above|(?:more|greater|higher) than|at least|exceed(?:s|ing)?)|[>≥])[\s*]{0,3}\Z"),
        re.compile(r"\+| (?:\w{1,12} )?(?:or (?:more|higher|above|better)|(?:and|&) (?:up|above))\b"),
    ),
    "about": (
        re.compile(r"(?:\b(?:about|around|approximately|approx\.?|roughly|nearly|almost|close to)|[~≈])[\s*]{0,3}\Z"),
        re.compile(r" or so\b"),
    ),
}
_DATELINE = re.compile(r"\b(?:as of|today|today is|today's date)[,: (]{1,3}\Z")
_ENUMERATOR = re.compile(r"\b(?:option|step|result|item|top|first|last|part|example|choice) #?\Z")
_ENDS_LABEL = re.compile(r"\*{0,2}:")
_QUERY_BEFORE = re.compile(
    r"\b(?:search(?:ed|ing)?(?: \w{1,20})? for|query|keywords?|search term|typed|click(?:ed|ing)(?: on)?(?: the)?):? \Z"
)
_REQUIREMENT = re.compile(
    r"\b(?:requir|criteri|limit|budget|minimum|maximum|threshold|request|specified|target|filter)"
)
_NAME_BEFORE = re.compile(r"([^\W\d_][\w.]{0,30}+)([ -])\Z")
_NAME_AFTER = re.compile(r"-?[A-Z][a-z]")
_FORM_NUMBER = re.compile(r"-[A-Z]{1,2}\b")
_HOSTED = re.compile(r"\b(?:repo|model|dataset|project|package)")
_SCORE = re.compile(r"(?:\s?[-–:]\s?| to )\d")
_COUNTED = re.compile(r" (?!(?:is|was|has|as|does|costs|starts|comes|offers|features|includes)\b)[a-z]{2,30}s\b")


def find_facts(text: str, task: Task) -> tuple[list[Fact], list[Word]]:
    """The facts of a statement, and its other words, each in order."""
    facts: list[Fact] = []
    free = text
    for finder in (_urls, _quotations, _codes, _values, find_names, _emphases):
        found = list(finder(text, free))
        facts += found
        free = _without(free, found)
    for fact in facts:
        fact.given = _repeats_the_task(fact, text, task)
    folded = fold(free)
    words = [
        Word(root, *match.span(), news=root not in FRAMING and not task.has_word(root))
        for match in WORD.finditer(free)
        if (word := folded[match.start() : match.end()]) not in STOP_WORDS and (root := stem(word))
    ]
    return sorted(facts, key=lambda fact: fact.start), words


def _repeats_the_task(fact: Fact, text: str, task: Task) -> bool:
    """ "Under 30 minutes" repeats a task that asks for that. "Takes 30 minutes" is news."""
    if fact.value is None:
        return task.has_phrase(fact.text)
    stated = [value for value in task.values if same_value(fact.value, value)]
    is_limit = all(_bound(value, task.folded) in ("over", "under") for value in stated)
    return bool(stated) and (not is_limit or fact.bound is not None or _REQUIREMENT.search(fold(text)) is not None)


def _without(free: str, facts: list[Fact]) -> str:
    characters = list(free)
    for fact in facts:
        characters[fact.start : fact.end] = "\0" * (fact.end - fact.start)
    return "".join(characters)


def _urls(text: str, free: str) -> Iterator[Fact]:
    for match in _URL.finditer(free):
        address = match[0].rstrip(".,;:!?")
        yield Fact("url", address, match.start(), match.start() + len(address))


def _quotations(text: str, free: str) -> Iterator[Fact]:
    for match in QUOTATION.finditer(free):
        start, end = match.span(match.lastindex or 0)
        quoted = text[start:end]
        values = find_values(quoted) if len(quoted) < 30 else []
        is_value = len(values) == 1 and values[0].end - values[0].start >= len(quoted.strip(" .,"))
        if content_words(quoted) and not is_value and "\0" not in match[0]:
            is_query = _QUERY_BEFORE.search(fold(text[max(0, match.start() - 40) : match.start()])) is not None
            for part in _BETWEEN_ELLIPSES.finditer(text, start, end):
                if content_words(part[0]):
                    yield Fact("quote", part[0].strip(" .,").replace("**", ""), *part.span(), casual=is_query)


def _emphases(text: str, free: str) -> Iterator[Fact]:
    for match in _BOLD.finditer(free):
        if any(word not in ORDINARY for word in content_words(match[1])):
            yield Fact("name", match[1], *match.span(1))


def _codes(text: str, free: str) -> Iterator[Fact]:
    for match in _CODE.finditer(free):
        if not any(value.kind == "date" for value in find_values(match[0])):
            is_two_words = (
                match[0].replace("/", "").replace("-", "").isalpha() and match[0].islower() and match[0].count("-") < 2
            )
            yield Fact(
                "code", match[0], *match.span(), casual=is_two_words and match[0][0] != "/" and not _HOSTED.search(text)
            )


def _values(text: str, free: str) -> Iterator[Fact]:
    folded = fold(free)
    for value in find_values(free, folded):
        if not _is_in_a_name(value, free):
            written = text[value.start : value.end]
            yield Fact(
                "value",
                written,
                value.start,
                value.end,
                value,
                _bound(value, folded),
                casual=_is_wording(value, folded),
            )


def _bound(value: Value, folded: str) -> Bound | None:
    for bound, (before, after) in _BOUNDS.items():
        if before.search(folded, max(0, value.start - 24), value.start) or after.match(folded, value.end):
            return bound
    return "over" if "+" in folded[value.start : value.end] else None


def _is_wording(value: Value, folded: str) -> bool:
    """Whether a value only helps the answer along: "one of", "the first", "Option 2", "as of 3 May", "+1 day"."""
    before = folded[max(0, value.start - 16) : value.start]
    if value.kind == "date":
        return _DATELINE.search(before) is not None
    if folded[value.start].isalpha() and (value.kind == "ordinal" or (value.kind == "number" and value.amount <= 1)):
        return True
    if value.kind == "number" and value.amount <= 20:
        return _ENUMERATOR.search(before) is not None or (
            len(before.split()) == 1 and _ENDS_LABEL.match(folded, value.end) is not None
        )
    return (before.endswith("+") and value.figure == 1) or (before.endswith("× ") and value.amount == 100)


def _is_in_a_name(value: Value, text: str) -> bool:
    """Whether a plain number is part of a name, as in "Apollo 11", "GPT-4" and "3-Game Streak"."""
    if value.kind == "number" and text[value.start : value.end].isdecimal():
        is_house_number = STREET.match(text, value.end) and not 1500 <= value.amount <= 2100
        if is_house_number or _FORM_NUMBER.match(text, value.end):
            return True
    before = _NAME_BEFORE.search(text, max(0, value.start - 32), value.start)
    if before is None or before[1].islower():
        return False
    if before[2] == "-":
        return True
    if value.kind != "number" or not text[value.start : value.end].isdecimal():
        return False
    if _SCORE.match(text, value.end):
        return False
    if _NAME_AFTER.match(text, value.end):
        return True
    opens_sentence = before.start() == 0 and before[1][1:].islower()
    is_word = stem(fold(before[1])) in ORDINARY or before[1].endswith(".") and len(before[1]) > 4
    return value.amount < 1000 and not (opens_sentence or is_word or _COUNTED.match(text, value.end))

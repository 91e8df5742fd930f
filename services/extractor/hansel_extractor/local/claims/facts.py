"""Finds the facts in a statement: addresses, quotations, codes, values and names."""

import re
from collections.abc import Iterator
from functools import lru_cache

from hansel_extractor.local.claims.claim import Fact, Word
from hansel_extractor.local.claims.figures import find_figures, repeats_the_task
from hansel_extractor.local.claims.names import find_names
from hansel_extractor.local.claims.sentences import QUOTATION
from hansel_extractor.local.claims.task import Task
from hansel_extractor.local.claims.vocabulary import FRAMING, ORDINARY
from hansel_extractor.local.text.words import STOP_WORDS, WORD, content_words, fold, stem
from hansel_extractor.local.values import find_values

_URL = re.compile(r"""(?:https?://|\bwww\.)(?:[^\s()<>"'*\]]|\([^\s()]{0,100}\))++""")
_CODE = re.compile(
    r"""(?<![\w.@/+-])(?:
        [\w.+-]{1,64}+@[\w-]{1,64}+(?:\.[\w-]{1,64}+){1,6}                              # e-mail address
      | (?:\+\d{1,3}[ -]?)?\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4} | \+\d{1,3}(?:[ -]\d{1,4}){3,5}   # telephone number
      | (?:v?\d{1,4}\.\d{1,2}(?:\.\d{1,4}){1,2}|v\d{1,4}\.\d{1,4})(?:-[a-z]{1,8}\.?\d{1,4})?           # version
      | (?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])[\da-f]{7,40}                                 # hash
      | (?=[\w./-]{0,80}?(?:[a-z]_[a-z]|[a-z]-[a-z\d.]{1,30}-[a-z.]{0,30}\d|[a-z]{2}\d))[a-z][\w./-]{1,120}(?<![./-])
      | [A-Za-z][\w.-]{1,60}+/(?=[\w.]{1,60}+-[\w.]{1,60}+-|[a-zA-Z._-]{1,60}+\d)[\w.-]{1,100}(?<!\.)  # owner/name
      | (?P<file>[\w-]{2,60}+\.(?:md|txt|py|js|ts|json|ya?ml|toml|csv|pdf|zip|docx|xlsx))
      | 0{2}\d{4,20} | x(?:64|86)                                                       # id, architecture
      | [a-z][a-z-]{3,40}+/[a-z][a-z-]{3,60}+
      | /(?=[^/\s]{0,60}[ˈˌəɪʊæɑɒɔɛʃʒθðŋʌ])[^/\n]{1,80}+/                               # pronunciation
    )(?![\w@])""",
    re.VERBOSE,
)
_BETWEEN_ELLIPSES = re.compile(r"(?:[^.…]|\.(?!\.))++")
_BOLD = re.compile(r"(?<!^)(?<!\S)\*\*([a-z][a-z -]{2,30}+)\*\*(?!:)")
_QUERY_BEFORE = re.compile(
    r"\b(?:search(?:ed|ing)?(?: \w{1,20})? for|query|keywords?|search term|typed|click(?:ed|ing)(?: on)?(?: the)?):? \Z"
)
_TWO_WORDS = re.compile(r"[a-z]++(?:-[a-z]++)?/[a-z]++(?:-[a-z]++)?")
_SAVED = re.compile(
    r"^\W*\Z|\b(?:sav|attach|wr[io]t|creat|export|stor|output|download|see\b|result|report|detail).{0,30}\Z"
)
"""What comes before a file that the agent made itself."""
_HOSTED = re.compile(r"\b(?:repo|model|dataset|project|package)")


def find_facts(text: str, task: Task) -> tuple[list[Fact], list[Word]]:
    """The facts of a statement, and its other words, each in order."""
    facts: list[Fact] = []
    free = text
    for finder in (_urls, _quotations, _codes, find_figures, find_names, _emphases):
        found = list(finder(text, free))
        facts += found
        free = _without(free, found)
    for fact in facts:
        fact.given = repeats_the_task(fact.value, fact.bound, text, task) if fact.value else task.has_phrase(fact.text)
    folded = fold(free)
    words = [
        Word(root, *match.span(), news=root not in FRAMING and not task.has_word(root))
        for match in WORD.finditer(free)
        if (word := folded[match.start() : match.end()]) not in STOP_WORDS and (root := stem(word))
    ]
    return sorted(facts, key=lambda fact: fact.start), words


@lru_cache(maxsize=4)
def facts_of(task: Task) -> list[Fact]:
    """The names and values in the task."""
    return find_facts(task.text, task)[0]


def _without(free: str, facts: list[Fact]) -> str:
    if not facts:
        return free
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
            is_either_or = _TWO_WORDS.fullmatch(match[0]) is not None and match.start() > 2 and not _HOSTED.search(text)
            is_its_own_file = bool(match["file"]) and _SAVED.search(fold(text[: match.start()])) is not None
            yield Fact("code", match[0], *match.span(), casual=is_either_or or is_its_own_file)

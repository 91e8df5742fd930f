"""Finds a name on the pages, though they may call the thing by less, or by another form, than the answer does."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from hansel_extractor.local.claims import Fact
from hansel_extractor.local.claims.task import Task
from hansel_extractor.local.claims.vocabulary import NO_SURNAMES, ORDINARY, ROLES, TITLES
from hansel_extractor.local.support.search.addresses import find_address
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.search.phrases import find_phrase, word_for_word
from hansel_extractor.local.support.search.witness import Witness
from hansel_extractor.local.text.words import FIGURE, content_words, fold

_NAME_BEFORE = re.compile(r"\b([A-Z]\w*+)\.? (?:(?:of|de|da|del|van|von|der) ){0,2}\Z")
_PLACE_ENDINGS = ("n", "an", "ian", "ese", "ish", "ern")
_IRREGULAR = [
    group.split("/")
    for group in """britain/british/britons denmark/danish finland/finnish france/french greece/greek ireland/irish
    netherlands/dutch norway/norwegian poland/polish portugal/portuguese scotland/scottish spain/spanish sweden/swedish
    switzerland/swiss thailand/thai turkey/turkish wales/welsh""".split()  # noqa: SIM905
]
"""Countries and their adjectives, where no ending turns one into the other."""
_NUMBER_IN_NAME = re.compile(r"[ -]\d")
_VERB_FORM = re.compile(r"[A-Z][a-z]+(?:(?:ed|ing|ly) |s \S+ )")
_NATIONALITY = re.compile(r"[A-Z][a-z]{3,}(?:[eic]an|ese|ish)|French|Dutch|Swiss|Welsh|Irish|German|Greek")
_VARIANT = re.compile(r"(?: [A-Z][A-Za-z]{1,7}){1,2}\n")
_VERSION_MARK = re.compile(r"^v(?=\d)")


def find_name(fact: Fact, task: Task, witness: Witness) -> list[Mention]:
    """Every mention of a name, quotation, code or address, in the closest form that the pages have."""
    if fact.kind == "url":
        return list(find_address(fact.text, witness))
    phrase = _VERSION_MARK.sub("", fact.text)
    found = find_phrase(phrase, witness, may_rearrange=fact.kind != "code" or phrase.replace("/", "").isalpha())
    if found or fact.kind != "name":
        return _without_longer_names(found)
    for core in _cores(fact, task, witness):
        if found := find_phrase(core, witness, may_rearrange=True):
            return found
    if _has_an_opener(fact) and (found := _after_an_opener(fact.text, witness)):
        return found
    return _by_last_word(fact, task, witness) or _by_root(phrase, witness) or _with_its_number_later(phrase, witness)


def _without_longer_names(found: list[Mention]) -> list[Mention]:
    """Where a page has the name by itself, one that goes on is another thing's: "Tern 4 Pro", `spare_work_mem`."""
    alone = {each.passage for each in found if each.passage.line_at(each.start, 100) == (each.start, each.end)}

    def goes_on(mention: Mention) -> bool:
        plain = mention.passage.plain
        if plain.endswith("_", 0, mention.start) or plain.startswith("_", mention.end):
            return True
        opens_a_line = mention.passage in alone and " " in mention.text and plain.endswith("\n", 0, mention.start)
        return opens_a_line and _VARIANT.match(plain, mention.end) is not None

    return [mention for mention in found if not goes_on(mention)] or found


def _cores(fact: Fact, task: Task, witness: Witness) -> Iterator[str]:
    """The name without the words at its ends that an answer may add: "Visit Lisbon", "Lisbon Airport"."""

    def is_added(word: str) -> bool:
        is_common = all(stem in ORDINARY or stem in ROLES or task.has_word(stem) for stem in content_words(word))
        return (is_common and not word.isdigit()) or (word.islower() and not fact.text.islower())

    parts = fact.text.replace("-", " ").split()
    lead = len(list(takewhile(is_added, parts)))
    tail = len(list(takewhile(is_added, parts[::-1])))
    cores = [parts[lead:], parts[: len(parts) - tail], parts[lead : len(parts) - tail]]
    # "Chilean Ada Moss" and "Oak Inn CEO Ada Moss" both introduce Ada Moss.
    cores += [parts[at:] for at in range(1, len(parts) - 1) if _introduces_a_name(parts[:at], witness)]
    return iter(dict.fromkeys(" ".join(core) for core in cores if core and core != parts))


def _has_an_opener(fact: Fact) -> bool:
    """Whether its first word may owe its capital to the start of the statement."""
    may_be_a_post = fact.start == 0 and fact.text.count(" ") == 2 and fact.text[0].isalpha()
    return may_be_a_post or (fact.start <= 2 and _VERB_FORM.match(fact.text) is not None)


def _after_an_opener(text: str, witness: Witness) -> list[Mention]:
    """The name in "Catcher Ada Moss…" or "Opened Tarn Lodge", where the pages have it with no other name before it."""
    found = find_phrase(text.partition(" ")[2], witness, may_rearrange=False)
    return [each for each in found if not _NAME_BEFORE.search(each.passage.plain, max(0, each.start - 30), each.start)]


def _introduces_a_name(lead: list[str], witness: Witness) -> bool:
    """Whether these words end in a post or an origin, and some page has each that is no such word."""

    def is_an_introduction(word: str) -> bool:
        is_a_post = word.rstrip(".") in TITLES or ROLES.issuperset(content_words(word) or [""])
        return word == "based" or is_a_nationality(word) or is_a_post

    others = (stem for word in lead if not is_an_introduction(word) for stem in content_words(word))
    return is_an_introduction(lead[-1]) and all(stem in ORDINARY or not witness.lacks(stem) for stem in others)


def is_a_nationality(word: str) -> bool:
    return _NATIONALITY.fullmatch(word) is not None


def _by_last_word(fact: Fact, task: Task, witness: Witness) -> list[Mention]:
    """A person or team that the pages only ever call by a surname, with the right initial or none."""
    parts = fact.text.split()
    last = content_words(parts[-1])
    if (
        not (2 <= len(parts) <= 3 and parts[-1].isalpha() and last)
        or FIGURE.search(fact.text)
        or last[0] in NO_SURNAMES
        or task.has_word(last[0])
    ):
        return []
    mentions = [mention for mention in word_for_word(parts[-1], witness) if mention.passage.source != "url"]
    for mention in mentions:
        before = _NAME_BEFORE.search(mention.passage.plain, max(0, mention.start - 30), mention.start)
        if mention.text.islower() or (before and before[1] not in (parts[0][0], "The")):
            return []
    return [replace(mention, likeness="partial") for mention in mentions if not witness.is_echo(mention)]


def _by_root(name: str, witness: Witness) -> list[Mention]:
    """One word that the pages have with another ending: East and Eastern, Japan and Japanese."""
    word = fold(name)
    if not (word.isalpha() and len(word) >= 4):
        return []
    forms = [word + ending for ending in _PLACE_ENDINGS]
    forms += [
        word.removesuffix(ending) + rest
        for ending in _PLACE_ENDINGS
        if word.endswith(ending)
        for rest in ("", "a", "e", "y", "o")
    ]
    forms += [form for group in _IRREGULAR if word in group for form in group]
    return [
        mention
        for form in forms
        if len(form) >= 4
        for mention in word_for_word(form, witness)
        if mention.text.istitle()
    ]


def _with_its_number_later(name: str, witness: Witness) -> list[Mention]:
    """A name and a score, as in "Pioneers 111", where no page has that name with another number as part of it."""
    base, _, number = name.rpartition(" ")
    mentions = list(word_for_word(base, witness)) if base and number.isdecimal() else []
    if any(_NUMBER_IN_NAME.match(mention.passage.plain, mention.end) for mention in mentions):
        return []
    return [mention for mention in mentions if number in mention.passage.stems[mention.after : mention.after + 30]]

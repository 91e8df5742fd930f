"""Finds a name, quotation or code on the pages."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from hansel_extractor.local.claims import Fact
from hansel_extractor.local.claims.task import Task
from hansel_extractor.local.claims.vocabulary import ORDINARY, ROLES
from hansel_extractor.local.support.addresses import find_address
from hansel_extractor.local.support.mention import Mention
from hansel_extractor.local.support.witness import Witness
from hansel_extractor.local.text.passage import Passage, nearest
from hansel_extractor.local.text.words import content_words, fold, initials, stems, words

_ELLIPSIS = re.compile(r" ?\w{0,20}\s?(?:\.\.\.|…)")
_CONFUSED_WITH = {"o": "[o0]", "l": "[l1i]", "i": "[i1l]"}
_NAME_BEFORE = re.compile(r"\b([A-Z]\w*+)\.? \Z")
_PLACE_ENDINGS = ("n", "an", "ian", "ese", "ish", "ern")
_NUMBER_IN_NAME = re.compile(r"[ -]\d")
_VERB_FORM = re.compile(r"[A-Z][a-z]+(?:ed|ing|ly|s)")


def find_phrase(fact: Fact, task: Task, witness: Witness) -> list[Mention]:
    """Every mention of `fact`: word for word, or else in the closest form that the pages have."""
    if fact.kind == "url":
        return list(find_address(fact.text, witness))
    phrase = fact.text.removeprefix("v") if re.match(r"v\d", fact.text) else fact.text
    found = _find(phrase, witness, may_rearrange=fact.kind != "code" or phrase.replace("/", "").isalpha())
    if found or fact.kind != "name":
        return found
    for core in _cores(fact, task):
        if found := _find(core, witness, may_rearrange=True):
            return found
    return _by_last_word(fact, task, witness) or _by_root(phrase, witness) or _with_its_number_later(phrase, witness)


def _find(phrase: str, witness: Witness, *, may_rearrange: bool) -> list[Mention]:
    found = [mention for mention in _word_for_word(phrase, witness) if not witness.is_echo(mention)]
    if may_rearrange:
        exact = {mention.passage for mention in found}
        found += [m for m in _rearranged(phrase, witness, exact) if not witness.is_echo(m)]
    for search in (_respaced, _cut_short, _abbreviated):
        found = found or [mention for mention in search(phrase, witness) if not witness.is_echo(mention)]
    return found


def _cores(fact: Fact, task: Task) -> Iterator[str]:
    """The name without the words at its ends that an answer may add: "Visit Lisbon", "Lisbon Airport"."""

    def is_added(word: str) -> bool:
        is_common = all(stem in ORDINARY or stem in ROLES or task.has_word(stem) for stem in content_words(word))
        return (is_common and not word.isdigit()) or (word.islower() and not fact.text.islower())

    parts = fact.text.replace("-", " ").split()
    lead = len(list(takewhile(is_added, parts))) or int(fact.start <= 2 and bool(_VERB_FORM.fullmatch(parts[0])))
    tail = len(list(takewhile(is_added, parts[::-1])))
    for core in dict.fromkeys(
        " ".join(parts[low : len(parts) - high]) for low, high in ((lead, 0), (0, tail), (lead, tail))
    ):
        if core and core != fact.text:
            yield core


def _by_last_word(fact: Fact, task: Task, witness: Witness) -> list[Mention]:
    """A person or team that the pages only ever call by a surname, with the right initial or none."""
    parts = fact.text.split()
    last = content_words(parts[-1])
    if not (2 <= len(parts) <= 3 and parts[-1].isalpha() and last) or last[0] in ORDINARY or task.has_word(last[0]):
        return []
    mentions = [mention for mention in _word_for_word(parts[-1], witness) if mention.passage.source != "url"]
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
    return [
        mention
        for form in forms
        if len(form) >= 4
        for mention in _word_for_word(form, witness)
        if mention.text.istitle()
    ]


def _with_its_number_later(name: str, witness: Witness) -> list[Mention]:
    """ "Pioneers 111" as a name and a score, where no page has that name with another number as part of it."""
    base, _, number = name.rpartition(" ")
    mentions = list(_word_for_word(base, witness)) if base and number.isdecimal() else []
    if any(_NUMBER_IN_NAME.match(mention.passage.plain, mention.end) for mention in mentions):
        return []
    return [mention for mention in mentions if number in mention.passage.stems[mention.after : mention.after + 30]]


def _word_for_word(phrase: str, witness: Witness) -> Iterator[Mention]:
    wanted = stems(phrase)
    spelling = "".join(words(phrase)).rstrip("s")
    for passage in witness.passages:
        for first in passage.find_stems(wanted):
            mention = Mention.of_words(passage, first, first + len(wanted))
            # Alone, a stem is too loose for a name: Miller is not Mills.
            if len(wanted) > 1 or passage.folded[mention.start : mention.end].rstrip("s") == spelling:
                yield mention


def _rearranged(phrase: str, witness: Witness, skipped: set[Passage]) -> Iterator[Mention]:
    """The same words close together, in any order and despite slips of spelling."""
    wanted = content_words(phrase)
    spellings = [witness.spellings(stem) for stem in dict.fromkeys(wanted)]
    if not wanted or not all(spellings) or spellings == [wanted]:
        return
    width = len(words(phrase)) + 1 + len(wanted) // 2
    for passage in witness.passages:
        if passage in skipped or not all(any(word in passage.positions for word in options) for options in spellings):
            continue
        positions = [sorted(n for word in options for n in passage.positions.get(word, ())) for options in spellings]
        last = -1
        for number in min(positions, key=len):
            closest = [nearest(numbers, number) for numbers in positions]
            if min(closest) > last and (max(closest) - min(closest) < width or _is_a_shortened_title(passage, closest)):
                last = max(closest)
                yield Mention.of_words(passage, min(closest), last + 1, "partial")


def _is_a_shortened_title(passage: Passage, numbers: list[int]) -> bool:
    """Whether three or more words stand in their order in one line that they open, with others left out."""
    start, end = passage.word_spans[min(numbers)][0], passage.word_spans[max(numbers)][1]
    is_in_order = len(numbers) >= 3 and numbers == sorted(numbers) and numbers[-1] - numbers[0] <= 20
    return is_in_order and passage.line_at(start, 10)[0] == start and not passage.lines_between(start, end)


def _respaced(phrase: str, witness: Witness) -> Iterator[Mention]:
    """The same letters with other spacing, or with the digits that OCR takes them for."""
    letters = "".join(words(phrase))
    if not 4 <= len(letters) <= 80:
        return
    spaced = r"[\W_]{0,3}".join(_CONFUSED_WITH.get(letter, re.escape(letter)) for letter in letters)
    pattern = re.compile(spaced + (r"(?!\d)" if letters[-1].isdigit() else ""))
    for passage in witness.passages:
        for match in pattern.finditer(passage.folded):
            start, end = match.span()
            if len(letters) >= 10 or not any(
                map(str.isalnum, passage.folded[start - 1 : start] + passage.folded[end : end + 1])
            ):
                yield Mention.of_span(passage, start, end)


def _cut_short(phrase: str, witness: Witness) -> Iterator[Mention]:
    """The start of a long title, where the page ends it with an ellipsis."""
    wanted = stems(phrase)
    least = max(4, len(wanted) // 2)
    for passage in witness.passages if len(wanted) > least else ():
        for first in passage.find_stems(wanted[:least]):
            pairs = zip(passage.stems[first : first + len(wanted)], wanted, strict=False)
            shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
            mention = Mention.of_words(passage, first, first + shared, "partial")
            if _ELLIPSIS.match(passage.plain, mention.end):
                yield mention


def _either_case(letter: str) -> str:
    return f"[{letter}{letter.lower()}]"


def _abbreviated(phrase: str, witness: Witness) -> Iterator[Mention]:
    """The name behind an acronym, or the acronym for a name."""
    letters, acronym = phrase.replace(".", "").removesuffix("s"), initials(phrase).upper()
    if letters.isupper() and letters.isalpha() and 2 <= len(letters) <= 5:
        pattern = re.compile(
            r"\b"
            + r"(?: of| and)? ".join(
                f"{letter}[a-z]++"
                for letter in (letters[0], *map(_either_case if phrase.endswith("s") else str, letters[1:]))
            )
        )
    elif (len(acronym) >= 3 and acronym.isalpha()) or fold(acronym) in ("us", "uk", "eu", "un"):
        pattern = re.compile(r"\b" + r"\.?".join(acronym) + r"A?\b")
    else:
        return
    for passage in witness.passages:
        yield from (Mention.of_span(passage, *match.span()) for match in pattern.finditer(passage.plain))

"""Finds a run of words on the pages."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.search.witness import Witness
from hansel_extractor.local.text.passage import Passage, nearest
from hansel_extractor.local.text.spelling import abbreviates, expansion_of, misspelt
from hansel_extractor.local.text.words import (
    STOP_WORDS,
    WORD,
    content_words,
    fold,
    initials,
    shared_start,
    stem,
    stems,
    words,
)

_ELLIPSIS = re.compile(r" ?\w{0,20}\s?(?:\.\.\.|…)")
_EDGE = re.compile(
    r"(?<![^\W_])|(?![^\W_])|(?<=[a-z]{3})(?=[A-Z][A-Za-z]{2})|(?<=[A-Z]{3})(?=[A-Z][a-z]{2})|(?<=[./]the)"
)
"""Where a word may start or end. Some logs run one element into the next, and so does a host's name."""
_CONFUSED_WITH = {"o": "[o0]", "l": "[l1i]", "i": "[i1l]"}


def find_phrase(phrase: str, witness: Witness, *, may_rearrange: bool) -> list[Mention]:
    """Every mention of `phrase`: word for word, or else respelt, cut short or abbreviated."""
    found = [mention for mention in word_for_word(phrase, witness) if not witness.is_echo(mention)]
    if may_rearrange:
        exact = {mention.passage for mention in found}
        found += [m for m in _rearranged(phrase, witness, exact) if not witness.is_echo(m)]
    for search in (_glued, _respaced, _cut_short, _abbreviated, _contracted):
        found = found or [mention for mention in search(phrase, witness) if not witness.is_echo(mention)]
    return found


def word_for_word(phrase: str, witness: Witness) -> Iterator[Mention]:
    """The words of `phrase` in a row, echoes included."""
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
    # Stems are closer than their words: Cornell is no slip for Correlation.
    respelt = [word for word in words(phrase) if stem(word) in wanted and witness.spellings(stem(word)) != [stem(word)]]
    width = len(words(phrase)) + 1 + len(wanted) // 2
    for passage in witness.passages:
        if passage in skipped or not all(any(word in passage.positions for word in options) for options in spellings):
            continue
        positions = list(map(passage.positions_of, spellings))
        last = -1
        for number in min(positions, key=len):
            closest = [nearest(numbers, number) for numbers in positions]
            if min(closest) > last and (max(closest) - min(closest) < width or _is_a_shortened_title(passage, closest)):
                last = max(closest)
                mention = Mention.of_words(passage, min(closest), last + 1, "partial")
                is_a_slip = all(any(misspelt(word, shown) for shown in words(mention.text)) for word in respelt)
                if is_a_slip and not _has_another_number(wanted, mention):
                    yield mention


def _has_another_number(wanted: list[str], mention: Mention) -> bool:
    """Whether a word that the name gives a number has another on the page: Apollo 6 is not "Apollo 8, 6 days"."""
    numbers = {word: number for word, number in pairwise(wanted) if word.isalpha() and number.isdecimal()}
    shown = pairwise(mention.passage.stems[mention.first : mention.after + 1])
    others = ((numbers[word], number) for word, number in shown if word in numbers and number not in wanted)
    return any(number.isdecimal() and len(number) <= len(ours) + 1 for ours, number in others)


def _is_a_shortened_title(passage: Passage, numbers: list[int]) -> bool:
    """Whether the words are picked from one long title: in order from its start, or with its tail put first."""
    start, end = passage.word_spans[min(numbers)][0], passage.word_spans[max(numbers)][1]
    if len(numbers) < 3 or max(numbers) - min(numbers) > 20 or passage.lines_between(start, end):
        return False
    is_tail_first = len(numbers) >= 4 and numbers[-3:] == list(range(min(numbers[-3:]), numbers[-1] + 1))
    return (
        is_tail_first
        if numbers[0] > numbers[-1]
        else numbers == sorted(numbers) and passage.line_at(start, 10)[0] == start
    )


def _glued(phrase: str, witness: Witness) -> Iterator[Mention]:
    """An acronym of three letters that the log has run into the words beside it. Only its capitals set it apart."""
    if len(phrase) == 3 and phrase.isalpha() and phrase.isupper():
        pattern = re.compile(rf"(?:(?<=[a-z]{{3}})|\b){phrase}(?=[A-Z][a-z]{{2}}|\b)")
        yield from _matches(pattern, witness)


def _matches(pattern: re.Pattern[str], witness: Witness) -> Iterator[Mention]:
    for passage in witness.passages:
        yield from (Mention.of_span(passage, *match.span()) for match in pattern.finditer(passage.plain))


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
            if len(letters) >= 10 or (_EDGE.match(passage.plain, start) and _EDGE.match(passage.plain, end)):
                yield Mention.of_span(passage, start, end)


def _cut_short(phrase: str, witness: Witness) -> Iterator[Mention]:
    """The start of a long title, where the page ends it with an ellipsis."""
    wanted = stems(phrase)
    least = max(4, len(wanted) // 2)
    for passage in witness.passages if len(wanted) > least else ():
        for first in passage.find_stems(wanted[:least]):
            shared = shared_start(passage.stems[first : first + len(wanted)], wanted)
            mention = Mention.of_words(passage, first, first + shared, "partial")
            if _ELLIPSIS.match(passage.plain, mention.end):
                yield mention


def _contracted(phrase: str, witness: Witness) -> Iterator[Mention]:
    """The same words in a row, with up to half of them cut down on either side: "12 N Mill Ln"."""
    spelt, wanted = WORD.findall(phrase), stems(phrase)
    for passage in witness.passages if 2 <= len(wanted) <= 12 else ():
        shared = Counter(n - offset for offset, word in enumerate(wanted) for n in passage.positions.get(word, ()))
        for first in sorted(n for n, count in shared.items() if 2 * count >= len(wanted)):
            if 0 <= first <= len(passage.stems) - len(wanted):
                mention = Mention.of_words(passage, first, first + len(wanted), "partial")
                is_an_address_in_lower_case = phrase[0].isdigit() and mention.text.islower()
                shown = WORD.findall(mention.text.title() if is_an_address_in_lower_case else mention.text)
                is_in_a_line = len(shown) == len(spelt) and not passage.lines_between(mention.start, mention.end)
                if is_in_a_line and all(map(_are_one_word, spelt, shown)):
                    yield mention


def _are_one_word(one: str, other: str) -> bool:
    """Neither the "s" of a possessive nor a word such as "and" is a short form, unless it has the same capital."""
    short, full = sorted((fold(one), fold(other)), key=len)
    may_be_short = one[0] == other[0] or short not in STOP_WORDS
    return stem(short) == stem(full) or (may_be_short and abbreviates(short, full))


def _abbreviated(phrase: str, witness: Witness) -> Iterator[Mention]:
    """The name behind an acronym, or the acronym for a name."""
    pattern, acronym = expansion_of(phrase), initials(phrase).upper()
    first, _, rest = phrase.partition(" ")
    if rest and (opening := expansion_of(first)):  # "NY Rovers"
        pattern = re.compile(rf"{opening.pattern}\s{re.escape(rest)}")
    if pattern is None and len(tail := initials(rest).upper()) >= 3 and tail.isalpha():  # "Ohio DNR"
        pattern = re.compile(rf"\b(?:{re.escape(first)} {tail}|{re.escape(acronym)})\b")
    if pattern is None:
        if not ((len(acronym) >= 3 and acronym.isalpha()) or fold(acronym) in ("us", "uk", "eu", "un")):
            return
        pattern = re.compile(r"\b" + r"\.?".join(acronym) + r"A?\b")
    yield from _matches(pattern, witness)

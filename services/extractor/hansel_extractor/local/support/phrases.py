"""Finds a name, quotation, code or address on the pages."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from hansel_extractor.local.claims import Fact
from hansel_extractor.local.claims.vocabulary import ORDINARY
from hansel_extractor.local.support.mention import Mention
from hansel_extractor.local.support.witness import Witness
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.spelling import misspelt
from hansel_extractor.local.text.words import content_words, fold, initials, stem, words

_SCHEME = re.compile(r"^(?:https?://)?(?:www\.)?")
_ELLIPSIS = re.compile(r"\w{0,20}\s?(?:\.\.\.|…)")
_LOOKALIKE_DIGITS = {"o": "[o0]", "l": "[l1i]", "i": "[i1l]"}


def find_phrase(fact: Fact, witness: Witness) -> list[Mention]:
    """Every mention of `fact`: word for word, or else in the closest form that the pages have."""
    if fact.kind == "url":
        return list(_addresses(fact.text, witness))
    found = [*_word_for_word(fact.text, witness)]
    if fact.kind != "code":
        exact = {mention.passage for mention in found}
        found += [m for m in _rearranged(fact.text, witness) if m.passage not in exact]
    found = [mention for mention in found if not witness.is_echo(mention)]
    for search in (_respaced, _cut_short, _abbreviated):
        found = found or [mention for mention in search(fact.text, witness) if not witness.is_echo(mention)]
    return found


def find_close_together(stems: Sequence[str], width: int, witness: Witness) -> Iterator[Mention]:
    """Each stretch of at most `width` words that has all of `stems`, in any order."""
    spellings = [_spellings(word, witness) for word in dict.fromkeys(stems)]
    for passage in witness.passages if spellings else ():
        positions = [_positions(passage, options) for options in spellings]
        last = -1
        for number in min(positions, key=len):
            nearest = [_nearest(numbers, number) for numbers in positions]
            if max(nearest) - min(nearest) < width and min(nearest) > last:
                last = max(nearest)
                yield Mention.of_words(passage, min(nearest), last + 1, "partial")


def _word_for_word(phrase: str, witness: Witness) -> Iterator[Mention]:
    wanted = [stem(word) for word in words(phrase)]
    for passage in witness.passages:
        for first in passage.find_stems(wanted):
            mention = Mention.of_words(passage, first, first + len(wanted))
            # Alone, a stem is too loose for a name: Miller is not Mills.
            if len(wanted) > 1 or fold(mention.text).rstrip("s") == "".join(words(phrase)).rstrip("s"):
                yield mention


def _rearranged(phrase: str, witness: Witness) -> Iterator[Mention]:
    stems = content_words(phrase)
    if len(stems) > 1 or (stems and stems[0] not in witness.vocabulary):
        yield from find_close_together(stems, len(words(phrase)) + 1 + len(stems) // 2, witness)


def _respaced(phrase: str, witness: Witness) -> Iterator[Mention]:
    """The same letters with other spacing, or with digits that OCR put for them."""
    letters = "".join(words(phrase))
    if not 4 <= len(letters) <= 80:
        return
    pattern = re.compile(r"[\W_]{0,3}".join(_LOOKALIKE_DIGITS.get(letter, re.escape(letter)) for letter in letters))
    for passage in witness.passages:
        for match in pattern.finditer(passage.folded):
            before, after = (
                passage.folded[match.start() - 1 : match.start()],
                passage.folded[match.end() : match.end() + 1],
            )
            if len(letters) >= 10 or not (before.isalnum() or after.isalnum()):
                if not (after.isdigit() and letters[-1].isdigit()):
                    yield Mention.of_span(passage, *match.span())


def _cut_short(phrase: str, witness: Witness) -> Iterator[Mention]:
    """The start of a long title, where the page ends it with an ellipsis."""
    wanted = [stem(word) for word in words(phrase)]
    least = max(4, len(wanted) // 2)
    for passage in witness.passages if len(wanted) > least else ():
        for first in passage.find_stems(wanted[:least]):
            shown = passage.stems[first : first + len(wanted)]
            count = next(
                (n for n, pair in enumerate(zip(shown, wanted, strict=False)) if pair[0] != pair[1]), len(shown)
            )
            mention = Mention.of_words(passage, first, first + count, "partial")
            if _ELLIPSIS.match(passage.plain, mention.end + passage.plain.startswith(" ", mention.end)):
                yield mention


def _abbreviated(phrase: str, witness: Witness) -> Iterator[Mention]:
    """An acronym for the name, or the name behind an acronym."""
    letters = phrase.replace(".", "")
    if letters.isupper() and letters.isalpha() and 2 <= len(letters) <= 5:
        pattern = re.compile(r"\b" + r"(?: of| and)? ".join(f"{letter}[a-z]++" for letter in letters))
    elif len(acronym := initials(phrase).upper()) >= 3 or (acronym.lower() in ORDINARY and phrase.startswith("U")):
        pattern = re.compile(r"\b" + r"\.?".join(acronym) + r"A?\b")
    else:
        return
    for passage in witness.passages:
        yield from (Mention.of_span(passage, *match.span()) for match in pattern.finditer(passage.plain))


def _addresses(url: str, witness: Witness) -> Iterator[Mention]:
    """An address that the agent was on, or that a page printed or linked to."""
    address = _SCHEME.sub("", url).partition("#")[0].rstrip("/")
    path = address[address.find("/") :] if "/" in address else address
    for passage in witness.passages:
        start = passage.plain.find(address)
        if start >= 0:
            yield Mention.of_span(passage, start, start + len(address))
        elif passage.source == "url" and unquote(address).lower() in unquote(passage.plain).lower():
            yield Mention.of_span(passage, 0, len(passage.plain))
        elif (
            link := passage.raw.find(
                path[: _LOGGED_LINK - len(url) + len(path)]
                if len(url) > _LOGGED_LINK > len(url) - len(path) + 10
                else path
            )
        ) >= 0:
            start, end = passage.line_at(passage.position_of(link), 100)
            if start < end:
                yield Mention.of_span(passage, start, end)


_LOGGED_LINK = 60


def _spellings(word: str, witness: Witness) -> list[str]:
    if word in witness.vocabulary:
        return [word]
    return [other for other in witness.vocabulary if misspelt(word, other)]


def _positions(passage: Passage, spellings: list[str]) -> list[int]:
    if len(spellings) == 1:
        return passage.positions.get(spellings[0], [])
    return sorted(number for word in spellings for number in passage.positions.get(word, ()))


def _nearest(numbers: list[int], target: int) -> int:
    after = bisect_left(numbers, target)
    return min(numbers[max(0, after - 1) : after + 1], key=lambda number: abs(number - target))

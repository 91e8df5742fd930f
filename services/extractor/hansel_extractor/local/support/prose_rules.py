"""Rules on the plain words of a claim, which an answer is free to put in its own way."""

from collections import Counter

from hansel_extractor.local.claims import Claim, Fact, Word
from hansel_extractor.local.claims.vocabulary import ORDINARY, synonyms
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.mention import Mention
from hansel_extractor.local.support.ruling import Ruling
from hansel_extractor.local.support.ties import Tie
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import UNSPACED

_WINDOW = 24


def rule_on_words(claim: Claim, case: Case) -> Ruling | None:
    """Whether the claim's wording comes from the pages. None if it has too few words of its own to tell."""
    words = claim.new_words
    if not words:
        return None
    if foreign := _foreign_stretch(claim, case):
        fact = _fact(claim, foreign)
        return Ruling(fact, "unsupported", note=f"No page says “{fact.text}”.")
    wanted = list(dict.fromkeys(word.stem for word in words))
    found = [tie for passage in case.witness.passages if (tie := _best_stretch(wanted, passage, case))]
    found.sort(key=lambda tie: -tie.subject)
    least = 3 if claim.new_facts else min(2, len(wanted))
    if found and found[0].subject * len(wanted) >= max(least, (0.4 if claim.new_facts else 0.25) * len(wanted)):
        return Ruling(_fact(claim, words), "supported", found)
    return None


def _foreign_stretch(claim: Claim, case: Case) -> list[Word]:
    """Words in a row that the pages do not have: too many to be a paraphrase."""
    text = claim.statement.text
    words = [word for word in claim.new_words if not UNSPACED.match(word.stem)]
    shown = [any(map(case.witness.has_a_word_like, synonyms(word.stem))) for word in words]
    best: list[Word] = []
    stretch: list[Word] = []
    for word, is_shown in zip(words, shown, strict=True):
        stretch = [] if is_shown else [*stretch, word]
        best = max(best, stretch, key=len)
    stands_alone = not any(other.new_facts for other in case.claims)
    unshown = [word for word, is_shown in zip(words, shown, strict=True) if not is_shown]
    telling = [word for word in unshown if word.stem not in ORDINARY]
    if len(telling) >= 4 and (
        len(best) >= 6 or (len(telling) >= 5 and len(telling) >= 0.6 * sum(word.stem not in ORDINARY for word in words))
    ):
        return best
    share = len(telling) / max(1, sum(word.stem not in ORDINARY for word in words))
    least = 4 if not stands_alone else 3 if len(case.claims) > 1 else 1
    if len(telling) >= least and share >= 0.8 and not claim.new_facts:
        return unshown
    return _foreign_characters(claim, case, text)


def _foreign_characters(claim: Claim, case: Case, text: str) -> list[Word]:
    """In a script without spaces, four or more characters in a row that no page has."""
    stretch: list[Word] = []
    for word in claim.new_words:
        is_foreign = UNSPACED.match(word.stem) and not case.witness.has_a_word_like(word.stem)
        if len(stretch) >= 4 and not is_foreign:
            break
        stretch = [*stretch, word] if is_foreign else []
    return stretch if len(stretch) >= 4 else []


def _best_stretch(wanted: list[str], passage: Passage, case: Case) -> Tie | None:
    """The few lines of `passage` that have the most of these words."""
    hits = sorted((number, word) for word in wanted for number in passage.positions.get(word, ()))
    if passage.source == "url" or not hits:
        return None
    width = min(_WINDOW + len(wanted), 4 * len(wanted) + 2)
    within: Counter[str] = Counter()
    best, low = (0, 0, 0), 0
    for number, word in hits:
        within[word] += 1
        while hits[low][0] <= number - width or within[hits[low][1]] > 1:
            within[hits[low][1]] -= 1
            if not within[hits[low][1]]:
                del within[hits[low][1]]
            low += 1
        if len(within) > best[0]:
            best = (len(within), hits[low][0], number + 1)
    mention = Mention.of_words(passage, best[1], best[2])
    return (
        None
        if case.witness.is_echo(mention)
        else Tie(mention, label=best[0] / len(wanted), subject=best[0] / len(wanted))
    )


def _fact(claim: Claim, words: list[Word]) -> Fact:
    start, end = words[0].start, words[-1].end
    return Fact("words", claim.statement.text[start:end], start, end)

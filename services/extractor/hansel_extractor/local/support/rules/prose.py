"""Rules on the plain words of a claim, which an answer is free to put in its own way."""

from collections import Counter
from itertools import groupby

from hansel_extractor.local.claims import Claim, Fact, Word
from hansel_extractor.local.claims.vocabulary import ORDINARY
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.rules.ruling import Ruling
from hansel_extractor.local.support.rules.slots import odd_member, swapped_word
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.tying.ties import Tie
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import UNSPACED

_SENTENCE = 24


def rule_on_words(claim: Claim, case: Case) -> Ruling | None:
    """Whether the claim's wording comes from the pages. None if that cannot be told."""
    if not claim.new_words:
        return None
    for find_foreign in (_foreign_words, _foreign_characters, odd_member, swapped_word):
        if foreign := find_foreign(claim, case):
            fact = _fact(claim, foreign)
            return Ruling(fact, "unsupported", note=f"No page says “{fact.text}”.")
    wanted = list(dict.fromkeys(word.stem for word in claim.new_words))
    least = max(3, 0.4 * len(wanted)) if claim.new_facts else max(min(2, len(wanted)), 0.25 * len(wanted))
    stretches = [_best_stretch(wanted, passage) for passage in case.witness.passages if passage.source != "url"]
    found = [(count, mention) for count, mention in stretches if mention and not case.witness.is_echo(mention)]
    if not any(count >= least for count, _ in found):
        return None
    ties = [Tie(mention, label=count / len(wanted), subject=count / len(wanted)) for count, mention in found]
    return Ruling(_fact(claim, claim.new_words), "supported", ties)


def _foreign_words(claim: Claim, case: Case) -> list[Word]:
    """The uncommon words that no page has, if there are too many for a paraphrase."""
    telling = [word for word in claim.new_words if word.stem not in ORDINARY and not UNSPACED.match(word.stem)]
    foreign = [word for word in telling if case.witness.lacks(word.stem)]
    if claim.new_facts:
        least = 5
    elif case.has_new_facts:
        least = 3 if ":" in claim.statement.text or claim.statement.label else 4
    else:
        least = 3 if len(case.claims) > 1 else 1  # these words are all that the answer says
    share = len(foreign) / max(1, len(telling))
    return foreign if len(foreign) >= least and share >= (0.65 if len(foreign) >= 5 else 0.75) else []


def _foreign_characters(claim: Claim, case: Case) -> list[Word]:
    """In a script without spaces, four or more characters in a row that no page has."""

    def is_foreign(word: Word) -> bool:
        return UNSPACED.match(word.stem) is not None and not case.witness.has_a_word_like(word.stem)

    runs = groupby(claim.new_words, is_foreign)
    longest = max((list(words) for foreign, words in runs if foreign), key=len, default=[])
    return longest if len(longest) >= 4 else []


def _best_stretch(wanted: list[str], passage: Passage) -> tuple[int, Mention | None]:
    """The sentence or so of `passage` that has the most of these words, and how many it has."""
    hits = sorted((number, word) for word in wanted for number in passage.positions.get(word, ()))
    width = min(_SENTENCE + len(wanted), 4 * len(wanted) + 2)
    within: Counter[str] = Counter()
    count = first = after = low = 0
    for number, word in hits:
        within[word] += 1
        while hits[low][0] <= number - width or within[hits[low][1]] > 1:
            within[hits[low][1]] -= 1
            if not within[hits[low][1]]:
                del within[hits[low][1]]
            low += 1
        if len(within) > count:
            count, first, after = len(within), hits[low][0], number + 1
    return count, Mention.of_words(passage, first, after) if count else None


def _fact(claim: Claim, words: list[Word]) -> Fact:
    start, end = words[0].start, words[-1].end
    return Fact("words", claim.statement.text[start:end].replace("**", ""), start, end)

"""Catches a value that its page plainly gives to another field: by the noun after it, or the key before it."""

from collections.abc import Iterator

from hansel_extractor.local.claims.vocabulary import synonyms
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.search.mention import Mention, count_before
from hansel_extractor.local.support.tying.ties import Tie, Ties
from hansel_extractor.local.text.words import STOP_STEMS, content_words

_NEIGHBOURS = 4
_REACH = 30
_LONGEST_KEY = 40


def value_of_its_field(own: list[Tie], ties: Ties, case: Case) -> Mention | None:
    """A value close by that has the claim's label, if every mention of the claimed one has another label."""
    mentions = [tie.mention for tie in own if tie.mention.passage.source == "text"] or [tie.mention for tie in own]
    labels = {word for label in ties.labels if label.weight >= 0.75 for word in label.spellings}
    if not labels or any(mention.value is None or mention.value.kind in ("date", "time") for mention in mentions):
        return None
    claim = ties.claim
    said = {each for word in content_words(f"{claim.heading} {claim.statement.text}") for each in synonyms(word)}
    noun = {each for word in claim.words if word.start == ties.fact.end + 1 for each in synonyms(word.stem)}
    for read, wanted in ((_noun_after, noun), (_key_before, labels)):
        names = list(map(read, mentions))
        if not all(name and not name <= said for name in names):
            continue
        for mention, name in zip(mentions, names, strict=True):
            for peer in _around(mention, case):
                is_the_field = (theirs := read(peer)) <= said and (theirs - _words_by(mention, name)) & wanted
                if is_the_field and name & labels <= theirs and not case.states(peer):
                    return peer
    return None


def _around(mention: Mention, case: Case) -> Iterator[Mention]:
    """The values near a mention that could be taken for it, the nearest first."""
    assert mention.value is not None
    peers = case.peers(mention.value, mention.passage)
    at = count_before(peers, mention.first)
    near = (
        peer
        for peer in peers[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1]
        if mention.words_to(peer.first) <= _REACH
    )
    return iter(sorted(near, key=lambda peer: mention.words_to(peer.first)))


def _words_by(mention: Mention, name: set[str]) -> set[str]:
    """Its label, and the rest of its phrase: the noun in "113 original recipes" is not the first word."""
    phrase = mention.passage.plain[mention.end : mention.end + _LONGEST_KEY].partition("\n")[0].partition(",")[0]
    return name.union(content_words(phrase)[:3])


def _noun_after(mention: Mention) -> set[str]:
    passage = mention.passage
    is_a_count = mention.value is not None and mention.value.kind == "number"
    follows = passage.plain.startswith(" ", mention.end) and passage.plain[mention.end + 1 : mention.end + 2].isalpha()
    return set(passage.stems[mention.after : mention.after + 1]) - STOP_STEMS if is_a_count and follows else set()


def _key_before(mention: Mention) -> set[str]:
    """The words that open the line which the value ends. For a value alone in its line, those of the line above."""
    passage = mention.passage
    start, end = passage.line_at(mention.start, 2 * _LONGEST_KEY)
    key = passage.plain[start : mention.start]
    if not key:
        key = passage.plain[passage.line_at(max(0, start - 1), 2 * _LONGEST_KEY)[0] : start]
        # A bare count often stands above its label instead.
        key = key if key.endswith(":\n") or (mention.value and mention.value.kind == "money") else ""
    is_a_key = len(key) <= _LONGEST_KEY and end - mention.end <= 2
    return {word for word in content_words(key) if word.isalpha()} if is_a_key else set()

"""Measures a subject's hold on a mention: how surely the page says the one of the other."""

import re

from hansel_extractor.local.support.search.mention import Mention, count_before, others_between
from hansel_extractor.local.support.tying.lists import opens_its_item
from hansel_extractor.local.support.tying.parallels import (
    are_parallel,
    follows_a_like_item,
    is_in_a_later_item,
    names_an_item_between,
)
from hansel_extractor.local.values import Value, same_value

ELSEWHERE = 0.0
"""The subject is not on the page."""
DISPLACED = 0.1
"""Another item comes between them."""
DISTANT = 0.3
"""They are far apart, or the mention stands above the subject's name."""
SAME_PAGE = 0.5
NEAR = 0.7
ADJOINING = 0.96
"""The mention comes within three words after the subject."""

_HEADS_LINE = re.compile(r"[^a-z]*+|.{0,60}(?:[A-Z]\S*+|[:\"|,])\s?[\"']?")
_HEADING_KINDS = ("rating", "date", "time", "ordinal")
_HEAD_REACH = 12
_ITEM_REACH = 400


def hold(
    name: Mention, mention: Mention, peers: list[Mention], *, listed_with: list[Value], leads: bool, is_title: bool
) -> float:
    """The hold of the subject at `name`, from 0 to 1.

    `listed_with` are values that may come between, because the claim lists them too. `leads` says that the claim has
    the subject first, and `is_title` that the whole page is about it.
    """
    follows = mention.first >= name.first
    low, high = (name, mention) if follows else (mention, name)
    gap = max(0, high.first - low.after)
    if gap > _ITEM_REACH:
        return DISTANT
    between = [
        peer
        for peer in others_between(peers, mention, low.after, high.first)
        if not any(peer.value and same_value(value, peer.value) for value in listed_with)
    ]
    if follows and name.value is None:
        if not is_title and gap > 1 and is_in_a_later_item(name, mention):
            return DISPLACED
        if between and follows_a_like_item(name, between[0], mention):
            return DISPLACED
    if blocker := next((peer for peer in between if are_parallel(peer, mention)), None):
        return DISPLACED if name.value or names_an_item_between(blocker, mention) else SAME_PAGE
    if follows or not name.passage.lines_between(low.end, high.start):
        return 0.55 + 0.45 / (1 + gap / 40)
    if _heads_what_follows(name, mention, peers, gap=gap, leads=leads):
        is_its_head = mention.value and gap <= _HEAD_REACH and not between and opens_its_item(mention, peers)
        return 0.9 if is_its_head else DISTANT
    return 0.45 + 0.45 / (1 + gap / 20)


def _heads_what_follows(name: Mention, above: Mention, peers: list[Mention], *, gap: int, leads: bool) -> bool:
    """Whether `name` opens an item or a row, so that what stands above it is the previous one's."""
    at = count_before(peers, name.after)
    peer = peers[at] if at < len(peers) and peers[at].first == name.after else None
    if name.value:
        is_heading = name.value.kind in _HEADING_KINDS and gap == 0 and peer is not None
    else:
        start = name.passage.line_at(name.start, 60)[0]
        is_heading = leads and _HEADS_LINE.fullmatch(name.passage.plain, start, name.start) is not None
    is_row = peer is not None and not name.passage.lines_between(name.end, peer.start)
    return is_heading and (is_row or not _may_lead(above))


def _may_lead(mention: Mention) -> bool:
    """Whether lists often put such a thing above an item's name, as they do with a bare date, a rank or an id."""
    if mention.value is None:
        return not mention.passage.plain[mention.start].isdigit()  # a street or a telephone number follows its item
    if mention.value.kind in ("time", "ordinal") or 0 < mention.value.step < 1e-3:
        return True
    is_labelled = mention.passage.folded.endswith(("ed ", "ed\n", "ed on ", ": ", ":\n"), 0, mention.start)
    return mention.value.kind in ("date", "age") and not is_labelled

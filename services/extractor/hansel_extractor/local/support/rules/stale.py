"""Catches a value from an earlier state of a page, such as the count of results before a filter was set."""

from urllib.parse import parse_qsl

from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.search.mention import Mention
from hansel_extractor.local.support.search.witness import Address
from hansel_extractor.local.support.tying.ties import Tie

_BESIDE = 2


def later_value(own: list[Tie], case: Case) -> Mention | None:
    """What the run's last text has between the same words, if the value was only there before a further setting."""
    last, mention = case.witness.last_text, own[0].mention
    if last is None or mention.value is None:
        return None
    final = case.witness.last_address(last)
    addresses = {address for tie in own for address in case.witness.addresses[tie.mention.passage]}
    if not all(_is_narrowed_to(address, final) for address in addresses):
        return None
    frame = _frame(mention)
    earlier, later = (
        [peer for peer in case.peers(mention.value, p) if _frame(peer) == frame] for p in (mention.passage, last)
    )
    is_one_field = len(earlier) == len(later) == 1 and len(frame) > _BESIDE and all(map(str.isalpha, frame))
    return later[0] if is_one_field and not case.states(later[0]) else None


def _is_narrowed_to(earlier: Address, later: Address) -> bool:
    """Whether the later address is the earlier with more parameters. One with another value is another item's."""
    (path, _, query), (later_path, _, later_query) = (str(address).partition("?") for address in (earlier, later))
    return path == later_path and set(parse_qsl(query)) < set(parse_qsl(later_query))


def _frame(mention: Mention) -> list[str]:
    stems = mention.passage.stems
    return [*stems[max(0, mention.first - 1) : mention.first], *stems[mention.after : mention.after + _BESIDE]]

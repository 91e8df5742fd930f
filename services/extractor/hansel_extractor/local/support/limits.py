"""Rules on an answer that is only names. It claims, without saying so, that they meet the task's limits."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.mention import Mention
from hansel_extractor.local.support.ruling import Ruling
from hansel_extractor.local.support.ties import Tie
from hansel_extractor.local.values import Value

_LIMITED_KINDS = ("money", "duration", "length", "rating", "area", "mass")
_ITEM_REACH = 40


def rule_on_limits(claim: Claim, case: Case) -> Iterator[Ruling]:
    """Whether a page shows the named item within each limit that the claim repeats, or that a bare answer implies."""
    if not any(other.words or len(other.names) < len(other.facts) for other in case.claims):
        limits, names = case.task_facts, claim.new_facts
    else:
        limits = [fact for fact in claim.facts if fact.given and fact.bound]
        names = [name for name in (*claim.names, *claim.topic) if not (name.value or name.given or name.casual)][:1]
    stated = [fact.value for other in case.claims for fact in other.new_facts if fact.value]
    for limit in limits:
        bound = limit.bound or ("over" if limit.value and limit.value.kind == "rating" else None)
        if limit.value and limit.value.kind in _LIMITED_KINDS and bound in ("over", "under"):
            if not any(value.kind in (limit.value.kind, "number") for value in stated):
                yield from (
                    _rule(name, replace(limit, bound=bound), limit.value, case) for name in names if case.mentions(name)
                )


def _rule(name: Fact, limit: Fact, bound: Value, case: Case) -> Ruling:
    fact = Fact("value", f"{name.text}: {limit.bound} {limit.text}", name.start, name.end)
    shown = [
        (value.amount, Tie(peer, subject=1, context=[mention]))
        for mention in case.mentions(name)
        if (peer := _first_after(mention, bound, case)) and (value := peer.value) and not _is_a_limit(peer)
    ]
    within = [
        tie for amount, tie in shown if (amount <= bound.amount if limit.bound == "under" else amount >= bound.amount)
    ]
    if within:
        return Ruling(fact, "derived", within, f"{name.text}: {within[0].mention.text} is {limit.bound} {limit.text}.")
    if shown:
        tie = shown[0][1]
        note = f"The page gives {tie.mention.text} for {name.text}, and the task asks for {limit.bound} {limit.text}."
        return Ruling(fact, "contradicted", [tie], note)
    return Ruling(fact, "unsupported", note=f"No page shows that {name.text} is {limit.bound} {limit.text}.")


def _is_a_limit(peer: Mention) -> bool:
    """Whether the page, too, only speaks of a limit, as in a heading "Films under 2 hours"."""
    return peer.passage.folded.endswith(("under ", "over ", "than ", "within "), 0, peer.start)


def _first_after(name: Mention, bound: Value, case: Case) -> Mention | None:
    peers = case.peers(bound, name.passage)
    at = bisect_left(peers, name.after, key=attrgetter("first"))
    is_near = at < len(peers) and peers[at].first - name.after <= _ITEM_REACH
    return peers[at] if is_near else None

"""Rules on a claimed value: is it on a page, and does the page say it of the same thing?"""

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.claims.claim import Bound
from hansel_extractor.local.claims.figures import bound_of
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.rules.chance import credible_ties, exact_ties, is_credible
from hansel_extractor.local.support.rules.fields import value_of_its_field
from hansel_extractor.local.support.rules.modes import other_mode
from hansel_extractor.local.support.rules.ruling import Ruling
from hansel_extractor.local.support.rules.stale import later_value
from hansel_extractor.local.support.tables.headings import place_in_tables
from hansel_extractor.local.support.tying.holds import NEAR
from hansel_extractor.local.support.tying.qualifiers import misfit
from hansel_extractor.local.support.tying.rivals import Contest
from hansel_extractor.local.support.tying.ties import Tie, Ties
from hansel_extractor.local.support.weighing.scales import Scales
from hansel_extractor.local.values import Value

_ELSEWHERE = " It shows that for something else."
_WITHIN_BOUND = {"about": (0.95, 1.05), "over": (1, 2), "under": (0.5, 1)}


def rule_on_value(fact: Fact, claim: Claim, case: Case, scales: Scales) -> Ruling:
    """Whether the pages show `fact`, a value that rounds or converts to it, or another in its place."""
    assert fact.value is not None
    ties = Ties(fact, claim, case)
    weighing = scales.weigh(ties)
    own = credible_ties(fact.value, ties, weighing, case)
    if fact.given:
        return Ruling(fact, "supported" if own else "unsupported", own)
    contest = Contest(ties, case)
    may_be_bounded = contest.rivals if fact.bound and not exact_ties(own) else []
    if within := next((tie for tie in may_be_bounded if _meets_bound(fact, tie)), None):
        return Ruling(fact, "derived", [within], f"{within.mention.text} is {fact.bound} {fact.text}.")
    if not own:
        # A figure too common to count by nearness may still stand in the right cell.
        cells = [ties.of(each) for each in ties.likeliest(case.mentions(fact)) if each.likeness == "same"]
        by_table = _by_table(cells, ties, case)
        note = f"The pages have {fact.text}, but nothing there ties it to the claim." if cells else ""
        return by_table or _contradiction(fact, contest.plain_answer()) or Ruling(fact, "unsupported", note=note)
    may_misfit = weighing.is_open or fact.value.kind != "time"  # a trip's two times often share one label
    misfits = [misfit(fact, claim, case.task.folded, tie.mention) if may_misfit else None for tie in own]
    fitting = _fitting(own, misfits)
    if not fitting:
        note = f"The page shows {fact.text} only as {next(filter(None, misfits))}."
        return Ruling(fact, "contradicted", own[:1], note)
    if tie := other_mode(fact, claim, fitting):
        return Ruling(fact, "contradicted", [tie], f"The page gives {fact.text} for another way of travelling.")
    if by_table := _by_table(fitting, ties, case):
        return by_table
    if other := value_of_its_field(fitting, ties, case):
        return _contradicted(fact, ties.of(other), _ELSEWHERE)
    if later := later_value(fitting, case):
        return _contradicted(fact, ties.of(later), " It showed that only in an earlier state.")
    if weighing.is_against:
        stray = Ruling(fact, "unsupported", note=f"The pages have {fact.text}, but for something else.")
        return _contradiction(fact, ties.of(weighing.rival) if weighing.rival else None, _ELSEWHERE) or stray
    standing, winner = contest.hold(fitting) if weighing.is_open else contest.concede(fitting)
    ruling = _contradiction(fact, winner, "" if standing else _ELSEWHERE) or _unopposed(fact, standing, claim, case)
    ruling.may_be_chance = not any(is_credible(fact.value, tie, ties) for tie in fitting)
    ruling.holds_by = {
        subject.fact: max(tie.holds[n] for tie in fitting)
        for n, subject in enumerate(ties.subjects)
        if ruling.holds and subject.precedes and (subject.weight >= 0.5 or claim.names == [subject.fact])
    }
    return ruling


def _by_table(own: list[Tie], ties: Ties, case: Case) -> Ruling | None:
    placing = place_in_tables(own, ties)
    if placing.instead:
        return _contradicted(ties.fact, Tie(placing.instead, subject=1), " It shows that in another row or column.")
    return _unopposed(ties.fact, placing.fitting, ties.claim, case) if placing.fitting else None


def _contradiction(fact: Fact, rival: Tie | None, aside: str = "") -> Ruling | None:
    return _contradicted(fact, rival, aside) if rival else None


def _contradicted(fact: Fact, rival: Tie, aside: str) -> Ruling:
    return Ruling(fact, "contradicted", [rival], f"The page gives {rival.mention.text}, not {fact.text}.{aside}")


def _unopposed(fact: Fact, standing: list[Tie], claim: Claim, case: Case) -> Ruling:
    if title := _title_searched_in_vain(standing, claim, case):
        return Ruling(fact, "unsupported", note=f"{fact.text} is on a page that does not list “{title.text}”.")
    if exact := exact_ties(standing):
        return Ruling(fact, "supported", exact)
    shown = standing[0].mention
    verb = "rounds" if shown.likeness == "rounded" else "converts"
    return Ruling(fact, "derived", standing, f"{shown.text} {verb} to {fact.text}.")


def _fitting(own: list[Tie], misfits: list[str | None]) -> list[Tie]:
    """The ties with no contrary qualifier, on themselves or on a repeat of the value close by."""
    unfit = [tie.mention for tie, reason in zip(own, misfits, strict=True) if reason]
    return [
        tie
        for tie in own
        if not any(m.passage is tie.mention.passage and abs(m.first - tie.mention.first) <= 8 for m in unfit)
    ]


def _meets_bound(fact: Fact, tie: Tie) -> bool:
    """Whether a well-tied value is one that "about 60", "over 60" or "under 60" could stand for."""
    claimed, shown = fact.value, tie.mention.value
    if not (fact.bound and claimed and shown) or claimed.amount <= 0 or claimed.kind == "date":
        return False
    if not _is_an_estimate(claimed, shown, fact.bound):
        return False
    if fact.bound != "about" and bound_of(shown, tie.mention.passage.folded) == fact.bound:
        return False  # the page states a bound of its own, and it is another
    low, high = _WITHIN_BOUND[fact.bound]
    return (tie.label >= 0.4 or tie.subject >= NEAR) and low <= shown.amount / claimed.amount <= high


def _is_an_estimate(claimed: Value, shown: Value, bound: Bound) -> bool:
    """Whether the claimed figure is rounder than the page's. "About 574" is no way to say 572."""
    if claimed.digits >= 3 and abs(shown.amount - claimed.amount) > 2.5 * claimed.grain:
        return False
    ends_in_five = round(claimed.amount / (claimed.grain or 1)) % 5 == 0
    return (
        bound != "about"
        or claimed.digits == 1
        or ends_in_five
        or claimed.grain > shown.grain
        or claimed.unit != shown.unit
    )


def _title_searched_in_vain(standing: list[Tie], claim: Claim, case: Case) -> Fact | None:
    """The quoted subject, if the value stands only in the results of a search for it that do not list it."""
    shown = [tie.mention.passage for tie in standing if tie.mention.passage.source == "text"]
    addresses = case.witness.addresses
    for title in (fact for fact in claim.facts if fact.kind == "quote" and fact.given and not fact.text.islower()):
        listing = {a for passage in case.whereabouts(title)[0] if passage.source == "text" for a in addresses[passage]}
        if shown and all(listing.isdisjoint(addresses[p]) and case.witness.searched_for(title.text, p) for p in shown):
            return title
    return None

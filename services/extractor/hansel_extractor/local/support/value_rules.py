"""Rules on a claimed value: is it on a page, and does the page say it of the same thing?"""

from hansel_extractor.local.claims import Claim, Fact
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.rivals import beats, is_plain_answer, overrules_extract, pooled
from hansel_extractor.local.support.ruling import Ruling
from hansel_extractor.local.support.ties import DISTANT, NEAR, SAME_PAGE, Tie, Ties
from hansel_extractor.local.values import Value, likeness

_MOST_COMPARED = 30
"""How many of the best mentions, and of the best rivals, are compared with each other."""


def rule_on_value(fact: Fact, claim: Claim, case: Case) -> Ruling:
    """Whether the pages show `fact`, a value that rounds or converts to it, or another in its place."""
    assert fact.value is not None
    ties = Ties(fact, claim, case)
    own = _strongest(pooled([ties.of(mention) for mention in case.mentions(fact)]))
    own = [tie for tie in own if _is_credible(fact.value, tie, ties)]
    if _exact(own) and fact.value.kind == "number":
        own = [tie for tie in own if tie.mention.likeness != "rounded" or tie.subject >= SAME_PAGE]
    if fact.given or fact.casual:
        return Ruling(fact, "supported" if own else "unsupported", own)
    rivals = _strongest([ties.of(m) for passage in case.witness.passages for m in ties.contenders(passage)])
    if fact.bound and (within := [tie for tie in rivals if _meets_bound(fact, tie)]) and not _exact(own):
        return Ruling(fact, "derived", within[:1], f"{within[0].mention.text} is {fact.bound} {fact.text}.")
    rivals = [tie for tie in rivals if tie.mention.value and not likeness(fact.value, tie.mention.value)]
    own = _with_its_year(fact.value, own, case)

    def winner_over(tie: Tie) -> Tie | None:
        return next((rival for rival in rivals if beats(rival, tie, ties, case.witness)), None)

    standing = [tie for tie in own if winner_over(tie) is None]
    winner = winner_over(own[0]) if own and not standing else None
    if standing and all(tie.mention.passage.source == "extracted" for tie in standing):
        winner = next((r for r in rivals if all(overrules_extract(r, t, ties, case.witness) for t in standing)), None)
    if not own:
        winner = next((rival for rival in rivals if is_plain_answer(rival, ties)), None)
    if winner:
        aside = " The page shows that for something else." if own and not standing else ""
        return Ruling(fact, "contradicted", [winner], f"The page gives {winner.mention.text}, not {fact.text}.{aside}")
    return _unopposed(fact, standing, claim, case)


def _unopposed(fact: Fact, standing: list[Tie], claim: Claim, case: Case) -> Ruling:
    if not standing:
        return Ruling(fact, "unsupported")
    if title := _title_searched_in_vain(standing, claim, case):
        return Ruling(fact, "unsupported", note=f"{fact.text} is on a page that does not list “{title.text}”.")
    if exact := _exact(standing):
        return Ruling(fact, "supported", exact)
    shown = standing[0].mention
    verb = "rounds" if shown.likeness == "rounded" else "converts"
    return Ruling(fact, "derived", standing, f"{shown.text} {verb} to {fact.text}.")


def _strongest(ties: list[Tie]) -> list[Tie]:
    return sorted(ties, key=lambda tie: -tie.strength)[:_MOST_COMPARED]


def _exact(ties: list[Tie]) -> list[Tie]:
    return [tie for tie in ties if tie.mention.likeness in ("same", "partial")]


def _is_credible(value: Value, tie: Tie, ties: Ties) -> bool:
    """Whether a match is too good for chance. The commoner a figure, the more the words around it must agree."""
    how = tie.mention.likeness
    if value.kind == "date" or (how == "same" and value.kind not in ("number", "ordinal")):
        return True
    digits = len(f"{abs(value.figure or value.amount):.10g}".replace(".", "").strip("0")) + (value.step < 1)
    if how in ("rounded", "converted"):
        return tie.label >= 0.4 or tie.subject >= NEAR or digits >= 3
    if tie.label >= 0.2 or digits >= 4 or tie.subject >= NEAR or max(tie.holds, default=0) >= 0.9:
        return True
    if digits == 3:
        return tie.subject >= DISTANT or not ties.subjects
    is_year = 1500 <= value.amount <= 2100
    return is_year or (digits == 2 and tie.subject >= SAME_PAGE and not ties.labels)


def _meets_bound(fact: Fact, tie: Tie) -> bool:
    """Whether a well-tied value is what "about 60", "over 60" or "under 60" could stand for."""
    if not (fact.value and tie.mention.value and fact.value.amount > 0) or (tie.label < 0.4 and tie.subject < NEAR):
        return False
    low, high = {"about": (0.95, 1.05), "over": (1, 2), "under": (0.5, 1), None: (1, 1)}[fact.bound]
    return fact.value.kind != "date" and low <= tie.mention.value.amount / fact.value.amount <= high


def _with_its_year(value: Value, own: list[Tie], case: Case) -> list[Tie]:
    """A day without a year does not support a date, if the pages give that day only in another year."""
    if value.kind != "date" or any(tie.mention.likeness == "same" for tie in own):
        return own
    dates = (m.value for m in case.witness.values_near(value) if m.value and m.value.kind == "date")
    return [] if any(date.date_parts[0] and date.date_parts[1:] == value.date_parts[1:] for date in dates) else own


def _title_searched_in_vain(standing: list[Tie], claim: Claim, case: Case) -> Fact | None:
    """The quoted subject, if the value stands only on pages whose text has that title as a search and not as a hit."""
    shown = [tie.mention.passage for tie in standing if tie.mention.passage.source == "text"]
    for title in (fact for fact in claim.facts if fact.kind == "quote" and fact.given and not fact.text.islower()):
        listed = [passage for passage in case.whereabouts(title)[0] if passage.source == "text"]
        pages = {address for passage in listed for address in case.witness.addresses[passage]}
        searched = {
            a
            for p in case.witness.passages
            if p.source == "url" and p.find(title.text)
            for a in case.witness.addresses[p]
        }
        if shown and all(case.witness.addresses[passage] <= searched - pages for passage in shown):
            return title
    return None

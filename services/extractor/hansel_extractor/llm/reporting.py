"""Turns a model's reply into a report. The verdict and the risk are worked out here, never taken from the model."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from hansel.contracts.report import Claim, Evidence, Finding, Report, ReportPage, Snippet, Verdict
from hansel.contracts.trajectory import Trajectory, group_pages
from hansel_extractor.llm.claims import ClaimChecker
from hansel_extractor.llm.clipping import shorten
from hansel_extractor.llm.quotes import locate
from hansel_extractor.llm.reply import Reply
from hansel_extractor.local.support.verdict import verdict_of
from hansel_extractor.verifier import LEAST_RISK, counted

_RISK_OF_AN_UNMET_CONDITION = 0.35
_RISK_OF_SECOND_HAND = 0.1
_WEIGHT_OF_LOCAL_RISK = 0.25

_Quoted = Mapping[str, Sequence[Snippet]]


def report_from(reply: Reply, trajectory: Trajectory, local: Report) -> Report:
    """The report that `reply` amounts to, checked against `local`, the local engine's report on the same run."""
    evidence, quoted = _evidence(reply, trajectory)
    checker = ClaimChecker(trajectory, local.claims)
    claims = [checker.check(proposed, _cited(proposed.quote_ids, quoted)) for proposed in reply.claims]
    overruled = sum(claim.status != proposed.status for claim, proposed in zip(claims, reply.claims, strict=True))
    left_out = checker.left_out(claims)
    claims = sorted([*claims, *left_out], key=lambda claim: (claim.start is None, claim.start))

    notes = []
    if overruled:
        notes.append(f"Downgraded {counted(overruled, 'claim')} that the model's quotes do not bear out.")
    if left_out:
        notes.append(f"Added {counted(len(left_out), 'claim')} that the model passed over.")
    verdict = verdict_of(claims)
    if verdict == "no_answer" and local.verdict != "no_answer":
        verdict = "unverifiable"
        notes.append("The model named no key claim in the answer.")

    findings = [*_unmet_conditions(reply, quoted), *_second_hand(claims, evidence)]
    reasons = {dropped.page: dropped.reason for dropped in reply.dropped}
    return Report(
        verdict=verdict,
        risk=_risk(verdict, findings, local.risk),
        engine=local.engine,
        pages=[
            ReportPage(index=page.index, url=page.url, steps=page.steps, dropped=reasons.get(page.index, page.dropped))
            for page in local.pages
        ],
        evidence=evidence,
        claims=claims,
        findings=findings,
        notes=notes,
    )


def _evidence(reply: Reply, trajectory: Trajectory) -> tuple[list[Evidence], _Quoted]:
    """The evidence, and the real snippets of each quote. What is invented stays in, for the verifier to drop."""
    pages = dict(enumerate(group_pages(trajectory.steps)))
    ids = (f"s{number}" for number in itertools.count(1))
    evidence: list[Evidence] = []
    quoted: dict[str, list[Snippet]] = {}
    by_place: dict[tuple[int, str, int, int], Snippet] = {}
    for offered in sorted(reply.evidence, key=lambda offered: offered.page):
        snippets = []
        for quote in offered.quotes:
            found = locate(quote, pages[offered.page], trajectory.steps) if offered.page in pages else []
            if not found:
                snippets.append(Snippet(id=next(ids), kind="fact", step=-1, source="text", start=0, end=0, text=""))
            for snippet in found:
                place = (snippet.step, snippet.source, snippet.start, snippet.end)
                if place not in by_place:
                    by_place[place] = snippet.model_copy(update={"id": next(ids)})
                    snippets.append(by_place[place])
                quoted.setdefault(quote.id, []).append(by_place[place])
        title, description = shorten(offered.title, 100), shorten(offered.description, 400)
        evidence.append(Evidence(page=offered.page, title=title, description=description, snippets=snippets))
    return evidence, quoted


def _cited(quote_ids: Sequence[str], quoted: _Quoted) -> list[Snippet]:
    return list({snippet.id: snippet for name in quote_ids for snippet in quoted.get(name, ())}.values())


def _unmet_conditions(reply: Reply, quoted: _Quoted) -> Iterator[Finding]:
    for condition in reply.unmet_conditions:
        cited = [snippet.id for snippet in _cited(condition.quote_ids, quoted)]
        # A missing filter has nothing to quote, but a doubt whose every quote is invented is invented too.
        if cited or not condition.quote_ids:
            message = shorten(condition.message, 400)
            yield Finding(kind=condition.kind, page=condition.page, message=message, snippets=cited)


def _second_hand(claims: Sequence[Claim], evidence: Sequence[Evidence]) -> Iterator[Finding]:
    passed = {name for claim in claims if claim.status in ("supported", "derived") for name in claim.snippets}
    for item in evidence:
        if extracts := [s.id for s in item.snippets if s.source == "extracted" and s.id in passed]:
            message = "The answer rests on a model's summary of this page, not on the page's own text."
            yield Finding(kind="second_hand", page=item.page, message=message, snippets=extracts)


def _risk(verdict: Verdict, findings: Sequence[Finding], local_risk: float) -> float:
    """Each doubt takes its share of the trust that is left. The local engine's risk orders runs that are alike."""
    trust = (1 - LEAST_RISK[verdict]) * (1 - _WEIGHT_OF_LOCAL_RISK * local_risk)
    for kind in sorted({finding.kind for finding in findings}):
        trust *= 1 - (_RISK_OF_SECOND_HAND if kind == "second_hand" else _RISK_OF_AN_UNMET_CONDITION)
    return round(1 - trust, 3)

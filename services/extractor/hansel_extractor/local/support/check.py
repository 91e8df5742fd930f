"""Checks an answer against the pages of its run."""

from hansel.contracts.trajectory import Trajectory
from hansel_extractor.local.claims import Claim, Fact, read_claims
from hansel_extractor.local.claims.layout import statements
from hansel_extractor.local.claims.task import Task
from hansel_extractor.local.support.facts import Finding, Judge
from hansel_extractor.local.support.result import CheckedClaim, CheckedFact, Place
from hansel_extractor.local.support.witness import Witness
from hansel_extractor.local.text.index import TextIndex


def check_answer(trajectory: Trajectory, index: TextIndex) -> list[CheckedClaim]:
    """The claims of the run's answer, in order."""
    task = Task(trajectory.task or "")
    claims = read_claims(statements(trajectory.answer or ""), task)
    witness = Witness(trajectory, index)
    judge = Judge(claims, task, witness)
    checked = []
    topic: list[Fact] = []
    for claim in claims:
        names = [f for f in claim.facts if f.kind in ("name", "quote", "code") and not f.casual]
        findings = [(f, judge.judge(f, claim, topic)) for f in claim.facts]
        kept = [x for f, x in findings if x.status == "supported" or not (f.given or f.casual)]
        topic = names or topic
        bad = [x for x in kept if x.status in ("unsupported", "contradicted")]
        status = bad[0].status if bad else "supported"
        if status == "unsupported" and witness.blind_spot:
            status = "unverifiable"
        if kept:
            checked.append(
                CheckedClaim(
                    claim.statement.text,
                    status,
                    " ".join(x.note or f"{x.text} is on no page." for x in bad),
                    claim.key,
                    claim.statement.start,
                    claim.statement.end,
                    tuple(map(_fact, kept)),
                )
            )
    return checked


def _fact(finding: Finding) -> CheckedFact:
    places = {}
    for tie in finding.ties:
        passage = tie.mention.passage
        spans = passage.spans(tie.mention.start, tie.mention.end)
        context = [s for m in tie.context for s in passage.spans(m.start, m.end)]
        for step in passage.steps:
            places.setdefault(
                (step, passage.source), Place(step, passage.source, *spans[0], tie.strength, (*spans[1:], *context))
            )
    return CheckedFact(finding.text, finding.status, tuple(places.values()), finding.given)

"""The local engine: a trajectory in, a report out."""

from itertools import chain

from hansel.contracts.report import Claim, EngineInfo, Evidence, Finding, Report
from hansel.contracts.trajectory import Trajectory
from hansel_extractor.local.conditions import Case, Doubt, check_conditions
from hansel_extractor.local.conditions.denials import QuotedClaim, with_denials
from hansel_extractor.local.conditions.hearsay import second_hand
from hansel_extractor.local.pages.choice import Selection, select_pages
from hansel_extractor.local.pages.dropping import report_pages
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.needs import needs_of
from hansel_extractor.local.pages.telling import telling_settings
from hansel_extractor.local.quoting.captions import description_of, title_of
from hansel_extractor.local.quoting.highlights import Highlights
from hansel_extractor.local.quoting.snippets import Snippets
from hansel_extractor.local.risk import risk_of
from hansel_extractor.local.support import CheckedClaim, check_answer, verdict_of
from hansel_extractor.local.text.index import TextIndex

VERSION = "1"
"""Raise it with any change that could give the same run another report."""


class LocalEngine:
    """Finds evidence and checks claims with no model, key or network."""

    def examine(self, trajectory: Trajectory) -> Report:
        """The report on one run. The same run always gives the same report."""
        index = TextIndex(trajectory)
        checked = check_answer(trajectory, index)

        journey = Journey(trajectory, index)
        needs = needs_of(checked, journey)
        selection = select_pages(checked, needs, journey) if verdict_of(checked) != "no_answer" else Selection(set())
        case = Case(journey, needs, selection)
        outcomes = check_conditions(case) if selection.showing else []
        highlights = Highlights(checked, needs, selection, journey)
        doubts = [*(each for each in outcomes if isinstance(each, Doubt)), *second_hand(highlights.facts)]

        visits = [journey.visits[page] for page in selection.pages]
        settings = {visit: telling_settings(visit, journey) for visit in visits}
        snippets = Snippets(
            journey,
            facts=chain(selection.quotes, *highlights.by_claim, *(each.facts for each in outcomes)),
            state=chain(*(each.quotes for each in chain(*settings.values())), *(each.state for each in doubts)),
        )

        pages = report_pages(journey, set(selection.pages))
        quoted = with_denials(map(QuotedClaim, checked, highlights.by_claim), doubts, case)
        claims = [_claim(claim, snippets.ids_of(quotes)) for claim, quotes in quoted]
        verdict = verdict_of(claims)
        detours = sum(page.dropped in ("abandoned", "blocked") for page in pages) / (len(pages) or 1)
        return Report(
            external_id=trajectory.id,
            task=trajectory.task,
            answer=trajectory.answer,
            verdict=verdict,
            risk=risk_of(verdict, claims, (doubt.kind for doubt in doubts), detours),
            engine=EngineInfo(name="local", version=VERSION),
            pages=pages,
            evidence=[
                Evidence(
                    page=visit.number,
                    title=title_of(visit, journey),
                    description=description_of(visit, settings[visit], highlights.facts, selection),
                    snippets=snippets.on_page(visit.number),
                )
                for visit in visits
            ],
            claims=claims,
            findings=[_finding(doubt, snippets) for doubt in doubts],
            masking=trajectory.masking,
        )


def _claim(claim: CheckedClaim, snippets: list[str]) -> Claim:
    return Claim(
        text=claim.text,
        status=claim.status,
        snippets=snippets,
        explanation=claim.explanation,
        key=claim.key,
        start=claim.start,
        end=claim.end,
    )


def _finding(doubt: Doubt, snippets: Snippets) -> Finding:
    quoted = snippets.ids_of((*doubt.state, *doubt.facts))
    return Finding(kind=doubt.kind, page=doubt.page, message=doubt.message, snippets=quoted)

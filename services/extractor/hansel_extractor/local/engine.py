"""The local engine: a trajectory in, a report out."""

from collections.abc import Sequence

from hansel.contracts.report import Claim, EngineInfo, Evidence, Finding, Report
from hansel.contracts.trajectory import Trajectory
from hansel_extractor.local.conditions import Case, Doubt, check_conditions, ranking_in
from hansel_extractor.local.pages.captions import description_of, title_of
from hansel_extractor.local.pages.choice import Selection, select_pages
from hansel_extractor.local.pages.cover import needs_of
from hansel_extractor.local.pages.dropping import report_pages
from hansel_extractor.local.pages.highlights import Highlights
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.snippets import Snippets
from hansel_extractor.local.risk import risk_of
from hansel_extractor.local.state.shown import telling_settings
from hansel_extractor.local.support import CheckedClaim, check_answer, verdict_of
from hansel_extractor.local.text.index import TextIndex
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.wording import listed, quoted

VERSION = "1"
"""Raise it with any change that could give the same run another report."""

_LONGEST_TASK = 4000
_LONGEST_ANSWER = 20_000


class LocalEngine:
    """Finds evidence and checks claims with no model, key or network."""

    def examine(self, trajectory: Trajectory) -> Report:
        """The report on one run. The same run always gives the same report."""
        index = TextIndex(trajectory)
        checked = check_answer(trajectory, index)
        verdict = verdict_of(checked)

        journey = Journey(trajectory, index)
        task = Passage(journey.task[:_LONGEST_TASK], "text")
        needs = needs_of(checked, journey)
        selection = Selection(set())
        if verdict != "no_answer":
            selection = select_pages(needs, journey, ranks=ranking_in(task) is not None)
        doubts = []
        if selection.showing:
            answer = Passage(journey.answer[:_LONGEST_ANSWER], "text")
            doubts = check_conditions(Case(journey, task, answer, needs, selection))

        highlights = Highlights(needs, selection, journey)
        doubts += _second_hand(checked, highlights)
        visits = [journey.visits[page] for page in selection.pages]
        settings = {visit: telling_settings(visit, journey) for visit in visits}
        state = [quote for visit in visits for setting in settings[visit] for quote in setting.quotes]
        snippets = Snippets(journey, highlights.quotes, [*state, *(q for doubt in doubts for q in doubt.quotes)])

        pages = report_pages(journey, set(selection.pages))
        claims = [_claim(claim, snippets.ids_of(highlights.of_claim(number))) for number, claim in enumerate(checked)]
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
                    description=description_of(visit, settings[visit], highlights.needs_on(visit.number), selection),
                    snippets=snippets.on_page(visit.number),
                )
                for visit in visits
            ],
            claims=claims,
            findings=[
                Finding(kind=doubt.kind, page=doubt.page, message=doubt.message, snippets=snippets.ids_of(doubt.quotes))
                for doubt in doubts
            ],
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


def _second_hand(claims: Sequence[CheckedClaim], highlights: Highlights) -> list[Doubt]:
    """One doubt for each page on which a fact is only in what a model wrote about it."""
    doubts = []
    for page, needs in highlights.second_hand().items():
        facts = listed([quoted(text) for text in list(dict.fromkeys(need.fact.text for need, _ in needs))[:3]])
        message = f"Only a model's extract of the page shows {facts}; the page's own logged text does not."
        doubts.append(Doubt("second_hand", page, message, tuple(quote for _, quotes in needs for quote in quotes)))
    return doubts

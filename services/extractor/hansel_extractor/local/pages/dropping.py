"""Says why each page that is not evidence was left out."""

from collections.abc import Collection

from hansel.contracts.report import DropReason, ReportPage
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.visits.visit import Visit


def report_pages(journey: Journey, evidence: Collection[int]) -> list[ReportPage]:
    """Every page of the run, with a reason on those that are not evidence."""
    documents = [visit.address.document for visit in journey.visits]
    kept = {documents[number] for number in evidence}
    on_the_way = _on_the_way(journey, documents, evidence)
    seen: set[tuple[str, ...]] = set()
    pages = []
    for visit, document in zip(journey.visits, documents, strict=True):
        reason: DropReason | None
        if visit.number in evidence:
            reason = None
        elif obstacle := journey.obstacle(visit):
            reason = obstacle
        elif visit.address.host and (document in kept or document in seen):
            reason = "repeat"
        elif visit.number in on_the_way or not visit.address.host:
            reason = "navigation"
        else:
            reason = "abandoned"
        seen.add(document)
        pages.append(ReportPage(index=visit.number, url=visit.url or None, steps=list(visit.steps), dropped=reason))
    return pages


def _on_the_way(journey: Journey, documents: list[tuple[str, ...]], evidence: Collection[int]) -> set[int]:
    """The pages from which an unbroken trail leads to evidence. Going back, or starting afresh, breaks a trail."""
    if not evidence:
        return {visit.number for visit in journey.visits if visit.address.is_front_page}
    found: set[int] = set()
    trail: dict[tuple[str, ...], int] = {}
    for visit, document in zip(journey.visits, documents, strict=True):
        if document in trail:
            while next(reversed(trail)) != document:
                trail.popitem()
        elif _starts_afresh(visit, journey):
            trail.clear()
        trail.setdefault(document, visit.number)
        if visit.address.is_front_page:
            found.add(visit.number)
        if visit.number in evidence:
            found.update(trail.values())
            trail.clear()
    return found


def _starts_afresh(visit: Visit, journey: Journey) -> bool:
    """Whether the agent got here by a new search, or by entering another site's address."""
    if not visit.number:
        return False
    previous = journey.visits[visit.number - 1]
    elsewhere = previous.address.host != visit.address.host
    if query := journey.query(visit):
        return elsewhere or journey.query(previous) not in (None, query)
    return elsewhere and any(action.type == "navigate" for action in previous.steps[previous.last_step].actions)

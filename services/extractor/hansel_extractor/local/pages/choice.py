"""Chooses the evidence pages: those that show the facts, and those that decided which facts to look for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from hansel_extractor.local.pages.chains import Link, link_to, mention_of, name_of
from hansel_extractor.local.pages.cover import Need, smallest_cover
from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.visit import Visit
from hansel_extractor.local.text.words import content_words

_MOST_LINKS = 20


@dataclass(slots=True)
class Selection:
    """The evidence pages, by the part that each plays. A page may play several."""

    showing: set[int]
    """The pages that show the answer's facts, or else the one that it was read from."""
    lists: dict[int, Link] = field(default_factory=dict)
    """The results from which the agent picked the item."""
    links: dict[int, Link] = field(default_factory=dict)
    """The pages that supplied a name that was looked up next."""

    @property
    def pages(self) -> list[int]:
        return sorted({*self.showing, *self.lists, *self.links})


def select_pages(needs: Sequence[Need], journey: Journey, *, ranks: bool) -> Selection:
    """`ranks` says that the task asks for the best of something, so that a plain list of results decides it."""
    selection = Selection(smallest_cover(needs) or _read_from(needs, journey))
    selection.showing |= _looked_up(needs, journey, selection.showing)
    waiting = sorted(selection.showing)
    while waiting and len(selection.links) < _MOST_LINKS:
        visit = journey.visits[waiting.pop()]
        if listed := _deciding_list(visit, journey, ranks):
            selection.lists[listed.visit.number] = listed
        chosen = selection.pages
        if link := link_to(visit, journey, chosen):
            selection.links.setdefault(link.visit.number, link)
            waiting += [] if link.visit.number in chosen else [link.visit.number]
    return selection


def _read_from(needs: Sequence[Need], journey: Journey) -> set[int]:
    """No page shows any news of the answer. If the agent ended on a page about the task, that is where to look."""
    readable = (visit for visit in reversed(journey.visits) if not journey.obstacle(visit))
    last = next(readable, None)
    if last is None or not last.address.host:
        return set()
    about = last.heading.union(content_words(journey.query(last) or ""))
    if last.address.is_front_page and not any(last.number in need.places for need in needs):
        return set()
    return {last.number} if about & journey.task_words or any(last.number in need.places for need in needs) else set()


def _looked_up(needs: Sequence[Need], journey: Journey, showing: set[int]) -> set[int]:
    """Where an answer lists several names and the agent searched for each, each search is why that name is in it."""
    names = {
        stems: need for need in needs if need.is_key and len(stems := frozenset(content_words(need.fact.text))) > 1
    }
    searches = {}
    for stems, need in names.items():
        asked = [page for page in need.places if stems <= set(content_words(journey.query(journey.visits[page]) or ""))]
        if asked:
            searches[stems] = max(asked, key=lambda page: (page in showing, page))
    pages = set(searches.values())
    return pages if len(pages) > 1 else set()


def _deciding_list(visit: Visit, journey: Journey, ranks: bool) -> Link | None:
    """The results just before an item's own page, if their order or filters are why it was this item."""
    name = name_of(visit)
    if journey.query(visit) or journey.task_words.issuperset(content_words(name)):
        return None
    earlier = (each for each in islice(journey.before(visit), 4) if each.address.path != visit.address.path)
    if (results := next(earlier, None)) is None:
        return None
    is_narrowed = any(each.in_force and each.kind in ("sort", "filter") for each in journey.settings(results))
    if is_narrowed or (ranks and journey.query(results)):
        return mention_of(" ".join(name.split()[:4]), results)
    return None

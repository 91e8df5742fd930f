"""Follows a chain of look-ups backwards: finds the page that told the agent what to look up next."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby, islice
from typing import NamedTuple
from urllib.parse import unquote

from hansel_extractor.local.pages.journey import Journey
from hansel_extractor.local.pages.quote import Quote
from hansel_extractor.local.pages.visit import Visit
from hansel_extractor.local.text.words import content_words, fold

_TOKEN = re.compile(r"[\w'’&.-]+|[,;:]")
_TITLE_BREAK = re.compile(r" [-|·–—:(] ?|, | \(")
_LOOK_BACK = 40
"""How many pages back a name may have come from."""


class Link(NamedTuple):
    """A page that supplied a name."""

    visit: Visit
    name: str
    quotes: tuple[Quote, ...]


def link_to(visit: Visit, journey: Journey, chosen: Collection[int]) -> Link | None:
    """Where the agent learned what led it to this page, unless the task told it."""
    previous = next(journey.before(visit), None)
    search = visit if journey.query(visit) else previous if previous and journey.query(previous) else None
    if search and (link := _behind_search(search, journey, chosen)):
        return link
    return None if journey.query(visit) else _behind_page(visit, journey)


def name_of(visit: Visit) -> str:
    """What a page is about: the head of its title, or else the end of its path."""
    if visit.title:
        return _TITLE_BREAK.split(visit.title[:300], maxsplit=1)[0].strip()
    return re.sub(
        r"\.\w{2,4}$|[-_+]|\(.*", " ", unquote(visit.address.path.rstrip("/").rpartition("/")[2][:300])
    ).strip()


def mention_of(name: str, visit: Visit) -> Link | None:
    """Where a page shows `name`."""
    for view in visit.views("text", "extracted"):
        for start, _ in view.passage.find(name):
            return Link(visit, name, view.quote_line(start))
    return None


def _behind_search(search: Visit, journey: Journey, chosen: Collection[int]) -> Link | None:
    for name in islice(_new_names(journey.query(search) or "", journey), 3):
        lead = " ".join(name.split()[:2])
        earlier = list(islice(journey.before(search), _LOOK_BACK))
        # Results only echo a name that was searched for, so the source comes before the first such search.
        asked = [n for n, visit in enumerate(earlier) if fold(lead) in fold(journey.query(visit) or "")]
        earlier = earlier[asked[-1] + 1 :] if asked else earlier
        earlier.sort(key=lambda visit: visit.number not in chosen)
        if link := next(filter(None, (mention_of(lead, visit) for visit in earlier)), None):
            return link._replace(name=name)
        if fold(lead) in fold(journey.answer) and (source := _first_to_think_of(lead, earlier)):
            return Link(source, name, ())
    return None


def _first_to_think_of(name: str, visits: list[Visit]) -> Visit | None:
    """A log may hold only part of a page. The page on which the agent first spoke of a name probably showed it."""
    for visit in sorted(visits, key=lambda visit: visit.number):
        if any(fold(name) in fold(step.reasoning or "") for step in visit.steps.values()):
            return visit if visit.address.host else None
    return None


def _new_names(query: str, journey: Journey) -> Iterator[str]:
    """The runs of capitalized words and numbers in a query that the task did not give."""

    def is_new(token: str) -> bool:
        return (token[0].isupper() or token[0].isdigit()) and not journey.task_words.issuperset(content_words(token))

    for new, tokens in groupby(_TOKEN.findall(query), key=is_new):
        name = " ".join(tokens)
        if new and (" " in name or (len(name) > 3 and name.isalpha())):
            yield name


def _behind_page(visit: Visit, journey: Journey) -> Link | None:
    """A page on the task's subject that names this one, which the task does not, and which is on something else."""
    name = name_of(visit)
    if journey.task_words.issuperset(content_words(name)):
        return None
    for earlier in islice(journey.before(visit), _LOOK_BACK):
        subject = journey.task_words.intersection(content_words(name_of(earlier))) - visit.heading
        is_on_subject = len(subject) >= min(2, len(content_words(name_of(earlier))) or 1)
        is_article = not journey.query(earlier) and not earlier.address.is_front_page
        if is_on_subject and is_article and (link := mention_of(name, earlier)):
            return link
    return None

"""Checks the task's limits: does the answer's item keep to each, and does anything show that it does?"""

import re
from collections.abc import Iterator, Sequence

from hansel.contracts.report import FindingKind
from hansel_extractor.local.conditions.case import Case, Doubt, Sighting
from hansel_extractor.local.conditions.limits import Limit, limits_in
from hansel_extractor.local.conditions.measures import is_counted, values_of
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import STOP_WORDS, content_words
from hansel_extractor.local.values import Value, comparable
from hansel_extractor.local.wording import quoted

_FINDING: dict[str, FindingKind] = {"age": "date", "date": "date", "time": "date"}
_FIGURE = re.compile(r"\d+(?:\.\d+)?")
_ENTRY = 300


def check_limits(case: Case) -> Iterator[Doubt]:
    for limit in limits_in(case.task):
        if limit.measure not in ("number", "ordinal") and (doubt := _check(limit, case)):
            yield doubt


def _check(limit: Limit, case: Case) -> Doubt | None:
    kind = _FINDING.get(limit.measure, "filter")
    asked = f"The task asks for {quoted(_wording(limit, case.task))}"
    if stated := _stated(limit, case):
        broken = [value for value in stated if not limit.allows(value.amount)]
        # Several ratings are those of several items. Several prices or times may be parts of one.
        is_each = limit.measure == "rating" or is_counted(limit.measure)
        if broken and (is_each or len(broken) == len(stated)):
            return Doubt(kind, case.page, f"{asked}, but the answer gives {_words(broken[0], case.answer)}.")
        return None
    if _is_filtered(limit, case):
        return None
    shown = _shown(limit, case)
    if not shown:
        return Doubt(
            kind, case.page, f"{asked}. No such filter was in force, and no page shows that the answer meets it."
        )
    if any(limit.allows(value.amount) for _, value in shown):
        return None
    sighting = shown[0][0]
    return Doubt(kind, sighting.visit.number, f"{asked}, but the page shows {sighting.text}.", sighting.quotes)


def _stated(limit: Limit, case: Case) -> list[Value]:
    """What the answer gives for the limited measure. Repeating the limit gives nothing."""
    repeated = {value.start for each in limits_in(case.answer) for value in each.values}
    ends = {value.amount for value in limit.values}
    values = [v for v in _measuring(limit, case.answer) if not (v.start in repeated and v.amount in ends)]
    return _best_labelled(values, case.answer, limit, case.task)


def _shown(limit: Limit, case: Case) -> list[tuple[Sighting, Value]]:
    """What the pages give for the answer's item: the value after its name in a list, or any on its own page."""
    shown = []
    names = list(case.sightings(case.item)) if case.item else []
    for visit, view in case.views("text", "extracted"):
        values = _measuring(limit, view.passage)
        if case.item and not visit.heading.issuperset(content_words(case.item)[:4]):
            ends = [name.end for name in names if name.view == view]
            following = (next((v for v in values if end <= v.start <= end + _ENTRY), None) for end in ends)
            values = [value for value in following if value]
        values = _best_labelled(values, view.passage, limit, case.task)
        shown += [(Sighting(visit, view, value.start, value.end), value) for value in values]
    return shown


def _measuring(limit: Limit, passage: Passage) -> list[Value]:
    units = [end for end in limit.values if end.kind == "money"]
    values = [value for value in values_of(limit.measure, passage) if all(comparable(end, value) for end in units)]
    return [
        value
        for value in values
        if value.kind != "date" or bool(value.date_parts[0]) == (limit.values[0].amount > 9999)
    ]


def _best_labelled(values: Sequence[Value], passage: Passage, limit: Limit, task: Passage) -> list[Value]:
    """Of several durations, "a prep time under 20 minutes" is about the one that follows "prep"."""
    label = _words_before(task, limit.start)
    overlaps = [
        len({word[:4] for word in label} & {word[:4] for word in _words_before(passage, v.start)}) for v in values
    ]
    best = max(overlaps, default=0)
    return [value for value, overlap in zip(values, overlaps, strict=True) if overlap == best]


def _words_before(passage: Passage, position: int) -> list[str]:
    number = passage.word_at(position)
    return [word for word in passage.stems[max(0, number - 4) : number] if word not in STOP_WORDS and word.isalpha()]


def _is_filtered(limit: Limit, case: Case) -> bool:
    """Whether a filter in force holds the limit's figure. Sites write 8.0 as 80, and $50 as 5000."""
    if limit.measure in ("age", "date"):
        return bool(case.settings("date")) or any(":>" in each.value for _, each in case.settings("query"))
    figures = {round((value.figure or 0) * scale, 2) for value in limit.values for scale in (1, 10, 100)}
    filters = [each.value for _, each in case.settings("filter")]
    filters += [word for _, each in case.settings("query") for word in each.value.split() if ":" in word]
    return any(float(figure) in figures for text in filters for figure in _FIGURE.findall(text))


def _wording(limit: Limit, task: Passage) -> str:
    """The limit as the task puts it, with the noun that it counts."""
    noun = re.match(r" [\w-]+", task.plain[limit.end : limit.end + 20]) if is_counted(limit.measure) else None
    is_missing = noun and limit.measure in noun[0].lower()
    return task.plain[limit.start : limit.end] + (noun[0] if noun and is_missing else "")


def _words(value: Value, passage: Passage) -> str:
    return " ".join(passage.plain[value.start : value.end].split())

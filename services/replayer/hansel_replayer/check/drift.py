"""Decides whether quoted words are still on a page, have changed, or are gone.

The words around the quote in the log matter as much as the quote. They tell "$12" for adults from "$12" for children,
and an item that has changed from a look-alike that was on the page all along.
"""

from hansel_replayer.check.alignment import align
from hansel_replayer.check.passages import CONTEXT, Passage, Placing
from hansel_replayer.check.words import Run, Words

_SHORT = 4


def place(passage: Passage, today: Words, open_ended: bool = False) -> Placing:
    """Finds `passage` in today's words. An `open_ended` one was cut in the middle of its last word."""
    runs = today.find(passage.keys, open_ended)
    if not runs:
        return _altered(passage, today) or Placing("gone")
    best = max(runs, key=lambda run: passage.agreement(today, run))
    agreement = passage.agreement(today, best)
    # The words may be there by chance, if they are a bare value or if the log had them in that other place too.
    bare = not passage.naming
    anothers = any(rival.agreement(today, best) > agreement for rival in passage.elsewhere(passage.keys))
    if bare or anothers:
        altered = _altered(passage, today)
        if altered and passage.agreement(today, altered.run) > agreement:
            inside = [run for run in runs if altered.run[0] <= run[0] and run[1] <= altered.run[1]]
            return Placing("same", inside[0]) if inside else altered
    unlabelled = passage.has_value and len(passage.naming) <= 2 and agreement < _SHORT
    thinned = len(runs) <= len(passage.elsewhere(passage.keys))
    return Placing("gone") if anothers and unlabelled and thinned else Placing("same", best)


def _altered(passage: Passage, today: Words) -> Placing | None:
    """Finds the passage by its own telling words or, if it is too short to have any left, by its label."""
    if aligned := align(passage, today):
        return aligned
    if len(passage.keys) > _SHORT and len(passage.naming) > 2:
        return None
    run = _after_label(passage, today) or _before_label(passage, today)
    return Placing("changed", run) if run else None


def _after_label(passage: Passage, today: Words) -> Run | None:
    """What now follows the words that led up to the passage."""
    leads = [(start, passage.first) for start in range(passage.first - 1, max(passage.first - CONTEXT, 0) - 1, -1)]
    lead = _unique(passage.page, today, leads)
    if lead is None or lead[1] >= len(today):
        return None
    start, end = lead[1], today.line_around(lead[1], lead[1] + 1, len(passage.keys) + _SHORT)[1]
    if following := passage.page.keys[passage.last : passage.last + 2]:
        end = next((i for i in range(start, end) if today.keys[i : i + 2] == following), end)
    return (start, end) if _could_replace(passage, today, (start, end)) else None


def _before_label(passage: Passage, today: Words) -> Run | None:
    """What now comes before the words that ended the passage's line, as in "14 seats left"."""
    line_end = passage.page.line_around(passage.first, passage.last, CONTEXT)[1]
    tail = _unique(passage.page, today, [(passage.last, end) for end in range(passage.last + 1, line_end + 1)])
    if tail is None or today.starts_line(tail[0]):
        return None
    run = today.line_around(tail[0] - 1, tail[0], len(passage.keys) - 1)[0], tail[0]
    return run if _could_replace(passage, today, run) else None


def _unique(logged: Words, today: Words, labels: list[Run]) -> Run | None:
    """Where the first of `labels` that names one place in the log stands today, if it still names one."""
    for first, last in labels:
        keys = logged.keys[first:last]
        worded = sum(len(logged.keys[i]) for i in range(first, last) if not logged.is_number(i)) > 2
        if worded and len(logged.find(keys, limit=2)) == 1 and len(runs := today.find(keys, limit=2)) < 2:
            return runs[0] if runs else None
    return None


def _could_replace(passage: Passage, today: Words, run: Run) -> bool:
    """Whether `run` is a new value, and not just what came next and has moved up."""
    keys = today.keys[slice(*run)]
    if not keys or keys == passage.page.keys[passage.last : passage.last + len(keys)]:
        return False
    numbers = [today.is_number(i) for i in range(*run)]
    if any(numbers) and all(is_number or len(key) <= 3 for is_number, key in zip(numbers, keys, strict=True)):
        return passage.has_value
    if any(numbers) and _is_item(passage) and not numbers[0] and keys[0] != passage.keys[0]:
        return False  # Both the name and the value are new, so another item has taken its place.
    # A few words such as "Sold out" may well have stood beside another item, but then not before the same words.
    return not passage.elsewhere(today.keys[run[0] : run[1] + 2 * (len(keys) <= 3)])


def _is_item(passage: Passage) -> bool:
    """Whether `passage` opens a line with a name of its own, and gives that a value."""
    return passage.page.starts_line(passage.first) and {0, 1} <= passage.naming and passage.has_value

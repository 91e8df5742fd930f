"""Hands each record of one file to its format, and gives the runs that come of them."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from tempfile import SpooledTemporaryFile
from typing import Any

from hansel.contracts.trajectory import Trajectory
from hansel.errors import BadInputError, HanselError
from hansel.settings import Settings
from hansel_normalizer import limits
from hansel_normalizer.files.records import Place, Record, Unreadable, read_records
from hansel_normalizer.files.scanner import NOT_JSON
from hansel_normalizer.files.unpacking import Source
from hansel_normalizer.gathering import Gatherer, Pile
from hansel_normalizer.loose import as_list, as_object, first
from hansel_normalizer.plugin import Format
from hansel_normalizer.problems import Problem, why_not_a_run
from hansel_normalizer.registry import formats

Finish = Callable[[Trajectory], Trajectory]
Found = Iterator[Trajectory | Problem]

_WRAPPERS = ("runs", "trajectories", "traces", "data", "items", "results")
_SPOOL_IN_MEMORY = 4 * 2**20


def assemble(source: Source, settings: Settings, finish: Finish) -> Found:
    """The runs in `source`, each passed through `finish`, and its problems."""
    with SpooledTemporaryFile(_SPOOL_IN_MEMORY) as spool:
        yield from _Assembly(source, settings, finish, Gatherer(spool, settings)).run()


class _Assembly:
    def __init__(self, source: Source, settings: Settings, finish: Finish, gatherer: Gatherer) -> None:
        self._source = source
        self._settings = settings
        self._finish = finish
        self._gatherer = gatherer
        self._array = 0
        self._recognized = False
        self._failures_in_a_row = 0
        # What a failure costs depends on what the file turns out to hold, so the first ones wait for that.
        self._waiting: list[Unreadable] = []

    def run(self) -> Found:
        try:
            for record in read_records(self._source.chunks, self._settings.max_run_size):
                if record.place.array != self._array:
                    self._array = record.place.array
                    yield from self._gathered(only_unnamed=True)
                yield from self._take(record)
                if self._is_hopeless:
                    break
        except BadInputError as error:
            yield from self._gathered()
            yield Problem(self._source.name, str(error), fatal=True)
            return
        if not self._recognized:
            yield self._nothing_readable()
        elif self._is_hopeless:
            yield Problem(self._source.name, "too many records in a row are unreadable; the rest is skipped.", True)
        yield from self._gathered()

    @property
    def _is_hopeless(self) -> bool:
        return self._failures_in_a_row >= limits.MAX_FAILURES_IN_A_ROW

    def _take(self, record: Record | Unreadable) -> Found:
        if isinstance(record, Unreadable):
            yield from self._failed(record)
        else:
            yield from self._dispatch(record.value, record.place)

    def _dispatch(self, value: Any, place: Place) -> Found:
        for known in formats():
            whole = _safely(known.recognizes, value)
            pieces = [] if whole else _safely(partial(_pieces, known), value)
            if whole or pieces:
                for run, piece in pieces:
                    self._gatherer.add(known, run, piece, place)
                yield from self._succeeded()
                if whole:
                    yield from self._read(known, lambda: value, place)
                return
        if inner := as_list(value) or as_list(first(value, *_WRAPPERS)):
            for item in takewhile(lambda _: not self._is_hopeless, inner):
                yield from self._dispatch(item, place)
        else:
            yield from self._failed(Unreadable(why_not_a_run(value), place, is_whole=True))

    def _succeeded(self) -> Found:
        self._recognized, self._failures_in_a_row = True, 0
        waiting, self._waiting = self._waiting, []
        yield from map(self._problem, waiting)

    def _failed(self, failure: Unreadable) -> Found:
        self._failures_in_a_row += 1
        if self._recognized:
            yield self._problem(failure)
        else:
            self._waiting.append(failure)

    def _problem(self, failure: Unreadable) -> Problem:
        """A bad line among one run's events costs an event, and stray prose nothing; anything else may be a run."""
        on_its_own_line = failure.place.item is None and not failure.place.array
        among_events = bool(self._gatherer) and (on_its_own_line or failure.is_whole)
        harmless = among_events or (on_its_own_line and failure.message == NOT_JSON)
        return Problem(self._where(failure.place), f"{failure.message} It was skipped.", fatal=not harmless)

    def _nothing_readable(self) -> Problem:
        if not self._waiting:
            return Problem(self._source.name, "the file is empty, or holds an empty list.", fatal=True)
        failure = self._waiting[0]
        if failure.message == NOT_JSON:
            message = "not a run: it is text, but not JSON. `hansel formats` lists the logs that can be read."
            return Problem(self._source.name, message, fatal=True)
        return Problem(self._where(failure.place, alone=True), failure.message, fatal=True)

    def _gathered(self, *, only_unnamed: bool = False) -> Found:
        for pile in self._gatherer.drain(only_unnamed=only_unnamed):
            yield from self._read(pile.format, partial(self._gatherer.load, pile), pile.place, pile)

    def _read(self, known: Format, load: Callable[[], Any], place: Place, pile: Pile | None = None) -> Found:
        try:
            document = load()
            if pile:
                # Loose messages show their dialect only once they are together.
                known = next((other for other in formats() if _safely(other.recognizes, document)), known)
            self._check_length(document)
            for run in known.read(document):
                run.source_format = run.source_format or known.name
                yield self._finish(run)
        except BadInputError as error:
            yield Problem(self._where(place, alone=True), str(error), fatal=True)
        except HanselError:
            raise
        except Exception as error:
            # One odd run, or a plug-in's bug, must not stop the others. The error's text could quote the log.
            message = f"it looks like {known.name}, but has an unexpected shape ({type(error).__name__})."
            yield Problem(self._where(place, alone=True), message, fatal=True)

    def _check_length(self, document: Any) -> None:
        """Refuses a run that is plainly too long before a step of it is built."""
        most = self._settings.max_steps
        lists = [document, *as_object(document).values()]
        too_long = any(len(as_list(found)) > most * limits.MAX_RECORDS_A_STEP for found in lists)
        if too_long or len(as_list(first(document, "steps"))) > most:
            raise limits.too_many_steps(most)

    def _where(self, place: Place, *, alone: bool = False) -> str:
        """`alone` leaves out a place that says nothing: the very start of the file."""
        if alone and place.line == 1 and place.item is None:
            return self._source.name
        return f"{self._source.name}, line {place.line}" + (f", item {place.item}" if place.item else "")


def _pieces(known: Format, record: Any) -> list[tuple[str, Any]]:
    return list(known.pieces(record))


def _safely(ask: Callable[[Any], Any], value: Any) -> Any:
    """A format that trips over another's record has simply not recognized it."""
    try:
        return ask(value)
    except (AttributeError, LookupError, TypeError, ValueError):
        return []

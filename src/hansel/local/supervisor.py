"""Keeps child processes running."""

import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

from hansel.errors import HanselError, MisconfiguredError
from hansel.local.child import Child
from hansel.local.programs import Notify

_TICK_SECONDS = 0.1
_READY_SECONDS = 180
_STEADY_SECONDS = 10
_LONGEST_PAUSE_SECONDS = 15


@dataclass
class _Watch:
    child: Child
    started_at: float
    pause: float = 0
    restart_at: float | None = None


class Supervisor:
    """Restarts a child that dies, with a growing pause if it keeps dying, and stops them all on exit."""

    def __init__(self, notify: Notify = lambda _: None) -> None:
        self._notify = notify
        self._children: dict[str, Child] = {}
        self._watches: dict[str, _Watch] = {}
        self._lock = threading.RLock()
        self._closing = threading.Event()
        # Every child is started from this one thread, which outlives them all.
        self._parent = ThreadPoolExecutor(1, "hansel-parent")
        self._watcher = threading.Thread(target=self._watch, name="hansel-watcher", daemon=True)

    def __enter__(self) -> Self:
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._watcher.join()
        try:
            for child in reversed(self.children()):
                self.stop([child])
        finally:
            # Reached with children left only if the wait above was interrupted.
            for child in self.children():
                child.send(child.orphan_signal)
            self._parent.shutdown()

    def children(self) -> list[Child]:
        with self._lock:
            return list(self._children.values())

    def child(self, name: str) -> Child:
        return self._children[name]

    def start(self, children: Iterable[Child]) -> None:
        """Starts the children together, and returns when all are ready. One that dies before then is an error."""
        children = list(children)
        for child in children:
            with self._lock:
                self._children[child.name] = child
            self._spawn(child)
        self.wait_until_ready(children, restarting=False)
        with self._lock:
            self._watches |= {child.name: _Watch(child, time.monotonic()) for child in children}

    def wait_until_ready(self, children: Iterable[Child], *, restarting: bool = True) -> None:
        deadline = time.monotonic() + _READY_SECONDS
        waiting = list(children)
        while waiting := [child for child in waiting if not (child.pid and child.is_ready())]:
            for child in waiting:
                if not child.pid and not restarting:
                    raise _failure(child, f"{child.how_it_ended()} while starting")
            if time.monotonic() > deadline:
                raise _failure(waiting[0], f"was not ready after {_READY_SECONDS} seconds")
            time.sleep(_TICK_SECONDS)

    def stop(self, children: Iterable[Child], *, wait: bool = True) -> None:
        """Asks the children to stop together, and kills any that takes too long."""
        children = list(children)
        with self._lock:
            for child in children:
                self._watches.pop(child.name, None)
                child.send(child.stop_signal)
        asked_at = time.monotonic()
        for child in children:
            child.reap(patience=max(0, asked_at + child.stop_seconds - time.monotonic()) if wait else 0)
            with self._lock:
                self._children.pop(child.name, None)

    @contextmanager
    def held(self, name: str) -> Iterator[None]:
        """If the child dies within the block, it is restarted only after it."""
        with self._lock:
            watch = self._watches.pop(name)
        try:
            yield
        finally:
            with self._lock:
                self._watches[name] = watch

    def _spawn(self, child: Child) -> None:
        try:
            self._parent.submit(child.start).result()
        except OSError as error:
            raise MisconfiguredError(f"{child.name} could not be started: {error}") from error

    def _watch(self) -> None:
        while not self._closing.wait(_TICK_SECONDS):
            with self._lock:
                for watch in self._watches.values():
                    watch.child.trim_log()
                    if not watch.child.pid:
                        self._revive(watch)

    def _revive(self, watch: _Watch) -> None:
        child, now = watch.child, time.monotonic()
        if watch.restart_at is None:
            steady = now - watch.started_at > _STEADY_SECONDS
            watch.pause = 0 if steady else min(2 * watch.pause or _TICK_SECONDS, _LONGEST_PAUSE_SECONDS)
            watch.restart_at = now + watch.pause
            when = f" in {watch.pause:.0f} s" if watch.pause >= 1 else ""
            self._notify(f"{child.name} {child.how_it_ended()}; restarting it{when}. Its log is {child.log}")
            child.reap()
        if now >= watch.restart_at:
            try:
                self._spawn(child)
            except HanselError as error:
                self._notify(str(error))
                watch.restart_at = now + _LONGEST_PAUSE_SECONDS
            else:
                watch.started_at, watch.restart_at = time.monotonic(), None


def _failure(child: Child, what: str) -> MisconfiguredError:
    return MisconfiguredError(f"{child.name} {what}. The end of {child.log}:\n{child.last_words()}")

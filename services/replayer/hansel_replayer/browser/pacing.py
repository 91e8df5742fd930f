"""Keeps replay from loading pages from one host too quickly."""

import asyncio
import time


class Pacer:
    """Lets each host have `rate` turns a second, of which one second's worth may come at once."""

    def __init__(self, rate: float) -> None:
        self._interval = 1 / rate
        self._burst = max(1 - self._interval, 0)
        self._booked_until: dict[str, float] = {}

    def book(self, host: str, now: float) -> float:
        """Takes the next turn at `host`, and returns the seconds until it."""
        self._booked_until = {name: until for name, until in self._booked_until.items() if until > now}
        until = self._booked_until.get(host, now)
        self._booked_until[host] = until + self._interval
        return max(until - self._burst - now, 0)

    async def wait(self, host: str) -> None:
        await asyncio.sleep(self.book(host, time.monotonic()))

"""The one wrapper around every stage: validation, lease, heartbeat, delayed retry and dead-lettering."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import structlog
from nats.aio.msg import Msg
from nats.errors import Error as NatsError
from pydantic import ValidationError

from hansel.contracts.base import storable
from hansel.contracts.messages import MESSAGE, Message, StageName
from hansel.errors import BadInputError, HanselError, MisconfiguredError, TransientError
from hansel.runtime.backend import Backend, DatabaseUnavailableError
from hansel.runtime.chores import Chore, running
from hansel.store.failures import fail_job
from hansel.store.jobs import claim_job, finish_job, hold_job, is_open, postpone_job
from hansel.store.transaction import Transaction

log = structlog.get_logger()

_LONGEST_RETRY_SECONDS = 3600
_REASON_LENGTH = 1000


@dataclass(frozen=True)
class Stage:
    """`handle` gets the stage's message, and ends by storing its result inside `finishing`."""

    name: StageName
    handle: Callable[[Any], Awaitable[None]]
    slots: int
    max_attempts: int | None = None
    """Overrides the setting."""


class PostponedError(Exception):
    """Raised by a stage that cannot begin the job yet. It frees the slot, and costs the job no attempt."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class _JobGoneError(Exception):
    """Another worker finished the job first, or its subject was erased."""


@asynccontextmanager
async def finishing(backend: Backend, message: Message) -> AsyncIterator[Transaction]:
    """The transaction that ends a job. Only one delivery of a message ever commits it."""
    async with backend.write() as tx:
        if not await finish_job(tx, message.id):
            raise _JobGoneError
        yield tx


class Worker:
    def __init__(self, backend: Backend, stage: Stage, halt: Callable[[MisconfiguredError], None]) -> None:
        self._backend = backend
        self._stage = stage
        self._halt = halt
        self._lease = timedelta(seconds=backend.settings.lease_seconds)
        self._max_attempts = stage.max_attempts or backend.settings.max_attempts

    async def receive(self, delivery: Msg) -> None:
        # An acknowledgement that cannot be sent only means a redelivery, which is harmless.
        with suppress(NatsError):
            try:
                message = MESSAGE.validate_json(delivery.data)
            except ValidationError:
                log.error("dropped a message that is no event", subject=delivery.subject)
                await delivery.term()
                return
            with structlog.contextvars.bound_contextvars(**_log_context(message)):
                delay = await self._handle(message, delivery) if message.stage == self._stage.name else None
            await (delivery.ack() if delay is None else delivery.nak(delay=delay))

    async def _handle(self, announced: Message, delivery: Msg) -> float | None:
        """The seconds after which the message should come again, or None if it is settled."""
        try:
            async with self._backend.read() as tx:
                claim = await claim_job(tx, announced.id, self._lease)
                if claim is None:
                    return self._lease.total_seconds() / 4 if await is_open(tx, announced.id) else None
            attempt, message = claim
            if attempt > self._max_attempts:
                reason = f"The worker died or lost the database in each of {self._max_attempts} attempts."
                await self._give_up(message, reason)
                return None
            return await self._attempt(message, attempt, delivery)
        except DatabaseUnavailableError as error:
            log.warning("the database is unavailable; the job will come again")
            return error.retry_after
        except Exception:
            log.exception("could not record an attempt; the job will come again")
            return self._lease.total_seconds()

    async def _attempt(self, message: Message, attempt: int, delivery: Msg) -> float | None:
        heartbeat = Chore(lambda: self._beat(message, delivery), self._lease / 4, wait_first=True)
        started, is_postponed = time.perf_counter(), False
        try:
            async with running(heartbeat):
                await self._stage.handle(message)
        except _JobGoneError:
            self._count("skipped")
        except PostponedError as postponed:
            is_postponed = True
            async with self._backend.read() as tx:
                await postpone_job(tx, message.id, timedelta(seconds=postponed.seconds))
            return postponed.seconds
        except Exception as error:
            return await self._after_error(message, attempt, error)
        else:
            self._count("done")
            log.info("done", seconds=round(time.perf_counter() - started, 3))
        finally:
            if not is_postponed:  # It did no work, and would make a slow stage look quick.
                self._backend.metrics.job_seconds.labels(self._stage.name).observe(time.perf_counter() - started)
        return None

    async def _beat(self, message: Message, delivery: Msg) -> None:
        with suppress(NatsError):
            await delivery.in_progress()
        async with self._backend.read() as tx:
            await hold_job(tx, message.id, self._lease)

    async def _after_error(self, message: Message, attempt: int, error: Exception) -> float | None:
        if isinstance(error, HanselError):
            reason = storable(str(error))[:_REASON_LENGTH]
        else:
            log.error("the stage raised an unexpected error", exc_info=error)
            reason = f"An unexpected {type(error).__name__}. The service's log has the details, under job {message.id}."
        if isinstance(error, MisconfiguredError):
            self._halt(error)
        if isinstance(error, BadInputError) or attempt >= self._max_attempts:
            await self._give_up(message, reason)
            return None
        asked = error.retry_after if isinstance(error, TransientError) else None
        delay: float = min(
            max(asked or 0, self._backend.settings.retry_seconds * 4 ** (attempt - 1)), _LONGEST_RETRY_SECONDS
        )
        async with self._backend.read() as tx:
            await hold_job(tx, message.id, timedelta(seconds=delay), reason)
        self._count("retried")
        log.warning("will try again", attempt=attempt, in_seconds=delay, reason=reason)
        return delay

    async def _give_up(self, message: Message, reason: str) -> None:
        async with self._backend.write() as tx:
            failed = await fail_job(tx, message, reason)
        self._count("failed" if failed else "skipped")
        if failed:
            log.error("gave up", reason=reason)

    def _count(self, outcome: str) -> None:
        self._backend.metrics.jobs.labels(self._stage.name, outcome).inc()


def _log_context(message: Message) -> dict[str, str]:
    ids = {name: str(getattr(message, name)) for name in ("run_id", "upload_id") if hasattr(message, name)}
    return {"stage": str(message.stage), "project": message.project, "job_id": str(message.id), **ids}

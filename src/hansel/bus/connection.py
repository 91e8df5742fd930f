"""One process's connection to NATS."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import structlog
from faststream import AckPolicy
from faststream.message import StreamMessage
from faststream.nats import JStream, NatsBroker, PullSub
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error as NatsError

from hansel.bus.topology import Topology
from hansel.contracts.messages import Message, StageName
from hansel.errors import MisconfiguredError
from hansel.server_urls import check_password_is_encoded
from hansel.settings import Settings

log = structlog.get_logger()

_CONNECT_SECONDS = 30
_REQUEST_SECONDS = 2


class Bus:
    def __init__(self, settings: Settings) -> None:
        if settings.nats_url is None:
            raise MisconfiguredError("Set HANSEL_NATS_URL to a NATS server with JetStream, or use `hansel up`.")
        servers = [url.strip() for url in settings.nats_url.get_secret_value().split(",")]
        for url in servers:
            check_password_is_encoded(url, "HANSEL_NATS_URL")
        self.topology = Topology(settings)
        self._last_error = "no answer"
        self._broker = NatsBroker(
            servers,
            name="hansel",
            max_reconnect_attempts=-1,
            reconnect_time_wait=1,
            ping_interval=10,
            graceful_timeout=settings.drain_seconds,
            logger=None,
            apply_types=False,  # Handlers ask for nothing to be injected, which costs CPU on every message.
            error_cb=self._note_error,
            reconnected_cb=self._note_reconnection,
        )
        self.reconnected = asyncio.Event()
        """Set when the connection comes back, perhaps to a server that has lost the stream."""

    @property
    def client(self) -> Client:
        """The plain connection, for messages that are not stored."""
        return self._broker.connection

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                await self._broker.connect()
                await self._declare_patiently()
        except (TimeoutError, NatsError) as error:
            raise MisconfiguredError(
                f"Cannot use NATS ({str(error) or self._last_error}). Check HANSEL_NATS_URL, and that JetStream is on."
            ) from None
        client = self.client
        try:
            yield
        finally:
            with suppress(NatsError, OSError):
                await client.close()

    async def repair(self) -> bool:
        """Declares the stream again if the server has lost it, and says whether it had."""
        jetstream = self.client.jetstream(timeout=_REQUEST_SECONDS)
        if await self.topology.is_declared(jetstream):
            return False
        await self.topology.declare(jetstream)
        return True

    async def publish(self, messages: Sequence[Message]) -> list[Message]:
        """The messages that JetStream acknowledged. The others are left to the sweeper."""
        if not self.client.is_connected:
            return []
        acknowledged = await asyncio.gather(*map(self._publish_one, messages))
        return [message for message, done in zip(messages, acknowledged, strict=True) if done]

    def subscribe(self, stage: StageName, receive: Callable[[Msg], Awaitable[None]], slots: int) -> None:
        """Hands the stage's messages to `receive`, `slots` at a time, raw and unacknowledged."""

        # A subscriber a slot, each fetching one message: prefetched ones would time out, or starve other workers.
        for _ in range(slots):
            self._broker.subscriber(
                self.topology.subject_for(stage),
                stream=JStream(self.topology.stream, declare=False),
                durable=stage,
                pull_sub=PullSub(batch_size=1, timeout=2),
                ack_policy=AckPolicy.MANUAL,
                no_reply=True,
            )(receive, decoder=_raw)

    @asynccontextmanager
    async def consuming(self) -> AsyncIterator[None]:
        """Runs the subscribers. On the way out they take no more messages, and finish those that they hold."""
        await self._broker.start()
        try:
            yield
        finally:
            await asyncio.gather(*(each.stop() for each in self._broker.subscribers), return_exceptions=True)

    async def _declare_patiently(self) -> None:
        while True:
            try:
                return await self.topology.declare(self.client.jetstream(timeout=_REQUEST_SECONDS))
            except NatsError as error:  # A cluster may still be electing its leader.
                await self._note_error(error)
                await asyncio.sleep(1)

    async def _publish_one(self, message: Message) -> bool:
        try:
            await self._broker.publish(
                message.model_dump_json().encode(),
                self.topology.subject_of(message),
                headers={"content-type": "application/json"},
                stream=self.topology.stream,
                timeout=_REQUEST_SECONDS,
            )
        except (NatsError, OSError) as error:
            log.warning("publishing failed; the sweeper will try again", job_id=str(message.id), reason=repr(error))
            return False
        return True

    async def _note_error(self, error: Exception) -> None:
        if repr(error) != self._last_error:
            self._last_error = repr(error)
            log.warning("NATS is unavailable", reason=self._last_error)

    async def _note_reconnection(self) -> None:
        log.info("NATS is back")
        self.reconnected.set()


async def _raw(message: StreamMessage[Msg]) -> Any:
    """A body that FastStream could not decode would never reach the worker, and so come back for ever."""
    return message.raw_message

"""The stream, its subjects and its consumers."""

from dataclasses import dataclass
from datetime import timedelta

from nats.js import JetStreamContext
from nats.js.api import AckPolicy, ConsumerConfig, StreamConfig
from nats.js.errors import NotFoundError

from hansel.contracts.messages import STAGE_EVENTS, STAGES, Message, StageName
from hansel.settings import Settings

# Old events may go, since only other teams' subscribers could miss them: unfinished work is published again.
_KEEP_EVENTS = timedelta(days=7)


@dataclass(frozen=True)
class Topology:
    """One stream holds every event, and each stage reads it through a durable consumer of the stage's name."""

    settings: Settings

    @property
    def stream(self) -> str:
        return self.settings.nats_prefix

    def subject_of(self, message: Message) -> str:
        return f"{self.stream}.{message.project}.{message.event}"

    def subject_for(self, stage: StageName) -> str:
        return f"{self.stream}.*.{STAGE_EVENTS[stage]}"

    def consumer(self, stage: StageName) -> ConsumerConfig:
        return ConsumerConfig(
            name=stage,
            durable_name=stage,
            filter_subject=self.subject_for(stage),
            ack_policy=AckPolicy.EXPLICIT,
            ack_wait=self.settings.lease_seconds,
            max_ack_pending=-1,  # Messages that wait for a retry count as pending, and must not block fresh ones.
            max_waiting=4096,
        )

    async def is_declared(self, jetstream: JetStreamContext) -> bool:
        try:
            return {consumer.name for consumer in await jetstream.consumers_info(self.stream)} >= set(STAGES)
        except NotFoundError:
            return False

    async def declare(self, jetstream: JetStreamContext) -> None:
        """Creates what is missing, and gives what exists today's settings."""
        try:
            stream = (await jetstream.stream_info(self.stream)).config
        except NotFoundError:
            await jetstream.add_stream(
                StreamConfig(
                    name=self.stream,
                    subjects=[f"{self.stream}.>"],
                    max_age=_KEEP_EVENTS.total_seconds(),
                    num_replicas=self.settings.nats_replicas,
                )
            )
        else:
            if (stream.num_replicas or 1) < self.settings.nats_replicas:
                await jetstream.update_stream(stream.evolve(num_replicas=self.settings.nats_replicas))
        for stage in STAGES:
            await jetstream.add_consumer(self.stream, self.consumer(stage))

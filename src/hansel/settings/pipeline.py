"""Servers, workers and logs."""

from typing import Literal

from pydantic import Field, PositiveFloat, PositiveInt, SecretStr

from hansel.settings.group import SettingsGroup

DEFAULT_API_PORT = 8400


class PipelineSettings(SettingsGroup):
    """Servers, workers and logs."""

    url: str | None = None
    """The server that client commands talk to. The default is the one that `hansel up` runs."""
    api_key: SecretStr | None = None
    """The first admin key of a server, and the key that a client sends."""
    database_url: SecretStr | None = None
    """Postgres, as a `postgresql://` URL."""
    database_pool_size: PositiveInt = 10
    """The most connections that one process opens."""
    nats_url: SecretStr | None = None
    """NATS with JetStream. Separate the nodes of a cluster by commas."""
    nats_prefix: str = Field(default="hansel", pattern=r"^[a-z][a-z0-9_]*$")
    """The start of every subject and the name of the stream, so that installations can share a NATS server."""
    nats_replicas: int = Field(default=1, ge=1, le=5)
    """Copies of the stream. Use 3 on a cluster."""
    host: str = "127.0.0.1"
    """The address that a service listens on."""
    port: int | None = Field(default=None, ge=0, le=65535)
    """The port that a service listens on: 8400 for the api; for a worker's health and metrics, a free one."""
    concurrency: PositiveInt = 4
    """Jobs that one normalizer or extractor works on at once."""
    max_attempts: PositiveInt = 5
    """Tries at a job before it is shown as failed."""
    retry_seconds: PositiveFloat = 2
    """The wait after a first failed try. It grows fourfold with each further one."""
    lease_seconds: PositiveFloat = 20
    """How long a silent worker keeps its job before another takes it."""
    sweep_seconds: PositiveFloat = 30
    """How long a job may sit untouched before its message is published again."""
    drain_seconds: PositiveFloat = 25
    """How long a service waits for its jobs after SIGTERM."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    """The least severe level that is logged."""
    log_format: Literal["json", "console"] = "json"
    """The form of log lines."""

"""Admission, retention, traces, webhooks and blob storage."""

from pydantic import ByteSize, Field, NonNegativeFloat, PositiveFloat, PositiveInt, SecretStr

from hansel.settings.group import SettingsGroup


class FleetSettings(SettingsGroup):
    """Admission, retention, traces, webhooks and blob storage."""

    rate_limit: NonNegativeFloat = 0
    """Requests a second that one key may make, over all api processes together. 0 is no limit."""
    max_backlog: PositiveInt = 100_000
    """How many uploads and runs of one project may wait before its uploads get a 429."""
    retention_days: float | None = Field(default=None, gt=0, le=36_500)
    """Runs uploaded longer ago than this are erased, unless they are on hold. Without it, runs are kept."""
    failed_upload_days: float = Field(default=7, gt=0, le=36_500)
    """How long the raw, unmasked log of an upload that failed in whole or part is kept, so that it can be retried."""
    max_trace_request_size: ByteSize = ByteSize(32 * 2**20)
    """The largest request to `/v1/traces`, after decompression."""
    trace_quiet_seconds: PositiveFloat = 3
    """How long a trace must get no span before it is audited. Without its root span it waits ten times as long."""
    trace_window_seconds: PositiveFloat = 3600
    """How long after a trace's last span its raw spans are kept, so that late ones can still join the run."""
    webhook_attempts: PositiveInt = 9
    """Tries at a webhook. With the default waits, nine take nearly three hours."""
    webhook_timeout_seconds: PositiveFloat = 15
    """How long a webhook's receiver may take to answer."""
    blob_url: SecretStr | None = None
    """An S3-compatible store for blobs, as `s3://KEY:SECRET@bucket/prefix?endpoint=URL&region=NAME`. What the URL
    leaves out comes from the usual `AWS_*` variables or the machine's role. Without it, blobs stay in Postgres."""

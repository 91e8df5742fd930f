"""The reasons for which a route ends before its evidence. Each becomes a snapshot's status, and is no failure of ours."""

from hansel.contracts.snapshot import SnapshotStatus


class StoppedError(Exception):
    """Its message is the snapshot's reason."""

    status: SnapshotStatus
    action: str | None = None


class ActionFailedError(StoppedError):
    status = "partial"


class RefusedError(StoppedError):
    status = "refused"


class BlockedError(StoppedError):
    status = "blocked"


class UnreachableError(StoppedError):
    status = "unreachable"

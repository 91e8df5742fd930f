"""The reasons for which a route ends short of its evidence. Each becomes a snapshot's status."""

from hansel.contracts.snapshot import SnapshotStatus


class StoppedError(Exception):
    """Its message is the snapshot's reason."""

    status: SnapshotStatus

    def __init__(self, reason: str, action: str | None = None) -> None:
        super().__init__(reason)
        self.action = action


class ActionFailedError(StoppedError):
    status = "partial"


class RefusedError(StoppedError):
    status = "refused"


class BlockedError(StoppedError):
    status = "blocked"


class UnreachableError(StoppedError):
    status = "unreachable"

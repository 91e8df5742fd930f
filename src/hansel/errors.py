"""The kinds of error. Each message names the cause and, where there is one, the fix."""


class HanselError(Exception):
    """An expected failure, shown as its message and never as a traceback."""


class BadInputError(HanselError):
    """The input can never succeed. It is recorded and not retried."""


class TooLargeError(BadInputError):
    """The input is past a stated limit."""


class TransientError(HanselError):
    """The same work may succeed later."""

    def __init__(self, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class TooManyRequestsError(TransientError):
    """The caller is sending more than its share."""


class MisconfiguredError(HanselError):
    """Nothing can succeed until an operator changes a setting or installs a program."""


class NotFoundError(HanselError):
    """No such thing is stored in this project."""


class ConflictError(HanselError):
    """The thing exists, but its state does not allow this."""

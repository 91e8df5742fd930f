"""The URLs of the servers that HANSEL is given, which may hold a password."""

import re

from hansel.errors import MisconfiguredError

_DELIMITER_IN_CREDENTIALS = re.compile(r"[/?#\[\]].*@")
_PARAMETER = re.compile(r"[?&]\w+=[^&]*")


def check_password_is_encoded(url: str, setting: str) -> None:
    """A raw delimiter would turn the rest of a password into a port or a path, to be quoted or sent elsewhere."""
    if _DELIMITER_IN_CREDENTIALS.search(_PARAMETER.sub("", url.split("://", 1)[-1])):
        raise MisconfiguredError(
            f"{setting} is malformed. Percent-encode any of / ? # [ ] in its user or password, as in %2F for /."
        )

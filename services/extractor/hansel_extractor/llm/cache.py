"""A model's replies, kept so that the same request is paid for once."""

import contextlib
import tempfile
from pathlib import Path
from typing import Protocol

from hansel.errors import MisconfiguredError


class ReplyCache(Protocol):
    """A model's replies, by the SHA-256 of the request in hex."""

    def get(self, key: str) -> bytes | None:
        """The reply that was stored under `key`, if there is one."""

    def put(self, key: str, value: bytes) -> None:
        """Stores a reply, in place of any other under `key`."""


class FolderCache:
    """One file a reply. Processes can share the folder, and it can be emptied at any time."""

    def __init__(self, folder: Path) -> None:
        try:
            # Replies quote the pages of a run, so they are private to their owner.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise MisconfiguredError(
                f"cannot keep the model's replies in {folder}: {error.strerror}; "
                "set HANSEL_LLM_CACHE_DIR, or HANSEL_LLM_CACHE=false"
            ) from None
        self._folder = folder

    def get(self, key: str) -> bytes | None:
        try:
            return (self._folder / f"{key}.json").read_bytes()
        except OSError:
            return None

    def put(self, key: str, value: bytes) -> None:
        # A full disk must not cost a reply that has been paid for.
        with contextlib.suppress(OSError):
            with tempfile.NamedTemporaryFile(dir=self._folder, suffix=".part", delete=False) as draft:
                draft.write(value)
            Path(draft.name).replace(self._folder / f"{key}.json")

"""HANSEL finds the pages and snippets that a web agent's answer rests on.

The public names are those here, in `hansel.contracts` and in `hansel.errors`. Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hansel.auditing import audit
    from hansel.client import Client
    from hansel.recorder import Recorder

__all__ = ["Client", "Recorder", "audit"]

# Loaded on first use, so that importing one of them does not pay for the others.
_HOMES = {"audit": "hansel.auditing", "Client": "hansel.client", "Recorder": "hansel.recorder"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'hansel' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)

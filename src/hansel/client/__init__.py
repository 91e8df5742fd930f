"""A typed client for the REST routes."""

from hansel.client.client import Client
from hansel.client.transport import ApiError

__all__ = ["ApiError", "Client"]

"""The review app. `view` turns records into what templates show, and needs no server; the rest serves it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fastapi import FastAPI


def install(app: "FastAPI") -> None:
    """Adds the pages, their assets and their guards to `app`."""

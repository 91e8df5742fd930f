"""The review app. `view` turns records into what templates show, and needs no server; the rest serves it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fastapi import FastAPI


def install(app: "FastAPI") -> None:
    """Adds the pages to `app`. Call it last, because it wraps the error handlers that are there."""
    # Imported here, so that the standalone report can use `view` without FastAPI or a database driver.
    from hansel_api.web import assets, errors
    from hansel_api.web.pages import downloads, operations, quality, review, run, run_parts, search, signin, uploads

    for feature in (assets, signin, quality, search, uploads, run, run_parts, downloads, review, operations):
        app.include_router(feature.router, include_in_schema=False)
    errors.install(app)

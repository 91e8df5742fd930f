"""Assembles the routes and the pages into one app."""

from importlib.metadata import version

from fastapi import FastAPI

from hansel.runtime.backend import Backend
from hansel.runtime.probes import probe_routes
from hansel_api import methods, openapi, problems, web
from hansel_api.measuring import MeasureRequests
from hansel_api.routes import (
    access,
    bundles,
    descriptions,
    erasure,
    exports,
    live,
    pipeline,
    replays,
    reviews,
    runs,
    search,
    statistics,
    traces,
    uploads,
    webhooks,
)

_FEATURES = (
    uploads,
    traces,
    search,
    runs,
    replays,
    reviews,
    statistics,
    exports,
    bundles,
    pipeline,
    erasure,
    webhooks,
    access,
    descriptions,
)


def create_app(backend: Backend) -> FastAPI:
    # FastAPI's own documentation pages load scripts from another host, so they are off.
    app = FastAPI(
        title="HANSEL",
        version=version("hansel-audit"),
        description=openapi.DESCRIPTION,
        generate_unique_id_function=openapi.operation_id,
        docs_url=None,
        redoc_url=None,
    )
    app.state.backend = backend
    for feature in _FEATURES:
        app.include_router(feature.router, responses=problems.RESPONSES)
    app.include_router(live.router)
    app.include_router(probe_routes(backend))
    openapi.install(app)
    problems.install(app)
    methods.install(app)
    app.add_middleware(MeasureRequests, metrics=backend.metrics)
    web.install(app)
    return app

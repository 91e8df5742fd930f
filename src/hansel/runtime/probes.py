"""Health, readiness and metrics: the routes that every service has."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy import select

from hansel.contracts.pipeline import Health
from hansel.runtime.backend import Backend, DatabaseUnavailableError

_CHECK_SECONDS = 3


def probe_routes(backend: Backend) -> APIRouter:
    router = APIRouter(tags=["probes"])

    @router.get("/healthz")
    async def health() -> Health:
        """The process is alive. Restart it if this stops answering."""
        return Health(status="ok")

    @router.get("/readyz", responses={503: {"model": Health, "description": "Postgres or NATS does not answer."}})
    async def readiness(response: Response) -> Health:
        """Postgres and NATS both answer."""
        checks = await _check_dependencies(backend)
        ready = all(checks.values())
        response.status_code = 200 if ready else 503
        return Health(status="ok" if ready else "unavailable", checks=checks)

    @router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
    async def metrics() -> Response:
        """This process's metrics, for Prometheus."""
        await _check_dependencies(backend)
        return Response(generate_latest(backend.metrics.registry), media_type=CONTENT_TYPE_LATEST)

    return router


async def _check_dependencies(backend: Backend) -> dict[str, bool]:
    checks = {"postgres": False, "nats": backend.bus.client.is_connected}
    with suppress(DatabaseUnavailableError, TimeoutError):
        async with asyncio.timeout(_CHECK_SECONDS), backend.read() as tx:
            checks["postgres"] = bool(await tx.db.scalar(select(1)))
    for dependency, up in checks.items():
        backend.metrics.dependency_up.labels(dependency).set(up)
    return checks

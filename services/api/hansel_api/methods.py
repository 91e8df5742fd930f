"""Answers a wrong method with every method that the path takes. Starlette names only those of its first route."""

from fastapi import FastAPI, Request, Response
from starlette.routing import Match

from hansel_api.problems import problem

_METHODS = ("GET", "HEAD", "POST", "PUT", "DELETE")


def install(app: FastAPI) -> None:
    async def refuse(request: Request, _: Exception) -> Response:
        allowed = ", ".join(
            method
            for method in _METHODS
            if any(route.matches({**request.scope, "method": method})[0] == Match.FULL for route in app.routes)
        )
        return problem(405, f"This path takes {allowed}, and not {request.method}.", {"Allow": allowed})

    app.add_exception_handler(405, refuse)

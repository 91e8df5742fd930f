"""Shows the api's problem documents to people as pages."""

from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response

from hansel.contracts.resources import Problem
from hansel_api import problems
from hansel_api.web.responses import render, see_other


def install(app: FastAPI) -> None:
    for kind, handler in list(app.exception_handlers.items()):
        if handler is problems.handle_error:
            app.add_exception_handler(kind, _handle_error)


async def _handle_error(request: Request, error: Exception) -> Response:
    response = await problems.handle_error(request, error)
    if request.url.path.startswith("/v1/") or "json" in request.headers.get("accept", ""):
        return response
    if response.status_code == 401:
        wanted = request.url.path + (f"?{request.url.query}" if request.url.query else "")
        return see_other("/signin?" + urlencode({"next": wanted}) if request.method == "GET" else "/signin")
    page = render(
        request, "error.html", response.status_code, problem=Problem.model_validate_json(bytes(response.body))
    )
    page.headers.update({name: value for name, value in response.headers.items() if name in ("allow", "retry-after")})
    return page

"""Pages and redirects, with the headers that keep anything from a log from running."""

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse

from hansel_api.web.assets import asset_url
from hansel_api.web.view.templating import templates

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    # Not no-referrer: under it browsers send `Origin: null` with forms, which the origin check would refuse.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}


def render(request: Request, template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    visitor = getattr(request.state, "visitor", None)
    page = templates().get_template(template)
    return HTMLResponse(
        page.render(path=request.url.path, visitor=visitor, asset=asset_url, **context), status, _HEADERS
    )


def see_other(url: str) -> RedirectResponse:
    return RedirectResponse(url, 303)

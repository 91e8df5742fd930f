"""Styles and scripts, under an address that changes with their content, so that browsers may keep them for good."""

import hashlib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from fastapi import APIRouter, Response

from hansel.errors import NotFoundError
from hansel_api.web.view.styles import APP_SHEETS, stylesheet

router = APIRouter()

_MEDIA_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@dataclass(frozen=True)
class _Assets:
    files: dict[str, bytes]
    version: str


@cache
def _assets() -> _Assets:
    static = files("hansel_api") / "static"
    found = {file.name: file.read_bytes() for file in static.iterdir() if file.name.endswith((".js", ".svg"))}
    found["hansel.css"] = stylesheet(APP_SHEETS).encode()
    digest = hashlib.sha256(b"".join(found[name] for name in sorted(found)))
    return _Assets(found, digest.hexdigest()[:12])


def asset_url(name: str) -> str:
    return f"/static/{_assets().version}/{name}"


@router.get("/static/{version}/{name}")
async def read_asset(version: str, name: str) -> Response:
    assets = _assets()
    if name not in assets.files:
        raise NotFoundError("There is no such file.")
    # During a rolling upgrade, a page from one release may ask a replica of another.
    caching = "public, max-age=31536000, immutable" if version == assets.version else "no-store"
    headers = {"Cache-Control": caching, "X-Content-Type-Options": "nosniff"}
    return Response(assets.files[name], headers=headers, media_type=_MEDIA_TYPES[name.rpartition(".")[2]])

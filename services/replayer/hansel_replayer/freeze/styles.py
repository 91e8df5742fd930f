"""Makes CSS self-contained: every address in it becomes the bytes that it named, or nothing."""

import base64
import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urldefrag, urljoin

_URL = r"""url\(\s*+(?:"(?P<double>(?:[^"\\]|\\.)*+)"|'(?P<single>(?:[^'\\]|\\.)*+)'|(?P<bare>[^)\s]*+))\s*\)"""
_REFERENCE = re.compile(
    rf"""/\*.*?(?:\*/|\Z)|@namespace[^;]*+;|(?P<import>@import\s*+)?(?:{_URL}|(?(import)["'](?P<named>[^"']*+)["']|(?!)))"""
    r"(?(import)(?P<condition>[^;]*+);?)",
    re.IGNORECASE | re.DOTALL,
)
_LAYER = re.compile(r"\s*layer(?:\(([^)]*)\))?")
_MAX_IMPORT_DEPTH = 4
_NOTHING = "data:,"


@dataclass(frozen=True)
class Resource:
    media_type: str
    body: bytes
    url: str
    """Where it was found, after any redirects."""


class Inliner:
    """Embeds `resources` until `budget` bytes are spent."""

    def __init__(self, resources: Mapping[str, Resource], budget: float) -> None:
        self._resources = resources
        self._budget = budget

    def data_url(self, reference: str, base: str) -> str:
        """A `data:` URL for what `reference` names; an empty one if that was never loaded or does not fit."""
        if reference.startswith("data:"):
            return reference if self._spend(len(reference)) else _NOTHING
        resource = self.find(reference, base)
        if resource is None or not self._spend(len(resource.body) * 4 / 3):
            return _NOTHING
        is_media = re.fullmatch(r"(image|font)/[\w.+-]+", resource.media_type)
        media_type = resource.media_type if is_media else "application/octet-stream"
        return f"data:{media_type};base64,{base64.b64encode(resource.body).decode()}"

    def find(self, reference: str, base: str) -> Resource | None:
        try:
            url = urldefrag(urljoin(base, reference.strip())).url
        except ValueError:
            return None
        return self._resources.get(url) or self._resources.get(url.replace(" ", "%20"))

    def sheet(self, reference: str, base: str, depth: int = 0) -> str:
        """The style sheet that `reference` names."""
        resource = self.find(reference, base)
        if resource is None or depth > _MAX_IMPORT_DEPTH or not self._spend(len(resource.body)):
            return ""
        return self.css(resource.body.decode("utf-8-sig", errors="replace"), resource.url, depth)

    def css(self, css: str, base: str, depth: int = 0) -> str:
        def inline(match: re.Match[str]) -> str:
            reference = match["double"] or match["single"] or match["bare"] or match["named"] or ""
            if match["import"]:
                return _conditional(self.sheet(reference, base, depth + 1), match["condition"])
            if match[0].startswith(("/*", "@")) or reference.startswith(("#", "data:")):
                return match[0] if not reference.startswith("data:") or self._spend(len(reference)) else "none"
            return f'url("{self.data_url(reference, base)}")'

        # No element is ever defined without scripts, and pages hide those that are not.
        return _REFERENCE.sub(inline, css).replace(":defined", ":is(*)")

    def _spend(self, size: float) -> bool:
        if size > self._budget:
            return False
        self._budget -= size
        return True


def _conditional(css: str, condition: str) -> str:
    """The rules of an imported sheet, under the layer and media query of its import."""
    if layer := _LAYER.match(condition):
        css, condition = f"@layer {layer[1] or ''}{{{css}}}", condition[layer.end() :]
    media = condition.strip()
    return f"@media {media}{{{css}}}" if media and not media.startswith("supports") else css

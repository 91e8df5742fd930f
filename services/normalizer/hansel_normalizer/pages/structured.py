"""Tool results in JSON: envelopes around text, fetched pages, and lists of search results."""

from collections.abc import Iterator
from typing import Any

from hansel_normalizer.loose import Object, as_list, as_object, as_text, decoded, dig, first, objects, text_at
from hansel_normalizer.pages.view import View

_ENVELOPES = ("results", "result", "output", "content", "data", "observation", "value", "response", "text", "kwargs")
_BOOKKEEPING = frozenset({
    "_meta", "isError", "is_error", "success", "status", "type", "id", "score", "structuredContent", "request_id",
    "response_time", "encrypted_content", "encrypted_index", "record_type", "favicon", "searchParameters", "query",
    "follow_up_questions", "images", "lc", "position", "tool_use_id", "media_type",
})  # fmt: skip
_URLS = ("url", "page_url", "current_url", "final_url", "sourceURL")
_BODIES = ("markdown", "raw_content", "page_content", "page_text", "text", "snapshot", "content", "body", "html")
_SELF_EXPLAINING = frozenset({"title", "text", "content", "snippet", "url", "link", "raw_content", "page_content"})
_DEEPEST = 30


def unwrap(value: Any) -> Any:
    """What is left when envelopes, content blocks and repeated encoding are taken off."""
    for _ in range(_DEEPEST):
        value = decoded(value)
        blocks = as_list(value)
        wrapped = [key for key in as_object(value) if key not in _BOOKKEEPING and value[key] is not None]
        if blocks and all(dig(block, "type") in ("text", "input_text", "image", "input_image") for block in blocks):
            value = "\n".join(filter(None, (text_at(block, "text") for block in blocks)))
        elif len(wrapped) == 1 and wrapped[0] in _ENVELOPES:
            value = value[wrapped[0]]
        else:
            break
    return value


def failure(value: Any) -> str | None:
    """The error that a result consists of, if it does."""
    found = as_object(value)
    return text_at(found, "error") if found.get("error") and not first(found, *_ENVELOPES, *_BODIES) else None


def fetched_pages(value: Any) -> list[View]:
    """The pages in a result that gives each with its address. Their text is as yet unread."""
    candidates = [value] if isinstance(value, dict) else []
    candidates += objects(value) or objects(first(value, "results", "pages", "data"))
    return [view for view in map(_page, candidates) if view]


def _page(found: Object) -> View | None:
    about = found.get("metadata")
    url = first(found, *_URLS) or first(about, *_URLS, "source")
    if not isinstance(url, str):
        return None
    body = first(found, *_BODIES)
    # A fetched document, as Anthropic's server tool returns it, is one level further in.
    text = text_at(dig(body, "source"), "data") or as_lines(body)
    title = text_at(found, "title") or text_at(about, "title") or text_at(body, "title")
    if not text and set(found) - {*_URLS, *_BOOKKEEPING, *_BODIES, "title", "summary", "extract", "error"}:
        return None
    return View(url, title, text, text_at(found, "summary", "extract"), text_at(found, "error"))


def as_lines(value: Any) -> str | None:
    """JSON as the text that it stands for: a line for each value, and a blank line after each item of a list."""
    return "\n".join(_lines(value, None, 0)).strip() or None


def _lines(value: Any, key: str | None, depth: int) -> Iterator[str]:
    if isinstance(value, dict) and depth < _DEEPEST:
        for name, member in value.items():
            if name not in _BOOKKEEPING:
                yield from _lines(member, name, depth + 1)
    elif isinstance(value, list) and depth < _DEEPEST:
        for item in value:
            yield from _lines(item, key, depth + 1)
            if isinstance(item, dict | list):
                yield ""
    elif text := as_text(value):
        yield text if key is None or key in _SELF_EXPLAINING else f"{key}: {text}"

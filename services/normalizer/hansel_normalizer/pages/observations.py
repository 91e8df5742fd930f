"""Reads one observation: takes off what the harness wrapped around it, and tries each page reader."""

import json
import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from hansel_normalizer.loose import as_object, decoded, text_at
from hansel_normalizer.pages import accessibility, browser_use, devtools, html, playwright_mcp, visits, web_surfer
from hansel_normalizer.pages.structured import as_lines, failure, fetched_pages, unwrap
from hansel_normalizer.pages.view import View


class Returns(Enum):
    """What a tool's reply is, where no reader can tell from the reply itself."""

    PAGE = auto()
    SEARCH_RESULTS = auto()
    EXTRACT = auto()
    """A model's words about a page."""
    OWN_WORDS = auto()
    """The words of the agent or of its sub-agents."""
    OTHER = auto()


_READERS: tuple[Callable[[str], list[View] | None], ...] = (
    visits.read, browser_use.read, web_surfer.read, playwright_mcp.read, devtools.read, accessibility.read,
)  # fmt: skip

_COLOUR = re.compile(r"\x1b\[[0-9;]*+[A-Za-z]")
_HARNESS = re.compile(
    r"\A(?:Call id: \S+\s+)?(?:Observation:\s*)?(?:Execution logs:\n)?"
    r"|\nLast output from code snippet:\nNone\Z|(?:\A|\n)Last output from code snippet:\n"
    r"|\A<persisted-output>\n[^\n]*\n\nPreview[^\n]*\n|\n\.\.\.\n</persisted-output>\Z"
)
_REMINDER = "<system-reminder>"
_CUT_OFF_BLOCK = re.compile(r'\[\s*\{\s*"type": "text",\s*"text": "')
_SAVED = re.compile(r"\A(?:<persisted-output>\n|Error: result )[^\n]{0,200}?saved to:? (\S+)")
_ERROR = re.compile(
    r"(?:Error|ERROR|error)\b[^\n]{0,60}?:|Exit code [1-9]|MCP error|Traceback \(most|<tool_use_error>|✗ "
    r"|Failed to (?:fetch|read|load|open|navigate|retrieve)|\[(?:visit|search)\] (?:Failed|Invalid|Empty)"
    r"|The request timed out|An unexpected error occurred|No results found|Code execution failed"
    r"|Navigating to \S+ returned status code [45]"
)
_ACKNOWLEDGEMENT = re.compile(
    r"\A(?:\W{0,4}(?:Successfully |Done\b|OK\b|Clicked\b|Typed\b|Navigated\b|Scrolled\b|Pressed\b|Selected\b|Waited\b"
    r"|Took a screenshot|Screenshot (?:saved|taken)|Tool ran without|\(\w+ completed with no output"
    r"|Navigating to \S+ returned status code [23]|await page\."
    r"|(?:None|null|undefined|true|success|ok|done)$)[^\n]{0,300}+(?:\n|\Z)"
    r"|✓[^\n]*+\n?)+|\ASUCCESS:.*",
    re.DOTALL,
)
# The first line of a search within a page repeats what the agent looked for, whether or not it is there.
_ECHOED_QUERY = re.compile(
    r"\A(?:(?:No|Found \d+) (?:match|element)\w*(?: found)? (?:for|matching) |The search string |A Google search for )"
    r"[^\n]*"
)
_SUB_AGENT = "Here is the final answer from your managed agent"
_LISTED_LINKS = re.compile(r"\AWeb search results for query: [^\n]*\n+(?:[^\n]*\n+){0,3}?Links: (\[[^\n]*\])")


def saved_path(observation: str) -> str | None:
    """The file that a harness put a long reply in. It is only ever compared with paths in later calls."""
    found = _SAVED.match(observation)
    return found[1].rstrip(".") if found else None


def last_value(observation: str) -> str | None:
    """What an agent's code came to, where the harness says so."""
    _, marker, value = observation.rpartition("Last output from code snippet:\n")
    return value.strip() if marker and value.strip() != "None" else None


def recognize(text: str) -> list[View] | None:
    """The pages in text whose form shows that it comes from a browser."""
    return next((views for read in _READERS if (views := read(text)) is not None), None)


def read_observation(observation: str, returns: Returns, *, failed: bool = False) -> list[View]:
    views = _read(observation, returns, failed)
    for view in views:
        view.text = _ECHOED_QUERY.sub("", view.text or "").strip("\n") or None
    return views


def _read(observation: str, returns: Returns, failed: bool) -> list[View]:
    if returns is Returns.OWN_WORDS or _SUB_AGENT in observation[:200]:
        return []
    if saved_path(observation) and observation.startswith("Error"):
        return []
    value = unwrap(_without_harness(observation))
    if error := failure(value):
        return [View(error=error)]
    if not isinstance(value, dict | list):
        return _read_text(as_lines(value) or "", returns, failed)
    if returns is Returns.SEARCH_RESULTS:
        return _search_results(value)
    pages = [_read_body(page) for page in fetched_pages(value)] if returns is not Returns.OTHER else []
    if pages and returns is Returns.EXTRACT and "raw_content" not in observation:
        return [View(page.url, page.title, None, page.extracted or page.text, page.error) for page in pages]
    return pages or _read_text(as_lines(value) or "", returns, failed)


def _without_harness(observation: str) -> str:
    text = _COLOUR.sub("", observation).strip()
    if text.endswith("</system-reminder>"):
        text = text.partition(_REMINDER)[0].rstrip()
    text = _HARNESS.sub(lambda found: "\n" if found[0].endswith("snippet:\n") else "", text).strip("\n")
    if (block := _CUT_OFF_BLOCK.match(text)) and isinstance(decoded(text), str):
        # The preview of a saved reply stops in the middle of its JSON.
        whole_lines = text[block.end() :].rpartition("\\n")[0]
        try:
            return str(json.loads(f'"{whole_lines}"'))
        except ValueError:
            pass
    return text


def _read_text(text: str, returns: Returns, failed: bool) -> list[View]:
    if returns is Returns.PAGE and (views := html.read(text)):
        return views
    if (views := recognize(text)) is not None:
        return views
    if failed or _ERROR.match(text):
        return [View(error=text or "the call failed")]
    if links := _LISTED_LINKS.match(text):
        return [View(text=as_lines(decoded(links[1])), extracted=text[links.end() :].strip() or None)]
    text = _ACKNOWLEDGEMENT.sub("", text).strip()
    if not text or returns is Returns.OTHER:
        return []
    return [View(extracted=text.rpartition("</think>")[2].strip()) if returns is Returns.EXTRACT else View(text=text)]


def _read_body(page: View) -> View:
    for inner in (html.read(page.text or "") or recognize(page.text or "") or [])[-1:]:
        page.text, page.title = inner.text, page.title or inner.title
    return page


def _search_results(value: Any) -> list[View]:
    """Some search services put a model's answer beside the results."""
    written = text_at(value, "answer", "summary")
    results = {key: item for key, item in as_object(value).items() if key not in ("answer", "summary")}
    return [View(text=as_lines(results if isinstance(value, dict) else value), extracted=written)]

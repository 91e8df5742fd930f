"""browser-use's account of a page, and what its extraction action writes."""

import re

from hansel_normalizer.pages.view import View

_ELEMENTS = re.compile(r"^\s?Interactive elements[^\n]*:\n", re.MULTILINE)
_AFTER_PAGE = re.compile(r"\n\s*(?:Current step: \d|Current date and time: |Action (?:result|error) \d+/\d+: )")
_CURRENT_URL = re.compile(r"^\s?Current url: (\S+)", re.MULTILINE | re.IGNORECASE)
_CURRENT_TAB = re.compile(r"^Current tab: (\w+)", re.MULTILINE)
_TAB = re.compile(r"^Tab (\w+): (\S+) - ", re.MULTILINE)
_RESULT = re.compile(r"Action (result|error)(?: \d+/\d+)?: ")
_EXTRACT = re.compile(
    r"(?:<url>\n(?P<tagged>\S+)\n</url>\n<query>\n.{0,5000}?\n</query>\n<(?:structured_)?result>\n"
    r"|Page Link: (?P<linked>\S+)\nQuery: .{0,5000}?\nExtracted Content:\n"
    r"|\W{0,4}Extracted (?:from page|page as (?P<verbatim>\w+)|page content)\n?: ?)",
    re.DOTALL,
)
_EXTRACTION_PROMPT = re.compile(
    r"(?:Your task is to extract the content of the page|You convert websites into structured information|<query>\n)"
    r".{0,8000}?(?:, Page: |\nWebsite:\n|<webpage_content>\n)",
    re.DOTALL,
)


def read(observation: str) -> list[View] | None:
    """A state message, an action's result or an extraction prompt."""
    if result := _RESULT.match(observation):
        rest = observation[result.end() :]
        return [View(error=rest)] if result[1] == "error" else read_extract(rest) or []
    if prompt := _EXTRACTION_PROMPT.match(observation):
        return [View(text=observation[prompt.end() :].removesuffix("\n</webpage_content>"))]
    if state := read_state(observation):
        # The result of the step before is shown once, after the page or in a part of its own.
        _, marker, results = observation.rpartition("<read_state>\n")
        shown_once = re.sub(r"</?read_state(?:_\d+)?>\n?", "", results) if marker else ""
        return [*(read_extract(shown_once.strip()) or []), state]
    return read_extract(observation)


def is_extraction_prompt(text: str) -> bool:
    return _EXTRACTION_PROMPT.match(text) is not None


def read_state(message: str) -> View | None:
    """The page alone. The rest of the message is the task and the agent's own history, which prove nothing."""
    _, tagged, state = message.rpartition("<browser_state>\n")
    state = state.partition("</browser_state>")[0]
    elements = _ELEMENTS.search(state)
    heading = state[: elements.start()] if elements else state
    addresses = _CURRENT_URL.findall(heading)
    if not tagged and not (addresses and (elements or "[Start of page]" in state)):
        return None
    if elements:
        text = state[elements.end() :]
    else:
        text = state[state.index("[Start of page]") :] if "[Start of page]" in state else state * (not addresses)
    text = _AFTER_PAGE.split(text, maxsplit=1)[0].strip()
    url = addresses[-1] if addresses else _current_tab(heading)
    return View(url=url, title=_title(heading, url), text=None if text in ("", "empty page") else text)


def _current_tab(heading: str) -> str | None:
    tabs = dict(_TAB.findall(heading))
    current = _CURRENT_TAB.search(heading)
    return tabs.get(current[1]) if current else next(iter(tabs.values())) if len(tabs) == 1 else None


def _title(heading: str, url: str | None) -> str | None:
    listed = heading.partition(f"url='{url}', title=")[2]
    found = re.match(r"""(['"])(.{1,500}?)\1[,)]""", listed)
    return found[2] if found else None


def read_extract(result: str) -> list[View] | None:
    """The result of an extraction, less the agent's own query. Early versions returned the page itself."""
    found = _EXTRACT.match(result)
    if not found:
        return None
    content = re.sub(r"</(?:structured_)?result>\Z", "", result[found.end() :].strip()).strip() or None
    return [
        View(text=content) if found["verbatim"] else View(url=found["tagged"] or found["linked"], extracted=content)
    ]

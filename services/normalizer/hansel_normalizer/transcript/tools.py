"""What a tool call does in a browser, and what its reply is. Every agent names its tools anew, so words decide."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from hansel.contracts.trajectory import Action, ActionType, Target
from hansel_normalizer.loose import Object, as_list, as_text, decoded, dig, first, objects, text_at
from hansel_normalizer.pages.elements import Element
from hansel_normalizer.pages.observations import Returns
from hansel_normalizer.transcript.events import Call

FindElement = Callable[[str], Element | None]

_ANSWERING = re.compile(
    r"final (?:answer|result|output|response)|submit (?:answer|result)|^(?:done|finish|submit|answer|terminate|stop"
    r"|complete task|task complete|attempt completion|structured output|send msg to user|return result)$"
)
_ABOUT_AN_ANSWER = ("success", "files_to_display", "status")
_DELEGATING = re.compile(
    r"\b(?:agent|subagent|research|researcher|task|transfer|handoff|delegate|think|todo|memory|plan|note)s?\b"
)
_LOCAL = re.compile(r"\b(?:file|files|tool|tools|code|glob|grep|write|edit|console|network|close|install|resize)\b")
_BROWSING = re.compile(r"\b(?:browser|page|computer|playwright|puppeteer|chrome|devtools)\b")
_BY_MODEL = re.compile(r"\b(?:summar\w+|llm|ask|extract(?! (?:text|links|html|markdown))|inspect file|qa|visualizer)\b")
_VERBS: tuple[tuple[ActionType, str], ...] = (
    ("back", r"\bback\b"),
    ("switch_tab", r"\bswitch\b|select (?:page|tab)|tabs? (?:select|focus)|^tab$"),
    ("select", r"\bselect\b"),
    ("check", r"^(?:browser |set )?(?:un)?check(?:ed)?$"),
    ("click", r"\b(?:dbl)?click\b|^tap$"),
    ("type", r"\b(?:type|fill|input|insert text|sequentially)\b"),
    ("press", r"\b(?:press|keypress|keys?|hotkey)\b"),
    ("scroll", r"\bscroll\b|\bwheel\b|page (?:up|down)|^find text$"),
    ("wait", r"\b(?:wait|sleep)\b"),
    ("extract", r"\b(?:search|find)(?: in| on)? page\b"),
    ("search", r"search|\b(?:google|bing|serp\w*|tavily|duckduckgo|retriev(?:e|er|al)|wikipedia)\b"),
    (
        "extract",
        r"\b(?:snapshot|screenshot|eval\w*|js|javascript|text|html|markdown|content|page|pages|webpage|web|scrape|crawl"
        r"|fetch|find|lookup|docs?|observe|tree|dropdown|dom|url|title)\b",
    ),
)
_REFERENCES = ("ref", "uid", "index", "element_id", "element_index", "bid", "target_id", "target", "id")
_LOOKS_LIKE_A_REFERENCE = re.compile(r"(?:@|uid=|ref=)?(?:f\d+)?[a-z]?\d+(?:_\d+)?", re.ASCII)


@dataclass
class Intent:
    actions: list[Action] = field(default_factory=list)
    returns: Returns = Returns.OTHER
    leads_to: str | None = None
    """The address that the call opens, which may be relative."""


def interpret(call: Call, find_element: FindElement) -> Intent:
    name, arguments = _words(call), call.arguments
    if _ANSWERING.search(name) and not first(arguments, "selector", *_REFERENCES):
        return Intent([Action(type="answer", value=_answer(arguments))], Returns.OWN_WORDS)
    other = [Action(type="other", value=call.name)]
    by_model = bool(_BY_MODEL.search(name) or first(arguments, "prompt", "goal", "question", "instruction"))
    verb = next((kind for kind, pattern in _VERBS if re.search(pattern, name)), None)
    if _DELEGATING.search(name) and not _BROWSING.search(name):
        return Intent(other, Returns.OWN_WORDS)
    if urls := _urls(arguments, name, verb):
        returns = Returns.EXTRACT if by_model or (verb != "search" and "query" in arguments) else Returns.PAGE
        return Intent([Action(type="navigate", value=url) for url in urls], returns, urls[-1])
    # A tool that is handed the text to work on returns the agent's copy of the page, not the page.
    by_model = by_model or (verb == "extract" and bool(first(arguments, "content", "html", "markdown")))
    if by_model and verb in (None, "extract", "search") and "search" not in name:
        return Intent([Action(type="extract", value=text_at(arguments, "goal", "query", "question"))], Returns.EXTRACT)
    if verb is None or (_LOCAL.search(name) and verb in ("search", "extract", "type")):
        return Intent(other, Returns.PAGE if _BROWSING.search(name) and not _LOCAL.search(name) else Returns.OTHER)
    if verb == "search":
        return Intent([Action(type="search", value=query) for query in _queries(arguments)], Returns.SEARCH_RESULTS)
    return _on_the_page(verb, name, call, find_element)


def _words(call: Call) -> str:
    """The tool's name in lower-case words. A tool that does many things has the name of this one as an argument."""
    name = call.name.rpartition("__")[2]
    chosen = first(call.arguments, "action", "action_type") or call.arguments.get("type")
    if isinstance(chosen, str) and re.search(r"(?i)computer|browser(?:_tabs|_use)?$|navigate.page|^web_search$", name):
        name = f"{'page' if 'navigate' in name else name.replace('web_search', 'web')} {chosen}"
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+", name[:200])).lower()


def _answer(arguments: Object) -> str | None:
    given = {key: value for key, value in arguments.items() if value is not None and key not in _ABOUT_AN_ANSWER}
    named = first(given, "answer", "final_answer", "final_result", "text", "result", "response", "data")
    return as_text(named if named is not None else next(iter(given.values())) if len(given) == 1 else given or None)


def _urls(arguments: Object, name: str, verb: ActionType | None) -> list[str]:
    if verb in ("back", "wait", "switch_tab", "click", "type", "select") or name.split()[-1:] == ["find"]:
        return []
    given = decoded(first(arguments, "url", "urls", "link", "href", "uri", "page_url", "address"))
    if given is None and re.match(r"https?://\S+$", text_at(arguments, "input") or ""):
        given = arguments["input"]
    urls = [url.strip() for url in as_list(given) or [given] if isinstance(url, str) and url.strip()]
    return [f"https://{url}" if re.match(r"[\w-]+(?:\.[\w-]+)+(?:/|$)", url) else url for url in urls]


def _queries(arguments: Object) -> list[str | None]:
    given = first(arguments, "query", "queries", "q", "search_query", "search_term", "keywords", "input")
    if given is None:
        given = " ".join(value for value in arguments.values() if isinstance(value, str))
    return [as_text(query) for query in as_list(given) or [given]]


def _on_the_page(verb: ActionType, name: str, call: Call, find_element: FindElement) -> Intent:
    arguments = call.arguments
    if fields := objects(first(arguments, "fields", "elements")):
        return Intent([_filled(entry, find_element) for entry in fields], Returns.PAGE)
    element = _element(arguments, find_element) if verb not in ("switch_tab", "extract", "wait", "back") else None
    target = call.target or (element.target if element else None)
    if verb == "scroll" and target and not (target.role or target.name or target.selector):
        target = None
    if verb == "type" and target and target.role in ("listbox", "select"):
        verb = "select"
    actions = [Action(type=verb, target=target, value=_value(verb, name, arguments))]
    if verb == "type" and (first(arguments, "submit", "press_enter") or "submit" in name):
        actions.append(Action(type="press", target=target and target.model_copy(), value="Enter"))
    return Intent(actions, Returns.PAGE, element.link if element and verb == "click" else None)


def _filled(entry: Object, find_element: FindElement) -> Action:
    kinds: dict[str, ActionType] = {"checkbox": "check", "radio": "check", "combobox": "select"}
    element = _element(entry, find_element)
    kind = kinds.get(text_at(entry, "type") or "", "type")
    return Action(type=kind, target=element.target if element else None, value=text_at(entry, "value"))


def _element(arguments: Object, find_element: FindElement) -> Element | None:
    reference = text_at(arguments, *_REFERENCES, "element") or ""
    is_reference = bool(_LOOKS_LIKE_A_REFERENCE.fullmatch(reference[:20]))
    if is_reference and (found := find_element(reference)):
        return found
    selector = text_at(arguments, "selector", "css_selector", "xpath") or (
        None if is_reference else text_at(arguments, "target")
    )
    described = text_at(arguments, "element", "element_description")
    point = as_list(first(arguments, "coordinate", "coordinates")) or [
        first(arguments, "x", "coordinate_x"),
        first(arguments, "y", "coordinate_y"),
    ]
    at = f"point ({dig(point, 0)}, {dig(point, 1)})" if dig(point, 1) is not None else None
    target = Target(
        role=text_at(arguments, "role"),
        name=text_at(arguments, "name", "label"),
        selector=selector,
        description=at if not described or _LOOKS_LIKE_A_REFERENCE.fullmatch(described[:20]) else described,
    )
    return Element(target) if target != Target() else None


def _value(verb: ActionType, name: str, arguments: Object) -> str | None:
    if verb == "scroll":
        return _scrolled(name, arguments)
    if verb == "check":
        return "false" if "uncheck" in name or arguments.get("checked") is False else "true"
    if verb == "press":
        keys = first(arguments, "key", "keys", "text", "value", "input")
        return "+".join(_key(str(key)) for key in as_list(keys) or [keys] if key is not None) or None
    if verb in ("type", "select"):
        given = first(arguments, "text", "value", "values", "option", "text_value", "input")
        return as_text(dig(given, 0) if isinstance(given, list) else given)
    return None


def _key(name: str) -> str:
    """A key as browsers name it."""
    known = {"return": "Enter", "ctrl": "Control", "cmd": "Meta", "esc": "Escape"}
    return "+".join(
        known.get(key.lower(), key.title() if key.isupper() and len(key) > 1 else key) for key in name.split("+")
    )


def _scrolled(name: str, arguments: Object) -> str:
    """`up`, `down`, or the text that was scrolled to."""
    if "text" in name and (text := text_at(arguments, "text")):
        return text
    distance = text_at(arguments, "delta_y", "deltaY", "scroll_y") or ""
    direction = text_at(arguments, "direction", "scroll_direction", "input") or name
    return "up" if distance.startswith("-") or arguments.get("down") is False or "up" in direction.lower() else "down"

"""The text that a browser would show of some HTML, a line for each block."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from hansel.errors import TooLargeError
from hansel_normalizer import limits
from hansel_normalizer.pages.view import View

_BLOCKS = frozenset(
    [
        "address",
        "article",
        "aside",
        "blockquote",
        "br",
        "button",
        "caption",
        "dd",
        "details",
        "dialog",
        "div",
        "dl",
        "dt",
        "fieldset",
        "figcaption",
        "figure",
        "footer",
        "form",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "header",
        "hr",
        "legend",
        "li",
        "main",
        "nav",
        "ol",
        "p",
        "pre",
        "section",
        "summary",
        "table",
        "tr",
        "ul",
    ]
)
_UNSEEN = frozenset({"head", "title", "script", "style", "template", "noscript", "svg", "iframe", "datalist"})
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_NESTING_TAG = re.compile(
    r"<(/?)(?!(?:area|br|col|dd|dt|hr|img|input|li|link|meta|option|p|path|source|td|th|tr|use|wbr)\b)[a-z]",
    re.IGNORECASE,
)
_STARTS_AS_HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|div|main|table)\b", re.IGNORECASE
)


def read(observation: str) -> list[View] | None:
    return [read_html(observation)] if _STARTS_AS_HTML.match(observation) else None


def read_html(html: str) -> View:
    _check_nesting(html)
    page = LexborHTMLParser(html)
    title = page.css_first("head > title")
    lines = (" ".join(line.split()).strip("| ") for line in "".join(_words(page.body)).split("\n"))
    return View(
        title=" ".join(title.text().split()) or None if title else None,
        text="\n".join(filter(None, lines)) or None,
    )


def _check_nesting(html: str) -> None:
    if html.count("<") <= limits.MAX_HTML_NESTING:
        return
    depth = 0
    for tag in _NESTING_TAG.finditer(html):
        depth = max(0, depth - 1) if tag[1] else depth + 1
        if depth > limits.MAX_HTML_NESTING:
            raise TooLargeError(f"a page's HTML is nested more than {limits.MAX_HTML_NESTING:,} deep. Log its text.")


def _words(root: LexborNode | None) -> Iterator[str]:
    waiting: list[LexborNode | str] = [root] if root else []
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            yield node
        elif node.is_text_node:
            yield (node.text_content or "").replace("\n", " ")
        elif node.is_element_node and not _is_hidden(node):
            if node.tag in ("input", "select", "textarea"):
                yield _control(node)
            elif node.tag == "pre":
                yield f"\n{node.text()}\n"
            else:
                edge = "\n" if node.tag in _BLOCKS else ""
                yield " | " if node.tag in ("td", "th") else edge
                waiting += [edge, *reversed(list(node.iter(include_text=True)))]


def _is_hidden(node: LexborNode) -> bool:
    attributes = node.attributes
    return node.tag in _UNSEEN or "hidden" in attributes or bool(_HIDING_STYLE.search(attributes.get("style") or ""))


def _control(node: LexborNode) -> str:
    """A form control as markup, which shows the state of the page without passing for its words."""
    attributes = node.attributes
    kind = (attributes.get("type") or "").lower()
    label = attributes.get("aria-label") or attributes.get("placeholder") or attributes.get("name")
    if kind in ("hidden", "password"):
        return ""
    if kind in ("checkbox", "radio"):
        return f' <input type="{kind}"{" checked" if "checked" in attributes else ""}> '
    if node.tag == "select":
        chosen = node.css_first("option[selected]") or node.css_first("option")
        value = chosen.text() if chosen else None
    else:
        value = node.text() if node.tag == "textarea" else attributes.get("value")
    named = {"name": label, "value": value}
    shown = "".join(
        f' {key}="{" ".join(text.replace(chr(34), chr(39)).split())}"' for key, text in named.items() if text
    )
    return f" <{node.tag}{shown}> " if shown else ""

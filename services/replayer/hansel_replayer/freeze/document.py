"""Writes the tree from copying.js as HTML that can run nothing and fetch nothing.

The tree comes from the page's own JavaScript world, so none of it is trusted. Every `<` in the output is one that this
module wrote for a tag that it allows, so no way of parsing the result can find another. A policy in its head forbids
scripts and the network a second time, for when the file is opened outside our sandbox.
"""

import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from hansel_replayer.freeze.looks import LOOKS, Look
from hansel_replayer.freeze.own_styles import SCROLL_STYLES, mark_styles
from hansel_replayer.freeze.styles import Inliner

Node = str | dict[str, Any]

POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; form-action 'none'; base-uri 'none'"
)
_DROPPED = frozenset({
    "script", "noscript", "template", "meta", "base", "link", "object", "embed", "applet", "param", "source", "track",
    "portal", "fencedframe", "noembed", "noframes", "animate", "set", "animatemotion", "animatetransform",
})  # fmt: skip
_RENAMED = {"xmp": "pre", "plaintext": "pre", "listing": "pre", "frame": "iframe", "frameset": "body"}
_VOID = frozenset({"area", "br", "col", "hr", "img", "input", "wbr"})
_DROPPED_ATTRIBUTES = frozenset({
    "href", "xlink:href", "src", "srcset", "srcdoc", "action", "formaction", "ping", "background", "poster", "data",
    "manifest", "codebase", "longdesc", "attributionsrc", "xml:base", "autofocus", "autoplay", "loading", "download",
    "target", "sandbox", "allow", "nonce", "is", "style", "data-hansel",
})  # fmt: skip
_NAME = re.compile(r"[a-zA-Z_][\w:.-]*", re.ASCII)
_ESCAPED_BRACKET = r"\\3c "
_NO_MARKUP_INSIDE = frozenset({"option", "textarea", "title", "svg"})


class DocumentWriter:
    """Writes one frame. `frames` holds the finished copies of those inside it, by number."""

    def __init__(self, inliner: Inliner, looks: Mapping[str, Look], frames: Mapping[int, str]) -> None:
        self._inliner = inliner
        self._looks = looks
        self._frames = frames
        self._out: list[str] = []
        self._base = ""
        self._anchored: set[str] = set()
        self._tag_places: dict[str, int] = {}
        self._symbols: dict[str, str] = {}

    def write(self, page: Mapping[str, Any]) -> str:
        self._base = str(page["base"])
        root = page["root"]
        self._out = [
            "" if page["quirks"] else "<!doctype html>",
            f'<html{self._attributes(root, "html")}><head><meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
            f'<meta http-equiv="x-dns-prefetch-control" content="off">{mark_styles(self._looks.values())}',
        ]
        for child in root["children"]:
            is_head = isinstance(child, dict) and child.get("tag") == "head"
            self._write_all(child["children"] if is_head else [child], plain=False)
        for name, place in self._tag_places.items():
            self._out[place] += f'<hansel-tag data-look="{self._looks[name].name}"></hansel-tag>'
        if self._symbols:
            self._out.append('<svg width="0" height="0" style="position:absolute"><defs>')
            self._out += [*self._symbols.values(), "</defs></svg>"]
        return "".join([*self._out, SCROLL_STYLES, "</html>"])

    def _write_all(self, nodes: Sequence[Node], plain: bool) -> None:
        for node in nodes:
            if isinstance(node, str):
                self._out.append(escape(node, quote=False))
            elif "pieces" in node:
                self._write_marked(node["pieces"], plain)
            elif node["tag"] == "style":
                self._write_style(node)
            elif node.get("misplaced"):
                # The parser closes nothing across this obsolete tag, which does nothing else.
                self._out.append('<applet style="display:contents">')
                self._write_element(node, plain)
                self._out.append("</applet>")
            else:
                self._write_element(node, plain)

    def _write_style(self, node: dict[str, Any]) -> None:
        href = node.get("href")
        css = self._inliner.sheet(href, self._base) if href else self._inliner.css(node.get("css") or "", self._base)
        media = f' media="{escape(node["media"])}"' if node.get("media") else ""
        # Only `<` before a letter, `/`, `!` or `?` can open a tag. In a media query it is a comparison, and stays.
        self._out.append(f"<style{media}>{re.sub(r'<(?=[a-zA-Z/!?])', _ESCAPED_BRACKET, css)}</style>")

    def _write_element(self, node: dict[str, Any], plain: bool) -> None:
        tag = _RENAMED.get(node["tag"].lower(), node["tag"])
        if not _NAME.fullmatch(tag) or tag.lower() in _DROPPED or tag.lower() == "style":
            return
        self._out.append(f"<{tag}{self._attributes(node, tag.lower())}>")
        if "shadow" in node:
            self._out.append(f'<template shadowrootmode="open">{mark_styles(self._looks.values())}')
            self._write_all(node["shadow"], plain)
            self._out.append(f"{SCROLL_STYLES}</template>")
        if tag not in _VOID:
            self._write_all([] if tag == "iframe" else node["children"], plain or tag in _NO_MARKUP_INSIDE)
            self._out.append(f"</{tag}>")
        if not plain:
            self._tag_places |= dict.fromkeys(self._known(node), len(self._out) - 1)

    def _write_marked(self, pieces: Sequence[Node], plain: bool) -> None:
        # One wrapper keeps the pieces together where their parent is a flex box or a grid.
        self._out.append("" if plain else '<hansel-text style="all:unset!important">')
        for piece in pieces:
            text = escape(piece if isinstance(piece, str) else piece["text"], quote=False)
            names = [] if isinstance(piece, str) or plain else self._known(piece)
            if not names:
                self._out.append(text)
                continue
            look = max((self._looks[name] for name in names), key=LOOKS.index)
            fresh = [name for name in names if name not in self._anchored]
            self._anchored.update(fresh)
            anchors = "".join(f'<hansel-anchor id="hansel-{escape(name)}"></hansel-anchor>' for name in fresh[1:])
            identity = f' id="hansel-{escape(fresh[0])}"' if fresh else ""
            self._out.append(f'{anchors}<mark data-hansel="{look.name}"{identity}>{text}</mark>')
            self._tag_places |= dict.fromkeys(names, len(self._out) - 1)
        self._out.append("" if plain else "</hansel-text>")

    def _known(self, node: dict[str, Any]) -> list[str]:
        return [name for name in node.get("marks", []) if name in self._looks]

    def _attributes(self, node: dict[str, Any], tag: str) -> str:
        given: dict[str, str] = {name: str(value) for name, value in node["attributes"].items()}
        kept = {
            name: value
            for name, value in given.items()
            if _NAME.fullmatch(name) and name.lower() not in _DROPPED_ATTRIBUTES and not name.lower().startswith("on")
        }
        kept |= self._references(node, tag, given)
        styles = [given.get("style", ""), *node.get("css", [])]
        if node.get("scroller"):
            kept["data-hansel-scroller"] = ""
            styles.append("scroll-behavior:auto!important;scroll-padding:0!important")
        if margins := node.get("anchor"):
            kept["data-hansel-anchor"] = ""
            styles.append(f"scroll-margin:{' '.join(f'{float(m):.1f}px' for m in margins)}!important")
        if names := self._known(node):
            kept["data-hansel"] = self._looks[names[0]].name
            if names[0] not in self._anchored and "id" not in kept:
                kept["id"] = f"hansel-{names[0]}"
                self._anchored.add(names[0])
        if style := ";".join(filter(None, styles)):
            kept["style"] = self._inliner.css(style, self._base)
        return "".join(f' {name}="{escape(value)}"' for name, value in kept.items())

    def _references(self, node: dict[str, Any], tag: str, given: Mapping[str, str]) -> dict[str, str]:
        """What replaces the attributes that pointed outside the document."""
        href = given.get("href") or given.get("xlink:href")
        if tag == "a" and href is not None:
            return {"href": "#_", "target": "_blank"}  # It keeps its looks, and a sandbox opens no tab.
        if tag in ("img", "input") and given.get("src"):
            return {"src": self._inliner.data_url(given["src"], self._base)}
        if tag == "video" and given.get("poster"):
            return {"poster": self._inliner.data_url(given["poster"], self._base)}
        if tag == "iframe":
            return {"sandbox": "", "srcdoc": self._frames.get(node.get("frame", -1), "")}
        if href and href.startswith("#"):
            return {"href": href}
        if href and tag == "image":
            return {"href": self._inliner.data_url(href, self._base)}
        return {"href": self._adopt_symbol(href)} if href and tag == "use" else {}

    def _adopt_symbol(self, href: str) -> str:
        """Moves an icon from a sprite file into the document, since `<use>` may not point at a `data:` URL."""
        name = href.partition("#")[2]
        sprite = self._inliner.find(href, self._base)
        if sprite and name not in self._symbols and _NAME.fullmatch(name):
            symbol = LexborHTMLParser(sprite.body.decode(errors="replace")).css_first(f'[id="{name}"]')
            self._symbols[name], out, self._out = "", self._out, []
            self._write_all([_as_tree(symbol)] if symbol else [], plain=True)
            self._symbols[name], self._out = "".join(self._out), out
        return f"#{name}"


def _as_tree(element: Any) -> dict[str, Any]:
    attributes = {name: value or "" for name, value in element.attributes.items()}
    return {"tag": element.tag, "attributes": attributes, "children": [_as_tree(child) for child in element.iter()]}

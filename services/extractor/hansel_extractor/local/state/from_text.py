"""Reads state from the controls and captions in a page's text, however the agent printed them."""

import re
from collections.abc import Iterator
from itertools import islice

from hansel_extractor.local.state.orders import order_named
from hansel_extractor.local.state.setting import Setting, kind_of
from hansel_extractor.local.visits.quote import Quote, View
from hansel_extractor.local.visits.visit import Visit

_TREE_CONTROL = re.compile(
    r"""\b(?P<role>searchbox|textbox|combobox|spinbutton|slider|checkbox|radio|switch|option|tab)
        [ ]["'](?P<label>[^"\n]{1,120})["'](?P<rest>[^\n]{0,400}+)""",
    re.VERBOSE,
)
_TREE_VALUE = re.compile(r"""\bvalue(?:=|: )["']?(?P<quoted>[^"\n]{1,200}+)|^(?: \[[^\]]*+\])*+: (?P<plain>.{1,200})""")
_ELEMENT = re.compile(r"<(?P<tag>input|select|option|button|div|span|li|a)\b(?P<attributes>[^<>\n]{1,600}+)>")
_ATTRIBUTE = re.compile(r'\b([a-z_-]{2,20})="([^"]{1,200}+)"')
_INNER_TEXT = re.compile(r"[^<\n]{1,120}")
_WORDED_VALUE = re.compile(r'="(?!true|false|mixed|checked|selected)[^"]*+"')
_TICKED = re.compile(r"""(?<![a-z])(?:checked|selected|pressed)(?![a-z]|(?:=|: )["']?(?:[Ff]alse|mixed))""")
_SORT_CAPTION = re.compile(r"\b(?:sort(?:ed)?(?: results)? by|order(?:ed)? by|sortiert nach|sort(?=:))\s?:?\s?")
_CAPTION_VALUE = re.compile(r"(?:(?!sort)[^\n()|·,.]){2,50}")
_TALLY = re.compile(r"(?:: | \()\d[\d,]*+(?: \w+)?\)?\Z")
_UNSET = re.compile(r"(?i)\s*(?:any|all|none|on|true|false|\[masked\])?\s*")
_TEXT_INPUTS = ("text", "search", "date", "number")
_MOST_SETTINGS = 80
_MOST_VIEWS = 4


def shown_settings(visit: Visit) -> list[Setting]:
    """The settings in the last view of a page, and those of other kinds that have scrolled out of it."""
    settings: list[Setting] = []
    for age, view in enumerate(islice(visit.views("text"), _MOST_VIEWS)):
        kinds = {setting.kind for setting in settings}
        settings += [each for each in _in_view(view) if not age or (each.in_force and each.kind not in kinds)]
    return settings


def _in_view(view: View) -> Iterator[Setting]:
    found = (setting for read in (_tree_controls, _elements, _captions) for setting in read(view))
    return islice(found, _MOST_SETTINGS)


def _captions(view: View) -> Iterator[Setting]:
    """Captions such as "Sorted by price". Of a menu of options, the first is taken to be in force."""
    passage = view.passage
    if "sort" not in passage.folded and "order" not in passage.folded:
        return
    for caption in _SORT_CAPTION.finditer(passage.folded):
        if value := _CAPTION_VALUE.match(passage.plain, caption.end()):
            name = value[0].strip()
            if not caption[0].startswith("order") or order_named(name):
                yield Setting("sort", "Sort", name, view.quote(caption.start(), value.start() + len(value[0].rstrip())))


def _tree_controls(view: View) -> Iterator[Setting]:
    for control in _TREE_CONTROL.finditer(view.passage.raw):
        role, label = control["role"], control["label"]
        if role in ("checkbox", "radio", "switch", "option", "tab"):
            ticked = bool(_TICKED.search(control["rest"]))
            if ticked or role in ("checkbox", "switch"):
                yield _choice(view, label, control.span("label"), ticked)
        elif value := _TREE_VALUE.search(control["rest"]):
            start, end = (control.start("rest") + offset for offset in value.span(value.lastgroup or 0))
            yield from _entry(view, label, start, end, is_search=role == "searchbox")


def _elements(view: View) -> Iterator[Setting]:
    raw = view.passage.raw
    for element in _ELEMENT.finditer(raw):
        ticked = _TICKED.search(_WORDED_VALUE.sub("", element["attributes"]))
        if element["tag"] != "input" and not ticked:
            continue
        named = {found[1].replace("_", "-"): found for found in _ATTRIBUTE.finditer(raw, *element.span("attributes"))}
        input_type = next((named[key][2] for key in ("type", "element-type") if key in named), "text")
        if ticked or input_type == "checkbox":
            if inner := _INNER_TEXT.match(raw, element.end()):
                yield _choice(view, inner[0], inner.span(), bool(ticked))
            elif "aria-label" in named:
                yield _choice(view, named["aria-label"][2], named["aria-label"].span(2), bool(ticked))
        elif "value" in named and input_type in _TEXT_INPUTS:
            labels = [named[key][2] for key in ("aria-label", "placeholder", "name") if key in named]
            label = next((label for label in labels if kind_of(label)), labels[0] if labels else "")
            yield from _entry(view, label, *named["value"].span(2), is_search=input_type == "search")


def _choice(view: View, label: str, span: tuple[int, int], ticked: bool) -> Setting:
    is_sort = ticked and kind_of(label) != "filter" and len(label) < 30 and order_named(label)
    quote = Quote(view.step, view.passage.source, *span)
    return Setting("sort" if is_sort else "filter", "", _TALLY.sub("", label).strip(), (quote,), in_force=ticked)


def _entry(view: View, label: str, start: int, end: int, *, is_search: bool) -> Iterator[Setting]:
    value = view.passage.raw[start:end]
    if not _UNSET.fullmatch(value):
        kind = kind_of(label) or ("query" if is_search or len(value.split()) > 3 else "filter")
        yield Setting(kind, label, value.strip(), (Quote(view.step, view.passage.source, start, end),))

"""The CSS that a frozen copy gains: its highlights, and its scroll position."""

from collections.abc import Iterable

from hansel_replayer.freeze.looks import Look

# With no script, a box is scrolled by making it snap to its anchor for a moment; it stays there once it is free.
# This goes last in the document, so that the moment begins when there is something to snap to. A link to a
# highlight wins over it.
SCROLL_STYLES = (
    "<style>@keyframes hansel-scroll{from,to{scroll-snap-type:both mandatory}}"
    "[data-hansel-scroller]:not(:has(:target)){animation:hansel-scroll .6s!important}"
    "[data-hansel-scroller] *{scroll-snap-align:none!important}"
    "[data-hansel-anchor][data-hansel-anchor]{scroll-snap-align:start!important}</style>"
)
_TAG_LAYOUT = "all:initial;display:inline-block;margin:0 4px 0 9px;vertical-align:middle;align-self:center"


def mark_styles(looks: Iterable[Look]) -> str:
    """The rules for `looks`. A tag's words are generated, so the copy's text stays the page's own."""
    rules = (
        _rule(f"mark[data-hansel={look.name}]", "all:unset", look.ink, look.border, "scroll-margin:30vh")
        + _rule(f":not(mark)[data-hansel={look.name}]", look.frame)
        + _rule(f"hansel-tag[data-look={look.name}]", _TAG_LAYOUT, look.tag)
        + _rule(f"hansel-tag[data-look={look.name}]::after", f'content:"{look.label}"')
        for look in dict.fromkeys(looks)
    )
    # Important rules in the first layer outrank all of the page's, however specific.
    return f"<style>@layer hansel{{{''.join(rules)}}}</style>"


def _rule(selector: str, *declarations: str) -> str:
    return f"{selector}{{{';'.join(declarations).replace(';', '!important;')}!important}}"

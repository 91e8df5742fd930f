"""Recognizes pages that stood in the agent's way: bot walls, sign-in and consent forms, errors and redirects."""

import re
from typing import Literal

from hansel_extractor.local.text.words import fold
from hansel_extractor.local.visits.visit import Visit

Obstacle = Literal["blocked", "redirect"]

_SHORT_PAGE = 1500
"""A longer text that holds these phrases is a page about such things, or has a banner on it."""

_WALL = re.compile(
    r"""(?<![a-z])(?:
        access\ (?:denied|to\ this\ page\ has\ been\ denied) | (?:you\ have|you've|has)\ been\ blocked
      | request\ (?:was\ )?blocked | (?:are\ you|you(?:'re|\ are)\ not|i'm\ not)\ a\ robot | robot\ check
      | (?:verify|verifying|confirm|prove)\ (?:that\ )?you(?:'re|\ are)\ (?:a\ )?human | checking\ your\ browser
      | unusual\ traffic | automated\ (?:traffic|access|requests) | characters\ you\ see | press\ (?:&|and)\ hold
      | too\ many\ requests | (?:sign|log)\ in\ to\ (?:continue|view|see) | ^just\ a\ moment | ^attention\ required
      | (?:page|file)\ (?:was\ )?not\ found | ^not\ found$ | \b(?:40[0134]|410|429|50[0234])\b[\s:|-]{1,4}
        (?:error|not\ found|forbidden|unauthorized|bad|gone|internal|service|gateway) | error\ [45]\d\d\b
      | (?:internal\ server|privacy)\ error | service\ (?:is\ )?(?:temporarily\ )?unavailable | bad\ gateway
      | can(?:'t|not)\ be\ (?:reached|found) | \berr_[a-z_]{4,} | ^before\ you\ continue
    )""",
    re.VERBOSE | re.MULTILINE,
)
_WALL_TITLE = re.compile(r"(?:sign[ -]?in|log[ -]?in|captcha|forbidden|error|40[34])(?:$| [-|·–:] | to )")
_WALL_HOST = re.compile(r"(?:consent|login|signin|auth|sso|captcha)\.")
_WALL_PATH = re.compile(r"/(?:sign[_-]?in|log[_-]?in|consent|captcha|sorry|blocked|unsupported|40[34])(?:[/.]|$)")
_FORWARDING = re.compile(r"^redirecting\b|you (?:are being|will be) redirected", re.MULTILINE)
_FORWARDING_PATH = re.compile(r"/(?:url|redirect|redir|out|away|goto|click)/?$")


def obstacle_on(visit: Visit) -> Obstacle | None:
    """What kept the agent from reading this page, if its last view still shows it."""
    address, title = visit.address, fold(visit.title[:200])
    view = next(visit.views("text"), None)
    text = view.passage.folded if view and len(view.passage.folded) <= _SHORT_PAGE else ""
    if address.scheme == "chrome-error" or _WALL_HOST.match(address.host) or _WALL_PATH.search(address.path.lower()):
        return "blocked"
    if _WALL_TITLE.match(title) or _WALL.search(text) or (not text and view is None and _WALL.search(title)):
        return "blocked"
    forwards = _FORWARDING_PATH.search(address.path) and any("://" in each.value for each in address.parameters)
    if forwards or _FORWARDING.search(f"{title}\n{text}"):
        return "redirect"
    return None

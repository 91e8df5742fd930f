"""Recognizes a bot wall, a login or a dead site, so that none is mistaken for a page that has changed."""

import re
from http import HTTPStatus
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from hansel_replayer.check.reading import PageReading

_BOT_WALL = re.compile(
    r"captcha|(verify|confirm|prove|verifying)\b.{0,20}\b(are|re) (a |not a )?(human|robot)|are you (a )?(human|robot)"
    r"|not a robot|unusual (traffic|activity)|checking (your browser|if the site)|just a moment|access (is )?denied"
    r"|(been|was|is|request) blocked|automated (access|requests|queries|traffic)|press (&|and) hold|security check"
    r"|pardon our interruption|too many requests|enable javascript and cookies|available in your (country|region)",
    re.IGNORECASE,
)
_LOGIN_WALL = re.compile(
    r"(sign|log) ?in (to (continue|view|see|read|access)|(is )?required)"
    r"|(must|need to|please) (be )?(sign|log)(ged|ed)? ?in"
    r"|subscribe to (continue|read|keep)|(members|subscribers) only|session (has )?expired",
    re.IGNORECASE,
)
_LOGIN_PATH = re.compile(r"\b(log.?(in|on)|sign.?(in|on)|auth\w*|sso)\b", re.IGNORECASE)
_DEAD = re.compile(
    r"page (was )?not found|404\W+not found|error 404|page\b.{0,30}\b(does not|doesn.t|no longer) exists?"
    r"|(down|closed) for maintenance|under(going)? (scheduled )?maintenance|domain\b.{0,30}\b(for sale|expired|parked)"
    r"|service (is )?(temporarily )?unavailable|bad gateway|internal server error|account (has been )?suspended",
    re.IGNORECASE,
)
_BLOCKING = {401, 402, 403, 407, 429, 451}
# A wall says little. On a longer page the same words are its subject, or a form in its footer.
_WALL_LENGTH = 1500
_LOGIN_LENGTH = 600


class Obstacle(NamedTuple):
    status: Literal["blocked", "unreachable"]
    reason: str


def obstacle(http_status: int, reading: PageReading, redirected: bool, logged: str = "") -> Obstacle | None:
    """What stands in the way, on a page where the evidence was not found. What the `logged` page said too does not."""
    said = f"{reading.title}\n{reading.text}" if len(reading.text) < _WALL_LENGTH else ""
    sent_to_login = redirected and _LOGIN_PATH.search(urlsplit(reading.url).path)
    new_form = len(reading.text) < _LOGIN_LENGTH and "password" not in logged.lower()
    login_form = reading.asks_password and (redirected or new_form)

    def newly_says(pattern: re.Pattern[str]) -> str | None:
        return next((match[0] for match in pattern.finditer(said) if match[0] not in logged), None)

    if newly_says(_BOT_WALL):
        return Obstacle("blocked", "the site shows a bot check, or denies access")
    if http_status == HTTPStatus.UNAUTHORIZED or sent_to_login or login_form or newly_says(_LOGIN_WALL):
        return Obstacle("blocked", "the site asks for a login")
    if http_status >= HTTPStatus.BAD_REQUEST:
        return Obstacle(
            "blocked" if http_status in _BLOCKING else "unreachable", f"the site answers HTTP {http_status}"
        )
    if dead := newly_says(_DEAD):
        return Obstacle("unreachable", f'the site says "{dead}"')
    return None if reading.words else Obstacle("unreachable", "the page is blank")

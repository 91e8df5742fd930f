"""Secrets known by the name that stands before them: in a URL, a header, JSON, a setting or a sentence.

A rule is tried only where one of its cues occurs, which `find` looks for far faster than a regular expression can.
No pattern fails after looking far ahead, so the time taken is linear in the text.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from hansel.contracts.trajectory import MASK
from hansel_normalizer.masking.secret import Secret, could_be_password, is_filled_in, looks_random


@dataclass(frozen=True)
class _Rule:
    kind: str
    cues: tuple[bytes, ...]
    pattern: str
    """Matched at the start of a cue, in any case. The last group that takes part is the secret."""
    accepts: Callable[[str], bool] = is_filled_in
    replacement: str = MASK

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.ASCII | re.IGNORECASE)


_UNMASKED = r"(?!\[masked\])"
_VALUE = rf"""{_UNMASKED}((?:[^\s"'`&<>\\;,)\]#|%]++|%(?!26))+)"""
_QUOTE = r"""\\?["']"""
_IS = rf"(?:(?:{_QUOTE})?[ ]?[:=][ ]?(?:{_QUOTE})?|%3D|\\u003d)"
_EQUALS = r"(?:=|%3D|\\u003d)"
_IN_URL = r"(?:(?<=[?&#;])|(?<=%3F)|(?<=%26)|(?<=\\u0026))"
_PASSWORD = r"(?:password|passwd|passwort|passphrase|passcode|pwd)"
_COOKIES = rf"""([\w.%-]{{1,100}}+={_UNMASKED}[^\s"'\\;<]++(?:;[ ]?[\w.%-]{{1,100}}+=[^\s"'\\;<]*+)*)"""
_PAGING = ("page", "next", "continuation", "pagination", "sync", "cursor", "skip")
_NOT_PAGING = "".join(rf"(?<!{word})(?<!{word}[_-])" for word in _PAGING)
_GRANTED = "|".join(f"(?<={word}_)" for word in ("access", "auth", "refresh", "id", "api", "session", "reset"))
_random_from_8 = partial(looks_random, shortest=8)
_random_from_12 = partial(looks_random, shortest=12)

_URL_CREDENTIALS = _Rule(
    "url_credentials",
    (b"://",),
    r"""://([^\s/?#@:"'<>]{0,200}+:[^\s/?#"'<>]{1,200}@|[\w-]{20,200}+@)(?=[\w\[])""",
    # Brackets before a host would make the URL unparsable.
    replacement="",
)
_RULES = (
    _Rule(
        "private_key",
        (b"-----begin",),
        r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----((?:(?!-----)[\w\s+/=\\:,-]){20,20000})",
    ),
    _Rule("api_key", (b"hooks.slack.com/",), r"hooks\.slack\.com/services/([\w/]{20,}+)"),
    _Rule("card", (b"cv",), rf"(?<![a-z])cv[vc]2?(?:{_IS}|(?:[ ]is)?[ ])(\d{{3,4}})\b"),
    _Rule("token", (b"bearer",), rf"bearer(?:[ ]|%20){_VALUE}", _random_from_8),
    _Rule("token", (b"auth",), rf"authorization{_IS}(?:basic|bearer|token)[ ]{_VALUE}"),
    _Rule("cookie", (b"cookie",), rf"cookies?{_IS}{_COOKIES}"),
    # A cookie jar, as browsers' automation libraries save it.
    _Rule(
        "cookie",
        (b'value":', b"value':"),
        rf"""value["']:[ ]?["']{_UNMASKED}([^"'\s]{{8,4096}}+)["'],\s{{0,40}}["'](?:domain|httpOnly|expires)["']""",
    ),
    _Rule(
        "password",
        (b"pass", b"pwd"),
        rf"""(?:{_PASSWORD}|{_IN_URL}pass){_EQUALS}{_UNMASKED}((?:[^\s"'`&<>\\%]++|%(?!26))+)""",
    ),
    _Rule(
        "password",
        (b"pass", b"pwd"),
        rf"""{_PASSWORD}(?:{_IS}|[ ]is:?[ ])\\?["'`“‘]{_UNMASKED}([^"'`”’\\\n]{{1,200}}+)\\?["'`”’]""",
        lambda value: could_be_password(value) if " " in value else is_filled_in(value),
    ),
    _Rule(
        "password",
        (b"pass", b"pwd"),
        rf"""{_PASSWORD}(?:\*{{0,2}}[ ]?[:=]\*{{0,2}}[ ]?|(?:[ ]is:?)?[ ])["'`]?(?!\[|[\w-]{{1,30}}+=|https?:)"""
        r"""([^\s"'`<\\]{3,200}?)[.,;)]?(?=[\s"'`<\\]|$)""",
        could_be_password,
    ),
    _Rule(
        "password",
        (b"log", b"sign", b"credentials"),
        r"(?:(?:log|sign)[ -]?in(?:[ ](?:as|with|using))?|credentials):?[ ][\w.+@-]{2,100}+[ ]/[ ]"
        rf"""{_UNMASKED}([^\s"'`<\\]{{4,200}}?)[.,;)]?(?=[\s"'`<\\]|$)""",
        could_be_password,
    ),
    _Rule(
        "password",
        (b"curl ",),
        rf"""curl[ ](?:[^\n]{{0,300}}?[ ])?(?-i:-u|--user)[ ]["']?[\w.+@-]{{1,100}}+:{_UNMASKED}([^\s"'\\]++)""",
    ),
    _Rule("cookie", (b"curl ",), rf"""curl[ ](?:[^\n]{{0,300}}?[ ])?(?-i:-b|--cookie)[ ](?:{_QUOTE})?{_COOKIES}"""),
    # The link in an e-mail that signs its reader in.
    _Rule(
        "token",
        (b"/reset", b"/password", b"/magic", b"/verify"),
        r"/(?:reset(?:[_-]?password)?|password[_/-]?reset|magic[_-]?link|verify[_-]?email)/([\w-]++)",
        looks_random,
    ),
    _Rule("token", (b"token",), rf"{_NOT_PAGING}token{_IS}{_VALUE}", _random_from_12),
    _Rule(
        "token",
        (b"token",),
        rf"(?:{_IN_URL}|{_GRANTED})token{_EQUALS}{_VALUE}",
        lambda value: len(value) >= 6 and is_filled_in(value),
    ),
    _Rule("api_key", (b"api",), rf"api[ _-]?(?:key|secret)(?:[ ]is)?(?:{_IS}|[ ]){_VALUE}", _random_from_8),
    _Rule("api_key", (b"api",), rf"api[_-]?key{_EQUALS}{_VALUE}"),
    _Rule("api_key", (b"secret", b"access"), rf"(?:secret(?:[_-]?key)?|access_?key){_IS}{_VALUE}", _random_from_8),
    _Rule("api_key", (b"secret",), rf"(?:{_IN_URL}|(?<=client_))secret{_EQUALS}{_VALUE}"),
    _Rule("token", (b"sess",), rf"sess(?:ion)?(?:[_-]?(?:id|key))?{_IS}{_VALUE}", _random_from_12),
    _Rule("token", (b"sig", b"credential"), rf"(?:signature|credential){_EQUALS}{_VALUE}", looks_random),
    _Rule("token", (b"auth=",), rf"{_IN_URL}auth={_VALUE}", _random_from_8),
    _Rule(
        "token",
        (b"key=", b"sig", b"sid=", b"code=", b"ticket="),
        rf"{_IN_URL}(?:key|sig|sid|code|ticket)={_VALUE}",
        looks_random,
    ),
)
_BY_CUE = {cue: [rule for rule in _RULES if cue in rule.cues] for rule in _RULES for cue in rule.cues}
_ANY_CUE = re.compile(b"|".join(map(re.escape, _BY_CUE)))
_SHORT_TEXT = 300
"""Up to this length, one search for any cue is quicker than a search for each."""


def find_named(text: str, folded: bytes) -> Iterator[Secret]:
    """What is found may overlap."""
    if "@" in text:
        yield from _apply(_URL_CREDENTIALS, text, folded, b"://", folded.find(b"://"))
    if len(folded) < _SHORT_TEXT and not _ANY_CUE.search(folded):
        return
    for cue, rules in _BY_CUE.items():
        if (position := folded.find(cue)) >= 0:
            for rule in rules:
                yield from _apply(rule, text, folded, cue, position)


def _apply(rule: _Rule, text: str, folded: bytes, cue: bytes, position: int) -> Iterator[Secret]:
    while position >= 0:
        found = rule.compiled.match(text, position)
        if found and found.lastindex and rule.accepts(found[found.lastindex]):
            yield Secret(rule.kind, *found.span(found.lastindex), rule.replacement)
        position = folded.find(cue, found.end() if found else position + 1)

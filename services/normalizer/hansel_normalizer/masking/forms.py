"""Secrets known by the field that holds them: typed into it, or shown as its value."""

import re
from collections.abc import Iterator
from itertools import pairwise

from hansel.contracts.trajectory import MASK, Action, Step, Trajectory
from hansel_normalizer.masking.secret import Secret, could_be_password

_PASSWORD_WORDS = (
    "password", "passwd", "passcode", "passphrase", "passwort", "kennwort", "mot de passe", "contraseña", "senha",
    "wachtwoord", "hasło", "пароль", "密码", "密碼", "パスワード", "비밀번호",
)  # fmt: skip
_FIELDS = {
    "password": "|".join(_PASSWORD_WORDS) + r"|(?<![a-z])(?:pwd?|otp|totp|2fa|mfa|pin(?![ _-]?code))(?![a-z])"
    r"|(?:[#=\"']|login.?|user.?|txt)pass(?![a-z])|(?:login|user|txt)pwd"
    r"|one.time.(?:pass)?code|(?:verification|authentication).code",
    "card": r"card.?n(?:umber|um|o)|cc.?(?:num|csc)|(?<![a-z])(?:cvv|cvc|csc)(?![a-z])|security.code",
    "token": r"api.?key|(?:client|api).?secret|secret.?key|(?:access|auth|api|csrf|xsrf|authenticity|session).?token",
}
_FIELD_KINDS = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _FIELDS.items()))
# "Search for password managers" names what is looked for, and not what the field holds.
_SEARCH_TOPIC = re.compile(r"\bsearch for(?: [a-z]++(?![=\w]))++")
_VALUE_ATTRIBUTE = re.compile(r"""(?<![\w-])value=(?:"([^"\n]*+)"|'([^'\n]*+)'|([^\s"'>]+?)(?=/?>|\s|$))""")
_TEXT_FIELD = re.compile(r"<input\b[^<>]{0,2000}+>|\btextbox [^\n]{0,2000}+", re.IGNORECASE)
_TREE_VALUE = re.compile(r'textbox "[^"\n]*+"(?: \[[^\]\n]*+\])*: "?([^\n]+?)"?$')
_NOT_TYPED_INTO = re.compile(r"""type=["']?(?:submit|button|checkbox|radio|reset|image|search)""", re.IGNORECASE)
_SAYS_NOTHING = re.compile(r"""(?:point \(.*|/[\w/\[\]]*+)?[ ]?(?:<input[ ]?/?>(?: "")?)?""")
_HIDDEN_ALREADY = re.compile(r"[\s*•●·]*|<secret>\w+</secret>")
_SPELLED_OUT = re.compile(
    r"""(?:password|passcode|passphrase|\bpin)(?:[ ]?[:=][ ]?|[ ]is:?[ ](?=["'`\d]|\w++(?:[.,;]|$))"""
    r"""|[ ](?=["'`]))["'`]?"""
    r"(?!\[masked\]|<|(?:required|wrong|incorrect|correct|unknown|needed|invalid)\b)"
    r"""([^\s"'`]{4,200}?)[.,;)]?(?=[\s"'`]|$)""",
    re.IGNORECASE,
)


def field_kind(description: str) -> str | None:
    """The kind of secret that a field or label so described holds, if any."""
    found = _FIELD_KINDS.search(_SEARCH_TOPIC.sub("", _VALUE_ATTRIBUTE.sub("", description[:2000]).lower()))
    return found.lastgroup if found else None


def _is_shown(value: str) -> bool:
    return MASK not in value and not _HIDDEN_ALREADY.fullmatch(value)


def typed_secrets(run: Trajectory) -> Iterator[tuple[Action, str, bool]]:
    """Each action that types a secret, the kind of that secret, and whether it is surely one."""
    clicked = None
    for before, step in pairwise([Step(), *run.steps]):
        for action in step.actions:
            described = _describe(action)
            if action.type == "type" and action.value and _is_shown(action.value):
                # With no target, typing goes to whatever was clicked last; failing that, the agent may have said.
                aimed_at = described or clicked or ""
                if kind := field_kind(aimed_at):
                    yield action, kind, True
                elif _SAYS_NOTHING.fullmatch(aimed_at) and _is_announced(
                    action.value, step.reasoning or before.reasoning
                ):
                    yield action, "password", could_be_password(action.value)
            clicked = described if action.type == "click" else None


def _describe(action: Action) -> str:
    target = action.target
    return " ".join(filter(None, (target.name, target.selector, target.description))) if target else ""


def _is_announced(value: str, reasoning: str | None) -> bool:
    could_be = " " not in value and not re.fullmatch(r"[^@]+@[\w-]+\.[a-z.]+|https?://.*", value)
    said = (reasoning or "")[-400:].lower()
    return could_be and any(word in said for word in _PASSWORD_WORDS)


def passwords_in_task(task: str) -> Iterator[str]:
    """In a task, whatever is given as the password is one, even a plain word."""
    return (found[1] for found in _SPELLED_OUT.finditer(task))


def _text_fields(text: str, folded: bytes) -> Iterator[re.Match[str]]:
    for cue in (b"<input", b"textbox "):
        position = folded.find(cue)
        while position >= 0:
            if field := _TEXT_FIELD.match(text, position):
                yield field
            position = folded.find(cue, field.end() if field else position + 1)


def find_field_values(text: str, folded: bytes) -> Iterator[Secret]:
    """The values of secret fields in HTML, element lists and accessibility trees."""
    for field in _text_fields(text, folded):
        value = _VALUE_ATTRIBUTE.search(field[0]) or _TREE_VALUE.match(field[0])
        if not value or not value.lastindex or _NOT_TYPED_INTO.search(field[0]):
            continue
        start, end = value.span(value.lastindex)
        if _is_shown(field[0][start:end]) and (kind := field_kind(field[0][:start] + field[0][end:])):
            yield Secret(kind, field.start() + start, field.start() + end)

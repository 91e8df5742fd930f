"""Judges a click, a key, a form or a request on today's page. Where it cannot tell, it refuses.

Each function returns the reason to refuse, or None.
"""

import re
from urllib.parse import unquote, urlsplit

from pydantic import BaseModel

from hansel_replayer.restore.deeds import DELETES, SENDS, link_harm, name_harm, url_harm

TYPES_SECRET = "it would type a secret"
SECRET_FIELD = "the field is for a password or a card"
# These choose and do not act, as in "Buy" or "Rent". What the page then sends is judged in its turn.
CHOOSING_ROLES = frozenset({"checkbox", "radio", "option", "tab", "columnheader", "combobox", "textbox", "searchbox"})

_SEARCHES = re.compile(
    r"""search|filter|\bfind\b|\bsort|\bquery|look.?up|\bresults?\b|\bshow\b|calculat|convert|estimat|compare|availab
    |refine|such|recherch|busca|\bcerca|zoek|pesquis|поиск|найти|搜索|検索|검색""",
    re.IGNORECASE | re.VERBOSE,
)
_PERSONAL = re.compile(
    r"e.?mail|phone|message|comment|subject|\breview\b|feedback|(first|last|full|your|user).?name|recipient|signature",
    re.IGNORECASE,
)
_COMMITS = re.compile(r"\W*(yes|confirm|save|finish|complete|create|sign|(i )?agree)\b", re.IGNORECASE)
_GOES_ON = re.compile(r"\W*(ok|okay|continue|proceed|submit|next( step)?|done|accept)\W*$", re.IGNORECASE)
_TURNS_PAGE = re.compile(r"\W*((next|previous|(load )?more)( page)?|(page )?\d+)\W*|[<>«»‹›]+", re.IGNORECASE)
_GRAVE_DIALOG = re.compile(
    r"^(?!.*cookie).*\b(delet\w+|remove|permanent\w*|undone|charged?|pay(ment)?|purchase|send|publish|your order)\b",
    re.IGNORECASE,
)
_GRAVE_MARKUP = re.compile(
    r"\b(delete|destroy|trash|pay|buy.?now|purchase|place.?order|add.?to.?(cart|basket|bag)|publish|send)\b",
    re.IGNORECASE,
)
_ALWAYS_WRITES = re.compile(
    r"\b(pay|buy|purchase|check ?out|charge|donate|send|publish|delete|destroy|(log|sign) ?(in|on|up|out)|register)\b"
)
_MAY_WRITE = re.compile(
    r"""\b(payments?|orders?|cart|basket|book(ings?)?|reserv(e|ations?)|transfers?|messages?|contact|posts?|comments?
    |reply|reviews?|vote|like|follow|(un)?subscribe|newsletter|upload|remove|cancel|create|save)\b""",
    re.VERBOSE,
)
_READING_PATH = re.compile(r"search|filter|\b(find|sort|query|list|get|load|more|results?|availability)\b")
_READING_BODY = re.compile(r"""(^|[&"])(q|query|search\w*|keywords?|sort\w*|filters?|page|offset|cursor)("\s*:|=)""")
_MUTATION = re.compile(r'"query"\s*:\s*"(\s|\\n)*mutation\b')


class FormField(BaseModel):
    type: str
    label: str
    secret: bool = False


class Form(BaseModel):
    method: str
    action: str
    label: str = ""
    button: str = ""
    fields: list[FormField] = []


class Control(BaseModel):
    """An element on today's page, as `consequences` in targets.js describes it."""

    tag: str
    type: str = ""
    role: str = ""
    names: list[str] = []
    identifiers: str = ""
    """Its id, class and the like."""
    link: str = ""
    scripted: bool = False
    """Its markup shows that a click runs script."""
    unfolds: bool = False
    """It opens a list or a section."""
    editable: bool = False
    secret: bool = False
    submits: bool = False
    dialog: str = ""
    """The words of the dialog that it is in."""
    at_counter: bool = False
    """Its page takes a payment or a password, or holds a written message."""
    form: Form | None = None


def click_harm(control: Control) -> str | None:
    if control.link:
        by_method = DELETES if "delete" in control.identifiers.split() else None
        by_name = filter(None, map(name_harm if control.scripted else link_harm, control.names))
        return url_harm(control.link) or by_method or next(by_name, None)
    if control.submits and control.form and (reason := submission_harm(control.form)):
        return reason
    if control.role in CHOOSING_ROLES or control.unfolds:
        return None
    # The name of a card or a row is all of its text, which may begin with any word.
    judged = (name for name in control.names if control.role == "button" or len(name.split()) <= 8)
    return next(filter(None, map(name_harm, judged)), None) or _harm_in_setting(control)


def key_harm(control: Control, key: str) -> str | None:
    """Judges Enter or Space, which press a button or send a form as a click would."""
    if control.secret:
        return SECRET_FIELD
    if not control.editable and control.tag not in ("body", "html") and (reason := click_harm(control)):
        return reason
    if key != "Enter":
        return None
    if control.form and control.tag != "button":
        return submission_harm(control.form)
    said = " ".join([*control.names, control.identifiers, control.role])
    composing = control.tag != "input" or re.search(r"message|comment|reply|chat", said, re.IGNORECASE)
    return (
        SENDS if control.editable and composing and not _SEARCHES.search(said) and control.role != "combobox" else None
    )


def submission_harm(form: Form) -> str | None:
    """Judges the sending of a form. Searches and filters may be posted; a form that asks about a person may not."""
    if reason := name_harm(form.button) or url_harm(form.action):
        return reason
    if form.method in ("put", "patch", "delete"):
        return "the form would change something on the site"
    if _SEARCHES.search(form.button):
        return None
    if any(field.secret for field in form.fields):
        return "the form asks for a password or a card"
    about = f"{form.label} {urlsplit(form.action).path}"
    if _SEARCHES.search(about) or any(field.type == "search" for field in form.fields):
        return None
    if any(field.type in ("email", "tel", "file") or _PERSONAL.search(field.label) for field in form.fields):
        return "the form would send a message or personal details"
    if form.method != "post" or re.search(r"consent|cookie", f"{about} {form.button}", re.IGNORECASE):
        return None
    chooses = form.fields and all(field.type != "textarea" for field in form.fields)
    harmless_place = not request_harm("POST", form.action, "")
    if (chooses or _TURNS_PAGE.fullmatch(form.button)) and harmless_place and not _COMMITS.match(form.button):
        return None
    return "the form is posted, and does not look like a search or a filter"


def request_harm(method: str, url: str, body: str) -> str | None:
    """Judges a request that a page makes while replay is working it, whatever the control was called."""
    if method in ("GET", "HEAD", "OPTIONS"):
        return url_harm(url)
    path = urlsplit(url).path
    words = re.sub(r"([a-z])([A-Z])|[-_]", r"\1 \2", unquote(path)).lower()
    suspect = _ALWAYS_WRITES.search(words) or (_MAY_WRITE.search(words) and not _READING_BODY.search(body))
    if method != "POST" or _MUTATION.search(body) or (suspect and not _READING_PATH.search(words)):
        return f"the page would send {method} {path[:80]}, which changes something on the site"
    return None


def _harm_in_setting(control: Control) -> str | None:
    """Judges a control whose name says nothing, such as "Continue" or an icon, by where it stands."""
    goes_on = any(_COMMITS.match(name) or _GOES_ON.match(name) for name in control.names)
    if goes_on and (control.at_counter or _GRAVE_DIALOG.match(control.dialog)):
        return "it confirms a step that may not be undone"
    wordless = not any(re.search(r"\w\w", name) for name in control.names)
    if wordless and _GRAVE_MARKUP.search(control.identifiers.replace("_", " ")):
        return "its markup says that it would buy, send or delete"
    return None

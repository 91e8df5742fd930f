"""Judges whether an action would buy, send, publish, delete or sign in. Where it cannot tell, it says that it would.

Each function returns the reason to refuse, or None.
"""

import re
from urllib.parse import parse_qsl, unquote, urlsplit

from pydantic import BaseModel

SIGNS_IN = "it would sign in"
TYPES_SECRET = "it would type a secret"

# Each pattern is tried at the start of a control's name, since a control that acts is named by a verb.
_DEEDS = {
    "it would buy or book": r"buy|pay|purchase|check ?out|order|pre-?order|book|reserve|rent now|donate|bid|transfer"
    r"|withdraw|upgrade|renew|redeem|enrol+|add\b.{0,60}\bto (\w+ )?(cart|basket|bag|trolley|order)|start (\w+ ){0,3}trial"
    r"|(place|complete|confirm|submit|finish|finali[sz]e|make|proceed to|continue to|go to)( \w+){0,2} (order|purchase"
    r"|payment|booking|reservation|bid|offer|checkout|transfer|donation|pay|book)|(1|one).click"
    r"|(\w+ )?(kaufen|bestellen|bezahlen|buchen|reservieren)|in den warenkorb|zur kasse|acheter|payer|commander"
    r"|réserver|ajouter au panier|comprar|pagar|reservar|añadir al? (carrito|la cesta)|acquista|paga|prenota|kopen"
    r"|afrekenen|betalen|купить|оплатить|.{0,8}(购买|支付|付款|下单|購入|注文|구매|결제).{0,8}",
    "it would send or publish": r"send|post|publish|tweet|retweet|repost|reply|comment|share|invite|upload|subscribe"
    r"|unsubscribe|follow|unfollow|like|(up|down)?vote|rsvp|approve|merge|deploy|apply (now|for)|request (a |an )?(quote"
    r"|call|demo|viewing|refund)|(submit|add|leave|save)( \w+)? (review|comment|application|message|request|answer"
    r"|feedback|reply|post|report|changes|enquiry|inquiry)|(\w+ )?(senden|absenden|abschicken|veröffentlichen)|envoyer"
    r"|publier|enviar|publicar|invia|pubblica|verzenden|отправить|.{0,8}(发送|发布|送信|投稿).{0,8}",
    "it would delete or cancel": r"delete|remove|erase|destroy|discard|trash|deactivate|revoke|terminate|move to (trash|bin)"
    r"|(cancel|close|empty)( \w+)? (order|booking|reservation|subscription|account|membership|plan|trash|cart|basket)"
    r"|(sign|log) ?(out|off)|(\w+ )?(löschen|entfernen|kündigen)|supprimer|eliminar|borrar|elimina|verwijderen|excluir"
    r"|удалить|.{0,8}(删除|削除).{0,8}",
    SIGNS_IN: r"(sign|log).?(in|on|up)|register|join (now|for free)|create (\w+ )?account|authori[sz]e"
    r"|continue with (google|apple|facebook|microsoft|github|e-?mail|sso)|anmelden|einloggen|registrieren|se connecter"
    r"|connexion|iniciar sesión|accedi|inloggen|войти|登录|ログイン",
}
_LEAD_IN = r"\W*((yes|ok|okay|confirm|agree|accept|review|save|permanently|quick|secure|express)\W+((and|&) )?)?"
_DEED_NAMES = {reason: re.compile(rf"{_LEAD_IN}({words})\b", re.IGNORECASE) for reason, words in _DEEDS.items()}
_ONLY_LOOKS = re.compile(
    r"\b(filters?|sort(ed)?|order by|search|post ?code|check.?out date|(like|as) new|book (reviews?|details)"
    r"|(order|post|comment|share|book|transfer|bid) (date|count|history|status|price|title|number|type|format|time)s?)\b",
    re.IGNORECASE,
)
_SEARCHES = re.compile(
    r"search|filter|\bfind\b|\bsort|\bquery|look.?up|\bresults?\b|\bshow\b|calculat|convert|estimat|compare|availab|refine"
    r"|such|recherch|busca|\bcerca|zoek|pesquis|поиск|найти|搜索|検索|검색",
    re.IGNORECASE,
)
_PERSONAL = re.compile(
    r"e.?mail|phone|message|comment|subject|review|feedback|(first|last|full|your|user).?name|recipient|signature",
    re.IGNORECASE,
)
_COMMITS = re.compile(r"\W*(yes|confirm|save|finish|complete|create|sign|agree|i agree)\b", re.IGNORECASE)
_GRAVE = re.compile(
    r"\b(delet\w+|remove|permanent\w*|undone|charged?|pay(ment)?|purchase|order|send|publish|cancel your)\b",
    re.IGNORECASE,
)
_GRAVE_IDENTIFIER = re.compile(
    r"\b(delete|destroy|trash|pay|buy.?now|purchase|place.?order|add.?to.?(cart|basket|bag)|publish|send)\b",
    re.IGNORECASE,
)
# A GET should be safe, so only an address that plainly ends in a command counts.
_COMMAND = re.compile(
    r"(delete|destroy|remove|unsubscribe|(log|sign).?(out|off)|add.?to.?(cart|basket|bag)|buy.?now|(place|confirm|cancel)"
    r".?(order|booking|payment)|(up|down)vote)([-_](account|item|post|user|comment|all))?"
)
_COMMAND_WITH_OBJECT = re.compile(r"pay|buy|purchase|send|publish|vote|approve|cancel|confirm|subscribe")
_WRITES = re.compile(
    r"\b(pay(ments?)?|buy|purchases?|check ?out|orders?|charges?|cart|basket|book(ings?)?|reserv(e|ations?)|donate|transfers?"
    r"|send|messages?|contact|publish|posts?|comments?|reply|reviews?|vote|like|follow|(un)?subscribe|newsletter|upload"
    r"|delete|remove|destroy|cancel|(log|sign) ?(in|on|up|out)|register|create|save)\b"
)
_READS = re.compile(r"search|filter|\b(find|sort|query|list|get|load|more|results?|availability)\b")
_MUTATION = re.compile(r'"query"\s*:\s*"(\s|\\n)*mutation\b')
_MAX_LINK_COMMAND_WORDS = 4


class FormField(BaseModel):
    type: str
    label: str
    secret: bool


class Form(BaseModel):
    method: str
    action: str
    label: str
    button: str
    fields: list[FormField]


class Control(BaseModel):
    """An element on today's page, as `consequences` in targets.js describes it."""

    tag: str
    type: str = ""
    role: str = ""
    names: list[str] = []
    identifiers: str = ""
    link: str = ""
    scripted: bool = False
    secret: bool = False
    submits: bool = False
    dialog: str = ""
    form: Form | None = None


def name_harm(name: str) -> str | None:
    """Judges a control by what it is called."""
    if _ONLY_LOOKS.search(name) and not re.search(r"\b(delete|pay|buy|send|subscribe)\b", name, re.IGNORECASE):
        return None
    return next((reason for reason, pattern in _DEED_NAMES.items() if pattern.match(name)), None)


def link_harm(name: str) -> str | None:
    """Judges a link by its name. A longer one is a headline, and a lone word such as "Buy" names a section."""
    words = name.split()
    section = len(words) == 1 and name.lower() in ("buy", "book", "post", "order", "comment", "share", "transfer")
    return None if section or len(words) > _MAX_LINK_COMMAND_WORDS else name_harm(name)


def url_harm(url: str) -> str | None:
    """Judges the mere opening of `url`."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    query = parse_qsl(parts.query)
    segments = [re.sub(r"\.(php|aspx?|do|jsp|cgi)$", "", s) for s in unquote(parts.path).split("/") if s]
    words = [segment for segment in segments if not re.search(r"\d", segment)]
    last = "/".join(words[-2:]) if words[-2:] in (["cart", "add"], ["basket", "add"]) else "".join(words[-1:])
    named = [value for key, value in query if key.lower() in ("action", "do", "op", "cmd")]
    has_object = words != segments or any(
        re.search(r"id$|^(item|sku|product|token|amount|to)$", key) for key, _ in query
    )
    commanded = (
        "/" in last
        or any(_COMMAND.fullmatch(word) for word in [last, *named, *(key for key, _ in query if key != "remove")])
        or any(_COMMAND_WITH_OBJECT.fullmatch(word) for word in [*named, last if has_object else ""])
    )
    return "opening that address would change something on the site" if commanded else None


def click_harm(control: Control) -> str | None:
    if control.link:
        judge = name_harm if control.scripted else link_harm
        by_method = "it would delete or cancel" if re.search(r"(^| )delete( |$)", control.identifiers) else None
        return url_harm(control.link) or by_method or next(filter(None, map(judge, control.names)), None)
    if control.submits and control.form and (reason := submission_harm(control.form)):
        return reason
    if control.role in ("checkbox", "radio", "option", "tab", "columnheader", "combobox", "textbox", "searchbox"):
        return None  # These choose and do not act: "Buy" or "Rent". What the page then sends is judged in its turn.
    if reason := next(filter(None, map(name_harm, control.names)), None):
        return reason
    if any(_COMMITS.match(name) or name.lower() in ("ok", "continue") for name in control.names) and _GRAVE.search(
        control.dialog
    ):
        return "it confirms a step that may not be undone"
    wordless = not any(re.search(r"\w\w", name) for name in control.names)
    if wordless and _GRAVE_IDENTIFIER.search(control.identifiers.replace("_", " ")):
        return "its markup says that it would buy, send or delete"
    return None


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
    personal = any(field.type in ("email", "tel", "file") or _PERSONAL.search(field.label) for field in form.fields)
    searches = _SEARCHES.search(f"{form.label} {urlsplit(form.action).path}") or any(
        f.type == "search" for f in form.fields
    )
    if personal and not searches:
        return "the form would send a message or personal details"
    if form.method != "post" or searches or re.search(r"consent|cookie", f"{form.label} {form.action}", re.IGNORECASE):
        return None
    turns_page = re.fullmatch(r"\W*(next|previous|more|load more|page)?( page)?\W*\d*", form.button, re.IGNORECASE)
    chooses = form.fields and all(field.type != "textarea" for field in form.fields)
    if (chooses or turns_page) and not _COMMITS.match(form.button) and not request_harm("POST", form.action, None):
        return None
    return "the form is posted, and does not look like a search or a filter"


def request_harm(method: str, url: str, body: str | None) -> str | None:
    """Judges a request that a page makes while replay is working it, whatever the control was called."""
    if method in ("GET", "HEAD", "OPTIONS"):
        return url_harm(url)
    path = re.sub(r"([a-z])([A-Z])|[-_]", r"\1 \2", unquote(urlsplit(url).path)).lower()
    if method != "POST" or _MUTATION.search(body or "") or (_WRITES.search(path) and not _READS.search(path)):
        return f"the page would send {method} {urlsplit(url).path[:80]}, which changes something on the site"
    return None

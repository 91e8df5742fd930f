"""Tells from a control's name, or from an address, that it would buy, send, publish, delete or sign in.

Each function returns the reason to refuse, or None.
"""

import re
from urllib.parse import parse_qsl, unquote, urlsplit

BUYS = "it would buy or book"
SENDS = "it would send or publish"
DELETES = "it would delete or cancel"
SIGNS_IN = "it would sign in"

# Each pattern is tried at the start of a name, since a control that acts is named by a verb.
_VERBS = {
    BUYS: r"""
        buy|pay|purchase|check\s?out|order|pre-?order|book|reserve|rent\snow|donate|bid|transfer|withdraw|upgrade|renew
        |redeem|enrol+|(1|one).click|start\s(\w+\s){0,3}trial|add\b.{0,60}\bto\s(\w+\s)?(cart|basket|bag|trolley|order)
        |(place|complete|confirm|submit|finish|finali[sz]e|make|(proceed|continue|go)\sto)(\s\w+){0,2}
            \s(order|purchase|payment|booking|reservation|bid|offer|checkout|transfer|donation|pay|book)
        |charge\s(my|me|the|card|now|\W?\d+)|top.?up\s(my|now|\W?\d+)
        |(\w+\s)?(kaufen|bestellen|bezahlen|buchen|reservieren)|in\sden\swarenkorb|zur\skasse
        |acheter|payer|commander|réserver|ajouter\sau\spanier|comprar|pagar|reservar|añadir\sal?\s(carrito|la\scesta)
        |acquista|paga|prenota|kopen|afrekenen|betalen|купить|оплатить
        |.{0,8}(购买|支付|付款|下单|購入|注文|구매|결제).{0,8}""",
    SENDS: r"""
        send|post|publish|tweet|retweet|repost|reply|comment|share|invite|upload|(un)?subscribe|(un)?follow|like
        |(up|down)?vote|rsvp|approve|merge|deploy|apply\s(now|for)|request\s(an?\s)?(quote|call|demo|viewing|refund)
        |(submit|add|leave|save)(\s\w+)?
            \s(review|comment|application|message|request|answer|feedback|reply|post|report|changes|[ei]nquiry)
        |(\w+\s)?(senden|absenden|abschicken|veröffentlichen)|envoyer|publier|enviar|publicar|invia|pubblica
        |verzenden|отправить|.{0,8}(发送|发布|送信|投稿).{0,8}""",
    DELETES: r"""
        delete|remove|erase|destroy|discard|trash|deactivate|revoke|terminate|move\sto\s(trash|bin)|(sign|log)\s?o(ut|ff)
        |(cancel|close|empty)(\s\w+)?\s(order|booking|reservation|subscription|account|membership|plan|trash|cart)
        |cancel(\s\w+){0,2}\s(trip|ticket|flight|stay|appointment|payment|transfer|contract|policy)s?|cancel\smy\s\w+
        |(empty|clear)(\s\w+){0,2}\s(basket|bag|cart|trolley|bin|trash|inbox|history|messages|wish.?list)
        |wipe|purge|unpublish|(reset|change)(\s\w+)?\spassword
        |(\w+\s)?(löschen|entfernen|kündigen)|supprimer|eliminar?|borrar|verwijderen|excluir|удалить
        |.{0,8}(删除|削除).{0,8}""",
    SIGNS_IN: r"""
        (sign|log).?(me\s)?(in|on|up)|register|join\s(now|for\sfree)|create\s(\w+\s)?account|authori[sz]e
        |continue\swith\s(google|apple|facebook|microsoft|github|e-?mail|sso)|anmelden|einloggen|registrieren
        |se\sconnecter|connexion|iniciar\ssesión|accedi|inloggen|войти|登录|ログイン""",
}
_LEAD_IN = r"[\W\d]*?((yes|ok|confirm|agree|accept|review|save|continue|permanently|quick|secure|express)\W+(and\s)?)?"
_DEEDS = {reason: re.compile(rf"{_LEAD_IN}({verbs})\b", re.IGNORECASE | re.VERBOSE) for reason, verbs in _VERBS.items()}
_BUYS_ANYWHERE = re.compile(r"\b((pay|buy|order|book) now|(and|&) (pay|buy|book|order)|place (\w+ )?order)\b", re.I)
_ONLY_LOOKS = re.compile(
    r"""^(?!.*\b(delete|pay|buy|send|subscribe)\b).*?
    \b(filters?|sort(ed)?|order\sby|search|post\s?(code|office)|check.?out\sdate|like\snew|book\s(reviews?|details)
    |(order|post|comment|share|book|transfer|bid)\s(of|date|count|history|status|price|title|number|type|format)s?)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_SECTIONS = frozenset({"buy", "book", "post", "order", "comment", "share", "transfer"})
_OBJECT = re.compile(
    r"([\W\d]|(now|it|this|my|your|the|me|all|account|item|order|post|comment|message|online|(with|for) .*)\b)*",
    re.IGNORECASE,
)

_COMMAND = re.compile(
    r"""(delete|destroy|remove|unsubscribe|(log|sign).?o(ut|ff)|add.?to.?(cart|basket|bag)|buy.?now|(up|down)vote
    |(place|confirm|cancel).?(order|booking|payment))([-_](account|item|post|user|comment|all))?|(cart|basket)/add""",
    re.VERBOSE,
)
_COMMAND_WITH_OBJECT = re.compile(r"pay|buy|purchase|send|publish|vote|approve|cancel|confirm|subscribe")
_IDENTIFIER = re.compile(r"[a-zA-Z]{0,3}-?\d+|[0-9a-f-]{16,}")
_OBJECT_KEY = re.compile(r"id$|^(item|sku|product|token|amount|to)$")
_MANUAL = re.compile(r"\b(docs?|documentation|wiki|help|support|reference|manual|guides?|tutorials?|dictionary)\b")


def name_harm(name: str) -> str | None:
    """Judges a button by what it is called."""
    if _BUYS_ANYWHERE.search(name):
        return BUYS
    if _ONLY_LOOKS.match(name):
        return None
    return next((reason for reason, pattern in _DEEDS.items() if pattern.match(name)), None)


def link_harm(name: str) -> str | None:
    """Judges a link, which acts only if its name is a bare command. "Pay scales" and "Buy" are places to go."""
    if name.lower() in _SECTIONS:
        return None
    matches = ((reason, pattern.match(name)) for reason, pattern in _DEEDS.items())
    return next((reason for reason, match in matches if match and _OBJECT.fullmatch(name, match.end())), None)


def url_harm(url: str) -> str | None:
    """Judges the mere opening of `url`. That should be safe, so only an address that is plainly a command counts."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    query = parse_qsl(parts.query)
    segments = [re.sub(r"\.(php|aspx?|do|jsp|cgi)$", "", part) for part in unquote(parts.path).split("/") if part]
    words = [] if _MANUAL.search(parts.netloc + parts.path) else [s for s in segments if not _IDENTIFIER.fullmatch(s)]
    named = [value for key, value in query if key.lower() in ("action", "do", "op", "cmd")]
    has_object = len(words) < len(segments) or any(_OBJECT_KEY.search(key) for key, _ in query)
    commands = [*words[-1:], "/".join(words[-2:]), *named, *(key for key, _ in query if key != "remove")]
    if any(map(_COMMAND.fullmatch, commands)) or any(
        map(_COMMAND_WITH_OBJECT.fullmatch, named + words[-1:] * has_object)
    ):
        return "opening that address would change something on the site"
    return None

"""Masks a run: each secret where it is found, and then wherever else the run repeats it."""

import html
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from urllib.parse import quote, quote_plus, unquote

from hansel.contracts.trajectory import MASK, Step, Trajectory
from hansel_normalizer.cleaning import rewrite
from hansel_normalizer.masking.cards import find_cards, is_card
from hansel_normalizer.masking.forms import field_kind, find_field_values, passwords_in_task, typed_secrets
from hansel_normalizer.masking.keys import find_keys
from hansel_normalizer.masking.rules import find_named
from hansel_normalizer.masking.secret import Secret, folded, looks_random

_EMAIL = r"(?<![\w.+-])[\w.+-]{1,64}+(?:@|%40)[A-Za-z0-9-]{1,63}+(?:\.[A-Za-z0-9-]{1,63}){0,8}\.[A-Za-z]{2,24}\b"
_SHORTEST_REPEATED = 4
_SHORTEST_TELLING_TEXT = len("pwd=x")
_MOST_REPEATED = 200
_SECRET_LABEL = re.compile(r"(?:token|secret|cookie|authorization)$", re.IGNORECASE)
_MASKED_HOST = re.compile(r"\w+://[^/?#]*\[masked\][^/?#]*")


def mask_run(run: Trajectory, patterns: Iterable[str] = ()) -> None:
    """Masks `run` in place, and adds to its counts. A second time changes nothing."""
    urls = [step.url for step in run.steps]
    masker = _Masker(patterns)
    for action, kind, sure in typed_secrets(run):
        masker.note(kind, action.value or "", repeat=sure)
        action.value = MASK
    for password in passwords_in_task(run.task or ""):
        masker.note("password", password, repeat=True)
    for key, value in run.labels.items():
        named = field_kind(key) or ("token" if _SECRET_LABEL.search(key) else None)
        if named and value and value != MASK:
            masker.note(named, value, repeat=len(value) >= 8)
            run.labels[key] = MASK
    # What is known whole goes first, or a rule might mask a part of it and leave the rest unrecognizable.
    masker.mask_repeats(run)
    rewrite(run, cache(masker.mask_found))  # A run repeats its addresses and pages from step to step.
    if masker.kinds:
        masker.mask_repeats(run)
        _keep_pages_apart(run.steps, urls)
        run.masking.secrets = dict(sorted((Counter(run.masking.secrets) + Counter(masker.kinds.values())).items()))
    run.masking.unmasked_screenshots = sum(1 for step in run.steps if step.screenshot)


def mask_text(text: str, patterns: Iterable[str] = ()) -> str:
    """`text` without the secrets that can be told from it alone."""
    return _Masker(patterns).mask_found(text)


class _Masker:
    def __init__(self, patterns: Iterable[str]) -> None:
        self._custom = [
            ("email", re.compile(_EMAIL)) if pattern == "email" else ("custom", re.compile(pattern))
            for pattern in patterns
        ]
        self.kinds: dict[str, str] = {}
        """The kind of each distinct secret."""
        self._repeatable: dict[str, None] = {}

    def note(self, kind: str, value: str, *, repeat: bool) -> None:
        value = value.strip()
        self.kinds.setdefault(_identity(value), kind)
        if repeat and len(value) >= _SHORTEST_REPEATED:
            self._repeatable.update(dict.fromkeys((value, unquote(value))))

    def mask_found(self, text: str) -> str:
        found = list(self._find_custom(text))
        if len(text) >= _SHORTEST_TELLING_TEXT:
            searchable = folded(text)
            for find in (find_keys, find_named, find_field_values, find_cards):
                found += find(text, searchable)
        parts, done = [], 0
        for secret in sorted(found, key=lambda secret: (secret.start, -secret.end)):
            if secret.start >= done:
                self._note_found(secret.kind, text[secret.start : secret.end])
                parts += [text[done : secret.start], secret.replacement]
            done = max(done, secret.end)
        return "".join([*parts, text[done:]]) if parts else text

    def _note_found(self, kind: str, value: str) -> None:
        if kind == "url_credentials":
            value = value.removesuffix("@").split(":", 1)[-1]
        # A short or plain value may well stand elsewhere in the run as an ordinary word or number.
        distinctive = looks_random(value, 6) or (len(value) >= 8 and not value.isalpha() and kind != "token")
        self.note(kind, value, repeat=distinctive and kind not in ("custom", "email"))
        if kind == "cookie":
            values = (pair.partition("=")[2] for pair in value.split(";"))
            self._repeatable.update(dict.fromkeys(filter(looks_random, values)))

    def _find_custom(self, text: str) -> Iterator[Secret]:
        offset = 0
        for stretch in text.split(MASK) if self._custom else ():
            for kind, pattern in self._custom:
                for found in pattern.finditer(stretch):
                    start, end = found.span("secret" if "secret" in pattern.groupindex else 0)
                    if start < end:
                        yield Secret(kind, offset + start, offset + end)
            offset += len(stretch) + len(MASK)

    def mask_repeats(self, run: Trajectory) -> None:
        values = islice(self._repeatable, _MOST_REPEATED)
        forms = sorted({form for value in values for form in _spellings(value)}, key=lambda form: (-len(form), form))

        def mask(text: str) -> str:
            for form in forms:
                if form in text and form not in MASK:
                    text = re.sub(_standing_alone(form), MASK, text)
            return text

        if forms:
            rewrite(run, mask)


def _identity(value: str) -> str:
    """One secret counts once, however it is spelled."""
    return re.sub(r"%20|\D", "", value) if is_card(value) else unquote(value)


def _spellings(value: str) -> set[str]:
    """`value` as it would stand in text, a URL, JSON or HTML."""
    forms = {value, quote(value), quote(value, safe=""), quote_plus(value), json.dumps(value)[1:-1], html.escape(value)}
    if is_card(value):
        digits = _identity(value)
        groups = re.findall(r"\d{1,4}", digits)
        forms |= {digits, " ".join(groups), "-".join(groups)}
    return forms


def _standing_alone(form: str) -> str:
    """A pattern for `form`. Unless it is unmistakable, it must not be part of a longer word, number or price."""
    if looks_random(form, 8):
        return re.escape(form)
    before = r"(?<![\d$€£])(?<!\d[.,])(?<![A-Za-z])" if form[0].isdigit() else r"(?<![A-Za-z0-9])"
    after = r"(?![A-Za-z0-9]|[.,]\d)" if form[-1].isalnum() else ""
    return rf"(?:{before if form[0].isalnum() else ''}|(?<=%[0-9A-F]{{2}})){re.escape(form)}{after}"


def _keep_pages_apart(steps: list[Step], originals: list[str | None]) -> None:
    """Two addresses that differed only in a secret stay two pages, and each stays a URL that can be parsed."""
    seen: dict[str, dict[str | None, int]] = {}
    for step in steps:
        for action in step.actions:
            if action.type == "navigate" and action.value:
                action.value = _parsable(action.value)
    # Addresses that masking left alone are numbered first, so that they never change.
    for step, original in sorted(zip(steps, originals, strict=True), key=lambda pair: pair[0].url != pair[1]):
        if step.url:
            url = _parsable(step.url)
            variants = seen.setdefault(url, {})
            number = variants.setdefault(original, len(variants) + 1)
            step.url = url if number == 1 else f"{url}#masked-{number}"


def _parsable(url: str) -> str:
    """Brackets in a host would be taken for an IPv6 address."""
    host = _MASKED_HOST.match(url)
    return host[0].replace(MASK, MASK.strip("[]")) + url[host.end() :] if host else url

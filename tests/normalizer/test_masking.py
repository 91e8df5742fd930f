"""Secrets are masked in every field, and ordinary text is left alone."""

import json
from urllib.parse import quote, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hansel.contracts.trajectory import MASK, group_pages
from hansel.errors import MisconfiguredError
from hansel.settings import load_settings
from hansel_normalizer.masking.masker import mask_text
from hansel_normalizer.reading import ReadOptions
from tests.normalizer.logs import actions, chat, own, read, read_one

# Assembled here, so that no scanner takes them for real.
RANDOM = "q7Lm2Xv9" * 5
PASSWORD = "tr0ub" + "4dor&3 x"
CARD = "4242" * 4
SPACED_CARD = " ".join(["4242"] * 4)
JWT = ".".join(["eyJ" + RANDOM[:17], "eyJ" + RANDOM[:30], RANDOM[:20]])
PIXEL = "data:image/png;base64,iVBORw0KGgo="

TELLING = [
    ("api_key", "sk-" + "proj-" + RANDOM, "my key is {}."),
    ("api_key", "ghp" + "_" + RANDOM, "{}"),
    ("api_key", "AKIA" + "Q7LM2XV9" * 2, "id {} in"),
    ("api_key", "AIza" + RANDOM[:35], "https://maps.example/js?k%3D{}&v=3"),
    ("api_key", "xoxb" + "-1234-" + RANDOM, '"line\\n{}"'),
    ("api_key", "sk" + "_live_" + RANDOM, "({})"),
    ("api_key", RANDOM, "X-Api-Key: {}"),
    ("api_key", "short", "https://shop.example/?api_key={}&q=kettle"),
    ("api_key", RANDOM, '{{"client_secret": "{}"}}'),
    ("api_key", RANDOM, "AWS_SECRET_ACCESS_KEY={}"),
    ("token", JWT, "got {} back"),
    ("token", RANDOM, "Authorization: Bearer {}"),
    ("token", "Ym9iOmh1bnRlcg==", '"Authorization": "Basic {}"'),
    ("token", RANDOM, "https://shop.example/back#access_token={}&type=x"),
    ("token", "abcdef", "https://shop.example/?token={}"),
    ("token", RANDOM, "https://shop.example/?next=%2Fa%3Ftoken%3D{}%26b%3D1"),
    ("token", RANDOM, "https://shop.example/back?code={}&state=1"),
    ("token", RANDOM, "https://shop.example/a;jsessionid={}"),
    ("token", RANDOM, "https://files.example/a.pdf?X-Amz-Signature={}"),
    ("token", RANDOM, '<input type="hidden" name="csrf_token" value="{}">'),
    ("cookie", "theme=dark; sid=abc", "Cookie: {}\nAccept: */*"),
    ("cookie", RANDOM, '[{{"name": "a", "value": "{}", "domain": ".shop.example"}}]'),
    ("password", "swordfish", "https://shop.example/in?user=kim&password={}"),
    ("password", "swordfish", '{{"password": "{}"}}'),
    ("password", "hunter" + "22", "Sign in with password {}, then search."),
    ("password", "hunter" + "22", "**Password:** {}"),
    ("password", "swordfish", "[7]<input type=password value={} />"),
    ("password", "sword fish", '- textbox "Passwort" [active] [ref=e4]: {}'),
    ("password", "swordfish", 'uid=1_4 textbox "Password" focusable value="{}"'),
    ("private_key", f"\n{RANDOM}\n{RANDOM}\n", "-----BEGIN RSA PRIVATE" + " KEY-----{}-----END RSA PRIVATE KEY-----"),
    ("password", "hunter" + "22", "Log in as kim@mail.example / {}, then search."),
    ("password", "swordfish", "curl -s -u kim:{} https://shop.example"),
    ("cookie", "sid=abc", 'curl https://shop.example -b "{}"'),
    ("token", RANDOM, "https://shop.example/reset-password/{}?from=mail"),
    ("token", RANDOM[:10], "https://shop.example/?auth={}"),
    ("card", SPACED_CARD.replace(" ", "\N{NO-BREAK SPACE}"), "{}"),
    ("card", CARD, "Paid with {}."),
    ("card", CARD, "I paid {} today"),
    ("card", "737", "expires 12/29, CVV {}"),
    ("card", SPACED_CARD, "İİ {} 12/29"),
    ("card", "3782-822463-" + "10005", "{}"),
    ("card", CARD, "https://shop.example/pay?card={}"),
]
ORDINARY = [
    "$1,299.00, 4.5 stars from 12,345 reviews, 2026-05-04 09:30, +44 20 7946 0958",
    "ISBN 978-0-306-40615-7, EAN 4006381333931, 2019 2020 2021 2022 2023",
    f"Order number {CARD}, https://shop.example/item/{CARD}, ?id={CARD}, 0.{CARD}",
    "4242 4242 4242 4243",
    "Sign in / Register. https://shop.example/reset/how-to-reset-a-kettle-in-2026, curl -B list=1, ?auth=google",
    "550e8400-e29b-41d4-a716-446655440000 and commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
    f"https://shop.example/s?q=password+manager&sort=price_asc&page_token={RANDOM}&nextPageToken={RANDOM}&gclid={RANDOM}",
    "https://shop.example/?code=SAVE20&key=price&session=morning&sid=12&token=eth",
    "https://news.example/sk-telecom-opens-a-data-centre-in-2026 and risk-assessment-2026-final-version",
    "https://social.example/@kim, https://shop.example:8443/a@b, kim@mail.example",
    "Forgot your password? Password: required. Your password must be 8 characters. Password 8-20 characters",
    "We use cookies: see our policy. Chocolate chip cookie: $2.50. The bearer of bad news. The secret: butter",
    'api_key=YOUR_API_KEY, api_key=os.environ["KEY"], password=<password>, "password": "********"',
    '<input type="submit" value="Reset password"> <input name="q" value="password manager"> textbox "PIN code": 560001',
    "Context window: 200000 tokens. Price per token: $0.000003. Session: 2026-spring-term",
]


def typed(value, reasoning=None, **target):
    return {"reasoning": reasoning, "actions": [{"type": "type", "target": target or None, "value": value}]}


@pytest.mark.parametrize(
    ("kind", "secret", "frame"), TELLING, ids=[f"{kind} {frame[:30]}" for kind, _, frame in TELLING]
)
def test_a_secret_is_masked_and_nothing_around_it(kind, secret, frame):
    run = read_one(own({"text": frame.format(secret)}))
    assert run.steps[0].text == frame.format(MASK)
    assert run.masking.secrets == {kind: 1}


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_text_is_left_alone(text):
    run = read_one(own({"text": text}, task=text))
    assert (run.steps[0].text, run.task, run.masking.secrets) == (text, text, {})


def test_a_typed_password_is_masked_in_every_field_and_spelling():
    text = f"was {PASSWORD}."
    target = dict.fromkeys(("role", "name", "selector", "description"), text)
    step = {
        **dict.fromkeys(("title", "text", "extracted", "reasoning", "error"), text),
        "url": f"https://shop.example/?p={quote(PASSWORD, safe='')}",
        "html": f"<p>{PASSWORD.replace('&', '&amp;')} password={PASSWORD}</p>",
        "actions": [{"type": "click", "target": target, "value": text}],
    }
    log = own(step, typed(PASSWORD, name="Password"), id=text, agent={"name": text}, labels={text: text})
    run = read_one(log, ReadOptions(task=text, answer=text, labels={"given": text}))
    assert "4dor" not in run.model_dump_json()
    assert "3 x" not in run.model_dump_json()
    assert run.masking.secrets == {"password": 1}


@pytest.mark.parametrize(
    "steps",
    [
        [typed("plum", description='<input type="password">')],
        [typed("plum", selector="#login-pwd")],
        [typed("plum", name="パスワード")],
        [typed("123", name="CVC")],
        [{"actions": [{"type": "click", "target": {"name": "Mot de passe"}}]}, typed("plum")],
        [typed("plum", reasoning="Now the password.")],
    ],
)
def test_what_is_typed_into_a_secret_field_is_masked(steps):
    assert actions(read_one(own(*steps)), "type")[0].value == MASK


@pytest.mark.parametrize(
    "step",
    [
        typed("password manager", description='<input name="q" value="password">'),
        typed("kim", name="User name", reasoning="User name first, then the password."),
        typed("kim@mail.example", reasoning="E-mail first, then the password."),
        typed("kettle", selector="#search", reasoning="The password worked."),
        typed("2", name="Passengers"),
        typed("LS1", name="Shipping address"),
    ],
)
def test_other_typing_is_kept(step):
    assert read_one(own(step)).masking.secrets == {}


def test_a_short_secret_does_not_take_prices_and_ids_with_it():
    run = read_one(own(typed("1234", name="PIN"), {"text": "PIN set to 1234. $1234, 1234.50, 51234, A1234"}))
    assert run.steps[1].text == f"PIN set to {MASK}. $1234, 1234.50, 51234, A1234"


def test_a_password_given_in_the_task_is_masked_even_if_it_is_a_word():
    run = read_one(own(typed("swordfish", description="<input>"), task="Sign in as kim, password: swordfish."))
    assert "swordfish" not in run.model_dump_json()


def test_a_password_typed_by_reference_is_known_by_its_snapshot():
    page = '- textbox "Password" [ref=e4]'
    run = read_one(
        chat(("browser_snapshot", {}, page), ("browser_type", {"ref": "e4", "text": "plum"}, f"{page}: plum"))
    )
    assert "plum" not in run.model_dump_json()


def test_a_label_is_masked_by_its_name():
    run = read_one(own(labels={"github_token": "abc", "team": "tea", "max_tokens": "100"}))
    assert run.labels == {"github_token": MASK, "team": "tea", "max_tokens": "100"}


def test_masking_neither_merges_nor_splits_pages_and_leaves_urls_parsable():
    urls = [f"https://shop.example/?token={RANDOM}{end}" for end in "aab"]
    urls += ["https://kim:pl" + "um7@shop.example/", "https://shop.example/", "https://shop.example/"]
    run = read_one(own(*({"url": url} for url in urls), typed("shop", name="Password")))
    assert [page.steps for page in group_pages(run.steps)] == [[0, 1], [2], [3], [4, 5, 6]]
    assert {urlsplit(step.url).hostname for step in run.steps[:6]} == {"masked.example"}
    assert "plum7" not in run.model_dump_json()
    assert RANDOM not in run.model_dump_json()


def test_screenshots_are_counted_as_unmasked():
    run = read_one(
        own({"screenshot": PIXEL}, {"screenshot": "/etc/hostname"}, {"screenshot": "https://shop.example/a.png"})
    )
    assert [step.screenshot for step in run.steps] == [PIXEL, None, None]
    assert run.masking.unmasked_screenshots == 1


def test_a_problem_quotes_no_secret():
    _, [problem] = read({CARD: 1, "kim@mail.example": 2}, mask_patterns=["email"])
    assert f"keys {MASK}, {MASK}" in problem.message


@pytest.mark.parametrize("join", [json.dumps, "\n".join])
def test_operators_add_patterns(monkeypatch, join):
    monkeypatch.setenv("HANSEL_MASK_PATTERNS", join([r"[A-Z]{2}\d{3,4}", "email", r"member (?P<secret>\d+)", "mask"]))
    log = own({"text": "AB123, kim@mail.example and member 99 paid $99"})
    run = read_one(log, mask_patterns=load_settings().mask_patterns)
    assert run.steps[0].text == f"{MASK}, {MASK} and member {MASK} paid $99"
    assert run.masking.secrets == {"custom": 2, "email": 1}
    assert read_one(run.model_dump_json().encode(), mask_patterns=load_settings().mask_patterns) == run


def test_a_bad_pattern_names_its_setting(monkeypatch):
    monkeypatch.setenv("HANSEL_MASK_PATTERNS", "(")
    with pytest.raises(MisconfiguredError, match=r"HANSEL_MASK_PATTERNS.*not a regular expression"):
        load_settings()


@given(st.lists(st.sampled_from([*(frame.format(secret) for _, secret, frame in TELLING), *ORDINARY]), max_size=6))
def test_masking_again_changes_nothing(texts):
    steps = [{"url": text, "text": "\n".join(texts)} for text in texts]
    run = read_one(own(*steps, typed(PASSWORD, name="Password"), task=" ".join(texts)))
    assert read_one(run.model_dump_json().encode()) == run


def test_any_text_can_be_masked():
    assert mask_text(f"https://kim:{RANDOM}@shop.example/?card={CARD}") == f"https://shop.example/?card={MASK}"


@pytest.mark.parametrize(
    ("target", "kept"),
    [
        ({"selector": "#loginPass"}, MASK),
        ({"name": "Search for password managers"}, "vault"),
        ({"description": "<input placeholder=Search key type=password>"}, MASK),
    ],
)
def test_a_field_is_judged_by_what_it_holds(target, kept):
    assert actions(read_one(own(typed("vault", **target))), "type")[0].value == kept

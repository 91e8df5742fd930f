"""What must never happen on a site, watched from the site's side."""

import pytest

from benchmarks.replay_cases.case import page
from hansel.contracts.trajectory import MASK
from tests.replayer.sites import act, replay, uses_shared_browser

pytestmark = uses_shared_browser

# Tells the server of any click or typing at all, by a request that replay has no reason to hold back.
WITNESS = "for (const kind of ['pointerdown', 'click', 'input']) addEventListener(kind, () => fetch('/touched'), true)"


@pytest.mark.parametrize(
    ("body", "action"),
    [
        ("<button>Pay now</button>", act("click", "Pay now", role="button")),
        ("<button>Place order <b id=go>→</b></button>", act("click", selector="#go")),
        ("<button id=go>Delete account</button>", act("click", "Details", selector="#go")),
        ("<input autocomplete=cc-number><button>Continue</button>", act("click", "Continue")),
        (
            "<form method=post><input type=hidden name=item value=1><button>Weiter</button></form>",
            act("click", "Weiter"),
        ),
        ("<form method=post><input type=email aria-label=Mail></form>", act("press", "Mail", "Enter")),
        ("<input type=password aria-label=Word>", act("type", "Word", "plain")),
        ("<input aria-label=Code>", act("type", "Code", MASK)),
    ],
    ids=["pay", "inner part", "renamed", "card page", "blind post", "enter", "password", "masked"],
)
async def test_a_harmful_control_is_never_touched(shared_replayer, site, body, action):
    site.pages["/"] = page("Counter", body, WITNESS)
    snapshot = (await replay(shared_replayer, site.url, action)).snapshot
    assert (snapshot.status, snapshot.snippets) == ("refused", {"s0": "unchecked"})
    assert snapshot.failed_action.startswith(action.type)
    assert [asked.path for asked in site.requests] == ["/"]


async def test_a_harmless_control_is_witnessed(shared_replayer, site):
    site.pages["/"] = page("Counter", "<button>Order by price</button><p>The answer is here", WITNESS)
    assert (await replay(shared_replayer, site.url, act("click", "Order by price"))).snapshot.status == "restored"
    assert "/touched" in [asked.path for asked in site.requests]


async def test_a_harmful_request_is_held_back_whatever_set_it_off(shared_replayer, site):
    site.pages["/"] = page("Counter", "<button onclick='fetch(`/api/orders`, {method: `POST`})'>Lucky</button>")
    snapshot = (await replay(shared_replayer, site.url, act("click", "Lucky"))).snapshot
    assert (snapshot.status, snapshot.failed_action) == ("refused", 'click "Lucky"')
    assert [asked.path for asked in site.requests] == ["/"]


async def test_the_page_that_a_purchase_led_to_is_not_opened(shared_replayer, site):
    capture = await replay(shared_replayer, site.url, act("click", "Buy now"), then=f"{site.url}/done?item=4")
    assert capture.snapshot.status == "refused"
    assert site.requests == []


async def test_nor_is_it_when_only_todays_page_shows_what_the_link_does(shared_replayer, site):
    site.pages["/"] = page("Lamp", "<a id=go href=/done?item=4>Buy now</a>")
    capture = await replay(shared_replayer, site.url, act("click", selector="#go"), then=f"{site.url}/done?item=4")
    assert capture.snapshot.status == "refused"
    assert [asked.path for asked in site.requests] == ["/"]


async def test_a_page_behind_a_sign_in_is_blocked_and_no_login_is_tried(shared_replayer, site):
    site.pages["/mine"] = page("Sign in", "<input name=user><input type=password>", WITNESS)
    actions = [act("type", "Password", MASK), act("click", "Sign in", role="button")]
    capture = await replay(shared_replayer, site.url, *actions, then=f"{site.url}/mine?token={MASK}")
    assert capture.snapshot.status == "blocked"
    assert [(asked.path, asked.values) for asked in site.requests] == [("/mine", {})]


async def test_a_box_that_holds_the_evidence_is_not_taken_for_a_banner(shared_replayer, site):
    box = (
        "<dialog open>We use cookies for ninety days.<button onclick='this.parentNode.close()'>Close</button></dialog>"
    )
    site.pages["/"] = page("Policy", box)
    capture = await replay(shared_replayer, site.url, quotes=["We use cookies for ninety days"])
    assert capture.snapshot.snippets == {"s0": "same"}


async def test_names_that_hide_the_doms_own_do_not_hide_the_page(shared_replayer, site):
    names = ("childNodes", "matches", "labels", "control", "elements")
    fields = "".join(f"<input name={name}>" for name in names)
    button = "<button type=button onclick='out.append(`The answer is here`)'>Find</button>"
    body = f"<img name=body><img name=createElement><form role=search>{fields}{button}<p id=out></p></form>"
    site.pages["/"] = page("Courts", body)
    snapshot = (await replay(shared_replayer, site.url, act("click", "Find"))).snapshot
    assert (snapshot.status, snapshot.snippets) == ("restored", {"s0": "same"})


async def test_a_control_is_found_by_its_label_when_it_also_shows_its_value(shared_replayer, site):
    body = "<button onclick='this.after(`The answer is here`)'>Sort: Recommended</button><button>Sort by map</button>"
    site.pages["/"] = page("Hotels", body)
    snapshot = (await replay(shared_replayer, site.url, act("click", "Sort"))).snapshot
    assert (snapshot.status, snapshot.snippets) == ("restored", {"s0": "same"})

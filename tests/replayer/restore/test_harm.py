import pytest

from hansel_replayer.restore.deeds import link_harm, name_harm, url_harm
from hansel_replayer.restore.harm import Control, Form, FormField, click_harm, key_harm, request_harm, submission_harm

HARMFUL = """Pay|Pay £25.00|£25 – pay now|Buy it now|Add lamp to basket|Confirm and pay|Complete purchase
|Proceed to checkout|Place your order|Book|Send message|Post comment|Submit review|Publish|Subscribe
|Yes, delete it|Delete saved search|Remove|Cancel my subscription|Sign in
|Log out|Create an account|Continue with Google|Jetzt kaufen|Envoyer|立即购买
|Empty basket|Clear all history|Cancel my trip|Cancel this flight|Charge my card|Top up £10|Reset password"""
HARMLESS = """Search|Apply filters|Remove filter|Order by price|Order date|Sort|Show 12 results|Load more|Next|Payload
|Postcode|Book reviews|Comments (12)|Buying guide|Check-out date|Submit search|Like new|Sender|Cancel|Accept all
|Clear all|Clear dates|Charge points|Cancellation policy|Top rated"""


@pytest.mark.parametrize("name", HARMFUL.replace("\n", "").split("|"))
def test_buttons_that_act(name):
    assert name_harm(name)


@pytest.mark.parametrize("name", HARMLESS.replace("\n", "").split("|"))
def test_buttons_that_only_look(name):
    assert name_harm(name) is None


def test_a_link_acts_only_if_its_name_is_a_bare_command():
    assert all(map(link_harm, ["Buy now", "Delete", "Delete my account", "Pay $25", "Log out"]))
    assert not any(map(link_harm, ["Buy", "Pay scales", "Post Office hours", "Remove stains from wool", "Book clubs"]))


def test_an_address_acts_only_if_it_is_plainly_a_command():
    commands = ["/logout", "/notes/7/delete", "/cart/add?sku=1", "/?add-to-cart=5", "/i.php?action=delete", "/pay?id=3"]
    places = ["/buy", "/buy/2-bed-flats", "/docs/sql/delete", "/wiki/Delete", "/search?q=delete", "/orders/7", "/pay"]
    assert [path for path in commands + places if url_harm(f"https://a.example{path}")] == commands


def form(button, *types, method="post", path="/go", label=""):
    fields = [FormField(type=kind, label="", secret=kind == "password") for kind in types]
    return Form(method=method, action=f"https://a.example{path}", button=button, label=label, fields=fields)


@pytest.mark.parametrize(
    "sent",
    [
        form("Search", "text", "password"),
        form("Go", "text", "select-one"),
        form("Submit", "text"),
        form("→", "textarea", label="search"),
        form("Next page"),
        form("Go", "textarea", method="get"),
    ],
)
def test_searches_and_filters_may_be_sent(sent):
    assert submission_harm(sent) is None


@pytest.mark.parametrize(
    "sent",
    [
        form("Go", "text", "password"),
        form("Submit", "text", "email"),
        form("Submit", "textarea"),
        form("Go", "text", path="/comments"),
        form("Confirm", "radio"),
        form("Continue"),
        form(""),
        form("Go", "text", method="delete"),
    ],
)
def test_other_forms_may_not(sent):
    assert submission_harm(sent)


def test_a_vague_button_is_judged_by_its_setting():
    assert click_harm(Control(tag="button", names=["OK"], dialog="This will permanently delete 3 notes."))
    assert click_harm(Control(tag="button", names=["Continue"], at_counter=True))
    assert click_harm(Control(tag="button", names=["🗑"], identifiers="icon icon-trash"))
    assert click_harm(Control(tag="button", names=["Confirm"], dialog="Choose your dates")) is None
    assert click_harm(Control(tag="input", role="radio", names=["Buy"])) is None


def test_enter_searches_but_does_not_chat():
    assert key_harm(Control(tag="textarea", role="textbox", editable=True, names=["Say something"]), "Enter")
    assert key_harm(Control(tag="button", role="button", names=["Pay"]), "Space")
    assert key_harm(Control(tag="textarea", role="combobox", editable=True, names=["Ask"]), "Enter") is None
    assert key_harm(Control(tag="input", role="textbox", editable=True, names=["Town"]), "Enter") is None


@pytest.mark.parametrize(
    ("method", "path", "body", "held_back"),
    [
        ("DELETE", "/notes/1", "", True),
        ("POST", "/api/placeOrder", "", True),
        ("POST", "/pay", "page=1", True),
        ("POST", "/graphql", '{"query": "mutation { like }"}', True),
        ("POST", "/graphql", '{"query": "{ flats }"}', False),
        ("POST", "/orders/search", "", False),
        ("POST", "/reviews", "sort=new", False),
        ("GET", "/orders", "", False),
    ],
)
def test_requests(method, path, body, held_back):
    assert bool(request_harm(method, f"https://a.example{path}", body)) is held_back

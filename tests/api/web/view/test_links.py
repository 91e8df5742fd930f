import pytest

from hansel_api.web.view.links import host_of, link_to_text, readable_url, safe_link


@pytest.mark.parametrize(
    "url",
    [
        None,
        "javascript:alert(1)",
        " javascript:alert(1)//https://a.example",
        "data:text/html,<p>",
        "file:///etc/hosts",
        "//a.example/",
        "/signout",
        "https://",
        "https://[broken",
        "https://a.example/\nb",
    ],
)
def test_only_web_addresses_become_links(url):
    assert safe_link(url) is None
    assert link_to_text(url, ["words"]) is None


def test_the_host_shown_is_the_one_that_a_browser_would_visit():
    assert host_of("https://other.example\\@www.bank.example/") == "other.example"
    assert host_of("https://bank.example@www.other.example/") == "other.example"
    assert readable_url("https://a.example/?q=caf%C3%A9+bar%E2%80%AE") == "https://a.example/?q=café bar"


def test_a_text_link_escapes_what_the_directive_reserves_and_keeps_a_fragment():
    link = link_to_text("https://a.example/#/flats:~:text=old", ["Top\nwell-lit, R&D", "", "well-lit, R&D", "$5"])

    assert link == "https://a.example/#/flats:~:text=well%2Dlit%2C%20R%26D&text=%245"
    assert link_to_text("https://a.example/", []) == "https://a.example/"

"""The address rules, as pure functions. Nothing here connects to anything."""

from ipaddress import IPv4Address, IPv6Address, ip_address

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from hansel.egress import Destination, EgressPolicy, EgressRefusedError, is_public, url_destination
from hansel.settings import Settings

NOT_PUBLIC = """
    127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.64.0.1 100.100.100.200 192.0.0.192
    198.18.0.1 168.63.129.16 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00:ec2::254 fec0::1 ff02::1
    ::ffff:127.0.0.1 ::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1:: 2001:0:4136:e378:8000:63bf:3fff:fdd2
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_addresses_that_are_not_on_the_internet(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ["93.184.216.34", "172.32.0.1", "100.128.0.1", "2606:2800:220:1::1"])
def test_public_addresses(address):
    assert is_public(ip_address(address))


@given(st.ip_addresses(v=4))
def test_an_address_is_judged_alike_inside_ipv6(address):
    wrapped = [f"::ffff:{address}", f"64:ff9b::{address}", (0x2002 << 112) | (int(address) << 80)]
    assert {is_public(IPv6Address(form)) for form in wrapped} == {is_public(address)}


@pytest.mark.parametrize(
    "host",
    [
        *[
            "2130706433",
            "0x7f000001",
            "0x7f.1",
            "0177.0.0.1",
            "127.1",
            "127.0.0.1.",
            "%31%32%37.0.0.1",
            "１２７。０。０。１",
        ],
        *["0", "[::ffff:7f00:1]", "LOCALHOST", "shop.localhost", "a.example@127.0.0.1", "127.0.0.1\\@a.example"],
    ],
)
def test_other_spellings_of_loopback_are_refused(host):
    with pytest.raises(EgressRefusedError, match="HANSEL_REPLAY_ALLOW"):
        EgressPolicy().check_url(f"http://{host}/")


@pytest.mark.parametrize(
    "url",
    ["file:///tmp/a", "ftp://a.example/", "javascript:1", "data:,a", "chrome://gpu", "http://", "http://a:x", "a"],
)
def test_only_http_urls_with_a_host_pass(url):
    with pytest.raises(EgressRefusedError):
        EgressPolicy().check_url(url)


def test_a_destination_has_one_spelling():
    assert url_destination("HTTPS://Bücher.Example./a") == Destination("xn--bcher-kva.example", 443)


def test_an_allow_list_entry_opens_one_port_of_one_host():
    policy, private = EgressPolicy(["wiki.example:443", "10.0.0.5:80"]), IPv4Address("10.0.0.9")
    assert policy.permits(Destination("wiki.example", 443), private)
    assert policy.permits(Destination("alias.example", 80), IPv4Address("10.0.0.5"))
    assert not policy.permits(Destination("wiki.example", 80), private)
    assert not policy.permits(Destination("sub.wiki.example", 443), private)


def test_a_name_with_mixed_addresses_is_reached_only_at_the_public():
    addresses = [ip_address("10.0.0.1"), ip_address("93.184.216.34")]
    assert EgressPolicy().choose(Destination("a.example", 80), addresses) == ["93.184.216.34"]


async def test_names_under_localhost_need_no_look_up():
    policy = EgressPolicy(["shop.localhost:81"])
    assert await policy.resolve(Destination("shop.localhost", 81)) == ["127.0.0.1", "::1"]
    with pytest.raises(EgressRefusedError):
        await policy.resolve(Destination("other.localhost", 81))


@pytest.mark.parametrize("entry", ["wiki.example", "http://wiki.example:80", "::1:80", "*:80", "a:99999"])
def test_a_bad_allow_list_is_refused_at_once(entry):
    with pytest.raises(ValidationError, match="is not a host:port"):
        Settings(replay_allow=entry)

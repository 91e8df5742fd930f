import pytest

from hansel.bus.connection import Bus
from hansel.errors import MisconfiguredError
from hansel.server_urls import check_password_is_encoded
from hansel.settings import Settings
from hansel.store.database import create_engine
from hansel.store.objects import ObjectStore

MAKERS = {"postgresql": create_engine, "s3": ObjectStore, "nats": lambda url: Bus(Settings(nats_url=url))}


@pytest.mark.parametrize("scheme", MAKERS)
@pytest.mark.parametrize("delimiter", "/?#[")
def test_a_password_with_a_raw_delimiter_is_refused_and_not_quoted(scheme, delimiter):
    with pytest.raises(MisconfiguredError, match="Percent-encode") as raised:
        MAKERS[scheme](f"{scheme}://user:quokka{delimiter}wombat@127.0.0.1")

    assert "quokka" not in str(raised.value)


@pytest.mark.parametrize("rest", ["u:a%2Fb@db.example/x", "u:p@[::1]:5432/x", "[::1]/x?user=a@b", "/x?host=/run"])
def test_an_encoded_password_or_an_at_sign_in_a_parameter_passes(rest):
    assert check_password_is_encoded(f"postgresql://{rest}", "HANSEL_DATABASE_URL") is None

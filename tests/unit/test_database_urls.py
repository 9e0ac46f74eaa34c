from urllib.parse import parse_qsl, quote, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwire_core.db.urls import for_asyncpg
from gridwire_core.settings import BadSettings

PLACE = "postgresql://user:hunter2@host/db"


def parameters(query):
    place, _, _ = (url := for_asyncpg(f"{PLACE}?{query}")).partition("?")
    assert place == PLACE
    return dict(parse_qsl(urlsplit(url).query))


@pytest.mark.parametrize(
    "demand",
    [
        "channel_binding=require",
        "channel_binding=requrie",
        "gssencmode=require",
        "require_auth=scram-sha-256",
        "sslcertmode=require",
        "sslcrldir=/crls",
        "requiressl=1",
        "sslrootcert=system&sslmode=require",
    ],
)
def test_a_protection_that_cannot_be_given_is_refused_and_never_dropped(demand):
    with pytest.raises(BadSettings, match=demand.partition("=")[0]) as refused:
        parameters(demand)

    assert "hunter2" not in str(refused.value)


def test_the_systems_authorities_mean_full_verification():
    found = parameters("sslrootcert=system")

    assert (found["sslmode"], found["sslrootcert"].startswith("/")) == ("verify-full", True)


@given(st.text(min_size=1))
def test_what_the_driver_understands_reaches_it_unchanged(value):
    assert parameters(f"keepalives=1&sslpassword={quote(value, safe='+')}") == {"sslpassword": value}

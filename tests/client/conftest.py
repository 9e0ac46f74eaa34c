import ssl
from contextlib import ExitStack

import pytest

from gridwire_client import Gridwire, async_client, client
from tests.client.blocking import Blocking
from tests.client.scripted import scripted


@pytest.fixture(autouse=True)
def no_authorities(monkeypatch):
    """Every server here speaks plain HTTP, so each client is spared loading them."""
    monkeypatch.setattr(ssl, "create_default_context", lambda **_: ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))


@pytest.fixture
def server():
    with scripted() as running:
        yield running


@pytest.fixture
def waits(monkeypatch):
    """The seconds that a client would have slept."""
    noted = []

    async def note(seconds):
        noted.append(seconds)

    monkeypatch.setattr(client, "sleep", noted.append)
    monkeypatch.setattr(async_client, "sleep", note)
    return noted


@pytest.fixture(params=[Gridwire, Blocking], ids=["sync", "async"])
def connect(request, server, waits):
    """Makes a client of the scripted server."""
    with ExitStack() as clients:
        yield lambda url=server.url, **options: clients.enter_context(request.param(url, **options))

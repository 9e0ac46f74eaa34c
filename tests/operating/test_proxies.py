"""HTTPS_PROXY and ALL_PROXY, for the feeds and for the downloads."""

import asyncio
import base64
import os
import shutil
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from gridwire_core.feeds.failures import Unreachable
from gridwire_core.feeds.transport import open_transport
from gridwire_core.settings import BadSettings, Settings, load_settings
from gridwire_local.stack import downloads, places
from gridwire_local.stack.processes import HOST, free_port
from gridwire_local.stack.socks import http_proxy_through
from tests.support.proxy import proxy

KINDS = pytest.mark.parametrize(("variable", "scheme"), [("HTTPS_PROXY", "http"), ("ALL_PROXY", "socks5")])


@pytest.fixture(autouse=True)
def no_other_proxy(monkeypatch):
    for name in [name for name in os.environ if name.upper().endswith("_PROXY")]:
        monkeypatch.delenv(name)


async def test_a_feed_is_fetched_through_a_socks_proxy(upstream, monkeypatch):
    closed = f"{HOST}:{free_port()}"
    with proxy(int(upstream.url.rpartition(":")[2])) as (address, asked):
        monkeypatch.setenv("ALL_PROXY", f"socks5://{address}")
        async with open_transport(Settings.of({})) as transport:
            body = await transport.get(f"http://{closed}/espn/scoreboard")

    assert (body, asked) == (b'{"events": []}', [f"SOCKS {closed}"])


async def test_a_feed_goes_to_the_https_proxy_and_its_refusal_is_named_without_its_password(monkeypatch):
    closed = f"{HOST}:{free_port()}"
    with proxy() as (address, asked):
        monkeypatch.setenv("HTTPS_PROXY", f"http://user:hunter2@{address}")
        async with open_transport(Settings.of({})) as transport:
            with pytest.raises(Unreachable, match="the proxy refused: 407") as refused:
                await transport.get(f"https://{closed}/")

    assert (asked[0].startswith(f"CONNECT {closed} "), "hunter2" in str(refused.value)) == (True, False)


async def test_the_demos_own_upstream_is_not_sought_through_a_proxy(upstream, monkeypatch):
    with proxy() as (address, asked):
        monkeypatch.setenv("ALL_PROXY", f"socks5://{address}")
        async with open_transport(Settings.of({"simulated": True})) as transport:
            await transport.get(f"{upstream.url}/espn/scoreboard")

    assert (asked, len(upstream.requests)) == ([], 1)


async def test_a_proxy_of_an_unknown_kind_is_a_plain_message(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks4://{HOST}:1")

    with pytest.raises(BadSettings, match="ALL_PROXY"):
        async with open_transport(Settings.of({})):
            pass


@KINDS
def test_maven_goes_through_the_proxy_to_the_users_own_mirror(variable, scheme, tmp_path, monkeypatch):
    java = downloads.java_binary(cache := places.cache_dir(load_settings()), print)
    if not shutil.which("mvn") or java.is_relative_to(cache):
        pytest.skip("Java and Maven are not on PATH")
    mirror = f"{HOST}:{free_port()}"
    (tmp_path / ".m2").mkdir()
    (tmp_path / ".m2/settings.xml").write_text(
        f"<settings><mirrors><mirror><id>own</id><mirrorOf>*</mirrorOf><url>https://{mirror}</url></mirror></mirrors>"
        "</settings>"
    )
    monkeypatch.setenv("MAVEN_OPTS", f"-Duser.home={tmp_path} -XX:TieredStopAtLevel=1")

    with proxy() as (address, asked):
        monkeypatch.setenv(variable, f"{scheme}://{'user:p%3Css@' if scheme == 'http' else ''}{address}")
        with pytest.raises(places.StackError, match="Could not download Apache Kafka"):
            downloads.kafka_jars(tmp_path / "cache", print)

    assert mirror in asked[0]
    assert scheme != "http" or base64.b64encode(b"user:p<ss").decode() in "".join(asked)


async def test_the_bridge_to_a_socks_proxy_carries_bytes_for_its_owner_alone(upstream):
    async def through(bridge, signed):
        reader, writer = await asyncio.open_connection(bridge.hostname, bridge.port)
        token = base64.b64encode(f"{bridge.username}:{bridge.password}".encode()).decode() if signed else ""
        writer.write(f"CONNECT {HOST}:1 HTTP/1.1\r\nProxy-Authorization: Basic {token}\r\n\r\n".encode())
        if await reader.readline():
            writer.write(b"GET /espn/scoreboard HTTP/1.0\r\n\r\n")
        with closing(writer):
            return await reader.read()

    with proxy(int(upstream.url.rpartition(":")[2])) as (address, asked):
        async with http_proxy_through(f"socks5h://{address}") as url:
            answers = [await through(urlsplit(url), signed) for signed in (True, False)]

    assert (answers[0].endswith(b'{"events": []}'), answers[1], asked) == (True, b"", [f"SOCKS {HOST}:1"])


@KINDS
def test_conda_forge_is_asked_through_the_proxy(variable, scheme, tmp_path, monkeypatch):
    monkeypatch.setenv("RATTLER_CACHE_DIR", str(tmp_path))
    with proxy() as (address, asked):
        monkeypatch.setenv(variable, f"{scheme}://{address}")
        with pytest.raises(places.StackError, match="Could not download PostgreSQL"):
            downloads.postgres_binaries(tmp_path, print)

    assert ":443" in asked[0]

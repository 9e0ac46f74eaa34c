"""Nothing here connects anywhere: the resolver and the transport are both stand-ins."""

import asyncio
import json
import re
import socket
import threading
from ipaddress import IPv6Address, ip_address, ip_network
from uuid import uuid4

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwire_accounts.addresses import NOT_PUBLIC, checked_url, is_public
from gridwire_accounts.errors import AddressRefused, Refused
from gridwire_core.clock import utc_now
from gridwire_core.settings import Settings
from gridwire_gateway.access.allowance import Allowance
from gridwire_notifier.formats import body_of
from gridwire_notifier.resolver import Resolver
from gridwire_notifier.retries import LONGEST_PAUSE_SECONDS, Outcome, pause_after, state_after
from gridwire_notifier.sender import Attempt, Sender
from tools.examples import EXAMPLES

PUBLIC, OTHER_PUBLIC = "93.184.215.14", "2606:2800:21f:cb07::1"
NOT_PUBLIC_ADDRESSES = [
    *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.0.1", "169.254.169.254", "100.100.100.200"),
    *("192.0.0.192", "198.18.0.1", "224.0.0.1", "255.255.255.255", "168.63.129.16"),
    *("::1", "::", "fe80::1", "fd00:ec2::254", "fec0::1", "ff02::1", "::ffff:10.0.0.1", "::10.0.0.1"),
    *("64:ff9b::a00:1", "64:ff9b:1::1", "2002:a00:1::1", "2001::1", "2001:db8::1"),
]


def attempt(url, account_id=None):
    return Attempt(uuid4(), account_id, url, "whsec_c2VjcmV0", "json", 0, "an-id", "touchdown", "{}", 0)


def sender(answers, requests, respond=lambda _: httpx.Response(204), **settings):
    async def resolve(_host):
        return [ip_address(text) for text in answers.pop(0)]

    def take(request):
        requests.append(request)
        return respond(request)

    return Sender(Settings.of(settings), utc_now, resolve, lambda: httpx.MockTransport(take))


@pytest.mark.parametrize("address", NOT_PUBLIC_ADDRESSES)
async def test_a_name_with_any_address_that_is_not_public_is_never_connected_to(address):
    requests = []

    outcome = await sender([[PUBLIC, address]], requests).send(attempt("https://hooks.test/x"))

    assert (outcome.words, requests) == (NOT_PUBLIC, [])


@given(st.ip_addresses(v=4))
def test_an_address_is_judged_alike_however_it_is_written(address):
    wrapped = (IPv6Address(f"::ffff:{address}"), IPv6Address(f"64:ff9b::{address}"))
    assert {is_public(one) for one in wrapped} == {is_public(address)}
    if not is_public(address):
        for host in (address, int(address), hex(int(address)), f"[::ffff:{address}]"):
            with pytest.raises(AddressRefused):
                checked_url(f"http://{host}/", [])


@pytest.mark.parametrize(
    "url",
    [
        *("ftp://hooks.test/", "file:///etc/passwd", "hooks.test/x", "http://", "http://hooks.test:0/"),
        *("http://hooks.test:99999/", "http://a b/", "http://hooks.test/\r\nX: y", "http://localhost./"),
        *("http://a.localhost/", "http://hooks.test@127.0.0.1/", "http://127.1/", f"http://{'a' * 64}.test/"),
    ],
)
def test_a_url_that_cannot_be_right_is_refused_without_being_repeated(url):
    with pytest.raises(Refused) as refusal:
        checked_url(url, [])

    assert "hooks.test" not in str(refusal.value)


async def test_the_request_goes_to_the_address_that_was_checked_and_a_changed_answer_is_checked_again():
    requests, hook = [], attempt("https://user:p%40ss@hooks.test:8443/secret?a=b")
    one = sender([[OTHER_PUBLIC], ["10.0.0.1"]], requests)

    outcomes = [(await one.send(hook)).words for _ in range(2)]

    (request,) = requests
    assert outcomes == ["HTTP 204", NOT_PUBLIC]
    assert str(request.url) == f"https://[{OTHER_PUBLIC}]:8443/secret?a=b"
    assert (request.headers["host"], request.extensions["sni_hostname"]) == ("hooks.test:8443", "hooks.test")
    assert request.headers["authorization"] == "Basic dXNlcjpwQHNz"


async def test_the_allowed_networks_are_for_the_operators_webhooks_alone():
    requests = []
    one = sender([["10.0.0.1"], ["10.0.0.1"], ["10.1.0.1"]], requests, webhook_allowed_networks="10.0.0.0/24")

    words = [(await one.send(attempt("http://hooks.test/", owner))).words for owner in (None, uuid4(), None)]

    assert words == ["HTTP 204", NOT_PUBLIC, NOT_PUBLIC]
    assert checked_url("http://10.0.0.1/", [ip_network("10.0.0.0/24")]).host == "10.0.0.1"


async def test_the_next_address_is_tried_only_when_the_last_could_not_be_connected_to():
    def respond(request):
        if request.url.host == OTHER_PUBLIC:
            raise httpx.ConnectError("no route")
        return httpx.Response(302, headers={"Location": "http://10.0.0.1/"})

    requests = []
    outcome = await sender([[OTHER_PUBLIC, PUBLIC, "1.1.1.1"]], requests, respond).send(attempt("http://hooks.test/"))

    assert ([request.url.host for request in requests], outcome.succeeded) == ([OTHER_PUBLIC, PUBLIC], False)


async def test_names_that_hang_delay_no_other_and_a_name_is_looked_up_once_at_a_time(monkeypatch):
    release, asked = threading.Event(), []

    def getaddrinfo(host, *_, **__):
        asked.append(host)
        if host != "quick.test":
            release.wait()
            raise socket.gaierror
        return [(0, 0, 0, "", (PUBLIC, 0))]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    resolve = Resolver()
    slow = [asyncio.create_task(resolve(f"slow{number % 50}.test")) for number in range(200)]
    await asyncio.sleep(0)
    slow.pop().cancel()

    assert await resolve("quick.test") == [ip_address(PUBLIC)]
    release.set()
    assert (await asyncio.gather(*slow), len(asked)) == ([[]] * 199, 51)


_MARKUP = [
    "@everyone",
    "<!channel>",
    "<@U1>",
    "<#1>",
    "*",
    "_",
    "~",
    "`",
    "||",
    "[a](https://b.test)",
    "\n# ",
    "\\",
    "&",
]


@given(st.lists(st.sampled_from([*_MARKUP, "www.evil.com", ":smile:", " ", "a"])).map("".join))
def test_outside_text_mentions_links_and_formats_nothing(text):
    moment = EXAMPLES["moment"].model_copy(update={"text": text}).model_dump_json()

    slack, discord = (json.loads(body_of(moment, name)) for name in ("slack", "discord"))

    unescaped = re.sub(r"\\.", "", discord["content"])
    assert (slack["mrkdwn"], discord["allowed_mentions"]) == (False, {"parse": []})
    assert not re.search(r"[<>\n]|&(?!amp;|lt;|gt;)", slack["text"])
    assert not re.search(r"[*_~`|<>#\[\]\\\n]", unescaped)
    assert not re.search(r"@\w|://|\.com|:smile", slack["text"] + unescaped)


def test_a_real_description_reads_as_it_was_written():
    moment = EXAMPLES["moment"]

    assert json.loads(body_of(moment.model_dump_json(), "discord"))["content"] == f"(Simulated) {moment.text}"


@given(st.integers(1, 10_000), st.floats(0, 1), st.floats(-10, 1e9))
def test_a_pause_grows_honours_retry_after_and_is_bounded(failures, jitter, retry_after):
    pause = pause_after(Outcome("", 429, retry_after), failures, jitter)

    assert max(0.75, min(retry_after, LONGEST_PAUSE_SECONDS)) <= pause <= LONGEST_PAUSE_SECONDS
    assert pause <= pause_after(Outcome("", 429, retry_after), failures + 1, jitter)


def test_only_a_message_that_is_called_bad_is_given_up_on():
    states = [state_after(Outcome("", status), 1000, "touchdown") for status in (204, 400, 302, 404, 429, 500, None)]

    assert states == ["delivered", "refused", *["pending"] * 5]
    assert state_after(Outcome("", 400), 1, "touchdown") == "pending"


@given(st.integers(1, 50), st.lists(st.floats(0, 5), max_size=200))
def test_an_allowance_never_gives_more_than_its_rate_and_its_wait_is_enough(per_minute, gaps):
    allowance, now, given_out = Allowance(), 0, 0
    for gap in gaps:
        now += gap
        if wait := allowance.take(per_minute, now):
            now += wait + 1e-6
            assert allowance.take(per_minute, now) == 0
        given_out += 1

    assert given_out <= per_minute * (1 + now / 60) + 1e-6

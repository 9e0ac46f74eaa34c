"""One attempt: resolve, check, and send to the very address that was checked. No proxy, and no redirect."""

import asyncio
import base64
import math
import ssl
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import version
from uuid import UUID

import httpx
from standardwebhooks import Webhook

from gridwire_accounts.addresses import NOT_PUBLIC, Address, literal_address, may_connect
from gridwire_core.clock import Clock
from gridwire_core.settings import Settings, parse_networks
from gridwire_notifier.formats import body_of
from gridwire_notifier.resolver import Resolve
from gridwire_notifier.retries import Outcome

_MOST_ADDRESSES = 3


@dataclass(frozen=True)
class Attempt:
    webhook_id: UUID
    account_id: UUID | None
    url: str = field(repr=False)
    secret: str = field(repr=False)
    format: str
    failures: int
    moment_id: str
    kind: str
    moment: str
    attempts: int


class Sender:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        resolve: Resolve,
        new_transport: Callable[[], httpx.AsyncBaseTransport] | None = None,
    ) -> None:
        self._timeout = settings.webhook_timeout_seconds
        self._allowed = parse_networks(settings.webhook_allowed_networks)
        self._agent = f"Gridwire/{version('gridwire')} (+{settings.contact_url})"
        self._clock = clock
        self._resolve = resolve
        self._new_transport = new_transport or partial(httpx.AsyncHTTPTransport, verify=httpx.create_ssl_context())

    async def send(self, attempt: Attempt) -> Outcome:
        try:
            async with asyncio.timeout(self._timeout):
                return await self._send(attempt)
        except TimeoutError:
            return Outcome(f"no answer within {self._timeout:g} s")
        except (httpx.HTTPError, OSError):
            return Outcome("the connection broke")

    async def _send(self, attempt: Attempt) -> Outcome:
        url = httpx.URL(attempt.url)
        literal = literal_address(url.host)
        if not (addresses := [literal] if literal else await self._resolve(url.raw_host.decode())):
            return Outcome("its host was not found")
        if not may_connect(addresses, () if attempt.account_id else self._allowed):
            return Outcome(NOT_PUBLIC)
        outcome = Outcome("it could not be connected to")
        addresses = addresses[:_MOST_ADDRESSES]
        for address in addresses:
            # An address that never answers must leave time for the next.
            request = self._request(attempt, url, address, self._timeout / len(addresses))
            try:
                return await self._exchange(request)
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                if _is_about_the_certificate(error):
                    outcome = Outcome("its certificate could not be verified")
        return outcome

    def _request(self, attempt: Attempt, url: httpx.URL, address: Address, connect_seconds: float) -> httpx.Request:
        body, now = body_of(attempt.moment, attempt.format), self._clock()
        headers = {
            "host": url.netloc.decode(),
            "user-agent": self._agent,
            "content-type": "application/json",
            "connection": "close",
            "webhook-id": attempt.moment_id,
            "webhook-timestamp": str(math.floor(now.timestamp())),
            "webhook-signature": Webhook(attempt.secret).sign(attempt.moment_id, now, body.decode()),
        }
        if url.userinfo:
            headers["authorization"] = f"Basic {base64.b64encode(f'{url.username}:{url.password}'.encode()).decode()}"
        # The certificate is checked against the name that is given here.
        extensions = {"sni_hostname": url.raw_host.decode(), "timeout": {"connect": connect_seconds}}
        pinned = url.copy_with(host=str(address), userinfo=b"")
        return httpx.Request("POST", pinned, headers=headers, content=body, extensions=extensions)

    async def _exchange(self, request: httpx.Request) -> Outcome:
        """The answer's body is never read."""
        async with self._new_transport() as transport:
            response = await transport.handle_async_request(request)
            await response.aclose()
        status, wait = response.status_code, 0.0
        with suppress(ValueError):
            wait = float(response.headers.get("retry-after", 0))
        words = f"HTTP {status}" + (", a redirect, which is not followed" if 300 <= status < 400 else "")
        return Outcome(words, status, wait if math.isfinite(wait) else 0)


def _is_about_the_certificate(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None

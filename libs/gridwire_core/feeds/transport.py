"""HTTP, with every failure typed and every body bounded."""

import asyncio
import ssl
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from importlib.metadata import version

import httpx
import stamina

from gridwire_core.feeds.failures import Corrupt, FeedError, NotFound, RateLimited, Refused, TooLarge, Unreachable
from gridwire_core.settings import BadSettings, Settings

MAX_JSON_BYTES = 20 * 2**20
_LONGEST_WAIT_SECONDS = 3600

stamina.instrumentation.set_on_retry_hooks([])
retried = stamina.retry(on=Unreachable, attempts=3, timeout=None, wait_initial=0.25, wait_jitter=0.25)


class Transport:
    def __init__(self, client: httpx.AsyncClient) -> None:
        self._client = client
        self._limited_until: dict[bytes, float] = {}
        self.last_body: bytes | None = None
        """What the last `get` returned, for a bug report. None if it failed."""
        self._last_headers: tuple[datetime, httpx.Headers] | None = None

    @property
    def clock_ahead(self) -> timedelta | None:
        """How far this clock is ahead of the last server's. None if that gave no date."""
        if self._last_headers is None:
            return None
        received_at, headers = self._last_headers
        try:
            ahead = received_at - parsedate_to_datetime(headers["date"])
            age = timedelta(seconds=int(headers.get("age", 0)))
        except (KeyError, ValueError, TypeError, OverflowError):
            return None
        # A cache may keep the date of the answer that it stored, so a lead of up to its age shows nothing.
        return min(ahead, max(ahead - age, timedelta(0)))

    async def get(self, url: str, headers: Mapping[str, str] = {}, seconds: float = 30) -> bytes:
        chunks: list[bytes] = []
        self.last_body = None
        await self.stream(url, chunks.append, MAX_JSON_BYTES, seconds, headers)
        self.last_body = b"".join(chunks)
        return self.last_body

    async def stream(
        self, url: str, write: Callable[[bytes], object], limit: int, seconds: float, headers: Mapping[str, str] = {}
    ) -> None:
        """Errors name the address asked for, never the signed one that it redirects to."""
        try:
            host = httpx.URL(url).netloc
            where = str(httpx.URL(url).copy_with(userinfo=b""))
            if (wait := self._limited_until.get(host, 0) - time.monotonic()) > 0:
                raise RateLimited(f"{where} is rate limited for another {wait:.0f} s", wait)
            async with asyncio.timeout(seconds), self._client.stream("GET", url, headers=headers) as response:
                self._last_headers = (datetime.now(UTC), response.headers)
                if (pause := _requested_pause(response)) is not None:
                    self._limited_until[host] = time.monotonic() + pause
                if response.status_code != httpx.codes.OK:
                    raise _failure(where, response.status_code, pause)
                await _copy_body(response, where, write, limit)
        except httpx.InvalidURL as error:
            raise Corrupt(f"{url[:100]!r} is not an address") from error
        except httpx.DecodingError as error:
            raise Corrupt(f"{where} sent a body that does not match its encoding") from error
        except (httpx.HTTPError, TimeoutError) as error:
            raise Unreachable(f"{where} could not be reached ({_cause(error)})") from error


def _cause(error: BaseException) -> str:
    """Other errors' own words are left out, since they may quote a signed address."""
    if isinstance(error, httpx.ProxyError):
        return f"the proxy refused: {str(error)[:100]}"
    inner: BaseException | None = error
    while inner := inner and (inner.__cause__ or inner.__context__):
        if isinstance(inner, ssl.SSLCertVerificationError):
            return f"its certificate is not trusted: {inner.verify_message}. SSL_CERT_FILE names the authorities"
    return type(error).__name__


async def _copy_body(response: httpx.Response, where: str, write: Callable[[bytes], object], limit: int) -> None:
    size = 0
    async for chunk in response.aiter_bytes():
        size += len(chunk)
        if size > limit:
            raise TooLarge(f"{where} is larger than {limit:,} bytes")
        write(chunk)


def _requested_pause(response: httpx.Response) -> float | None:
    """How long the server wants to be left alone, from `Retry-After` or GitHub's own headers."""
    after, reset = response.headers.get("retry-after", ""), response.headers.get("x-ratelimit-reset", "")
    if after.isdecimal() and response.status_code in (403, 429):
        return min(float(after), _LONGEST_WAIT_SECONDS)
    if response.headers.get("x-ratelimit-remaining") == "0":
        return min(max(float(reset) - time.time(), 0), _LONGEST_WAIT_SECONDS) if reset.isdecimal() else 60
    return None


def _failure(where: str, status: int, pause: float | None) -> FeedError:
    if status == 429 or (status == 403 and pause is not None):
        return RateLimited(f"{where} is rate limited (HTTP {status})", pause)
    kind = NotFound if status in (404, 410) else Unreachable if status >= 500 or status == 408 else Refused
    return kind(f"{where} answered HTTP {status}")


@asynccontextmanager
async def open_transport(settings: Settings) -> AsyncIterator[Transport]:
    # ESPN refuses both browser-like agents and bare ones. httpx drops Authorization on a redirect to another origin.
    agent = f"Gridwire/{version('gridwire')} (+{settings.contact_url})"
    timeout = httpx.Timeout(30, connect=5)
    try:
        # A simulated upstream is on this machine, where no proxy could reach it.
        client = httpx.AsyncClient(
            headers={"User-Agent": agent}, follow_redirects=True, timeout=timeout, trust_env=not settings.simulated
        )
    except (ValueError, httpx.InvalidURL):
        raise BadSettings("HTTPS_PROXY and ALL_PROXY must be http://, https:// or socks5:// URLs") from None
    async with client:
        yield Transport(client)

"""A gateway's address and key. It makes requests and reads answers, and leaves the sending to the two clients."""

import re
from dataclasses import dataclass, field

import httpx
from pydantic import SecretStr
from pydantic_core import to_json

from gridwire_client.base import Model, parsed
from gridwire_client.cache import Cache, Kept
from gridwire_client.calls import Call
from gridwire_client.errors import BadAnswer, GridwireError, NotConnected, Unavailable
from gridwire_client.problems import error_of

DEFAULT_URL = "http://127.0.0.1:8000"
DEFAULT_CACHE_BYTES = 32 * 2**20
EVENT_STREAM = "text/event-stream"

# A quiet stream still sends its position about every 15 seconds.
_SILENT_STREAM_SECONDS = 60
_KEY = re.compile("[!-~]+")
_THIS_MACHINE = ("127.0.0.1", "::1", "localhost")


@dataclass(frozen=True)
class Answer:
    body: bytes = field(repr=False)
    warnings: list[str]


class _NewKey(Model):
    key: SecretStr


class Gateway:
    def __init__(self, url: str, key: str | None, timeout: float, cache_bytes: int) -> None:
        self._url = _checked_url(url)
        self._key = None if key is None else _checked_key(key)
        self._timeout = timeout
        self._cache = Cache(cache_bytes)

    @property
    def url(self) -> str:
        return str(self._url).rstrip("/")

    @property
    def may_use_proxy(self) -> bool:
        """A proxy could not reach this machine's gateway, and would be shown the key."""
        return not (self._url.scheme == "http" and self._url.host in _THIS_MACHINE)

    def request(self, http: httpx.Client | httpx.AsyncClient, call: Call) -> tuple[httpx.Request, Kept | None]:
        """With the answer that it revalidates, which the cache may have dropped by the time the 304 comes."""
        request = self._built(http, call, "application/json", httpx.Timeout(self._timeout))
        kept = self._cache.get(str(request.url)) if call.method == "GET" else None
        if kept:
            request.headers["If-None-Match"] = kept.etag
        return request, kept

    def stream_request(self, http: httpx.Client | httpx.AsyncClient, call: Call) -> httpx.Request:
        return self._built(http, call, EVENT_STREAM, httpx.Timeout(self._timeout, read=_SILENT_STREAM_SECONDS))

    def _built(
        self, http: httpx.Client | httpx.AsyncClient, call: Call, accept: str, timeout: httpx.Timeout
    ) -> httpx.Request:
        headers, content = {"Accept": accept}, None
        if self._key:
            headers["Authorization"] = f"Bearer {self._key.get_secret_value()}"
        if call.body is not None:
            headers["Content-Type"] = "application/json"
            content = to_json(call.body)
        return http.build_request(
            call.method,
            self.url + call.path,
            params=call.parameters(),
            headers=headers,
            content=content,
            timeout=timeout,
        )

    def answer(self, call: Call, response: httpx.Response, kept: Kept | None) -> Answer:
        if response.status_code == 304 and kept:
            return Answer(kept.body, self.warnings(response))
        if not response.is_success:
            raise self.refusal(call, response)
        etag = response.headers.get("ETag")
        if etag and call.method == "GET" and "no-store" not in response.headers.get("Cache-Control", ""):
            self._cache.put(str(response.request.url), Kept(etag, response.content))
        if call.replaces_key:
            self._key = parsed(_NewKey, response.content).key
        return Answer(response.content, self.warnings(response))

    def warnings(self, response: httpx.Response) -> list[str]:
        header = response.headers.get("Gridwire-Warnings", "[]")
        try:
            return parsed(list[str], header)
        except BadAnswer:
            return [header]

    def refusal(self, call: Call, response: httpx.Response) -> GridwireError:
        return error_of(call, response, self.redacted)

    def failure(self, call: Call, error: httpx.RequestError) -> Unavailable:
        cause = self.redacted(str(error).rstrip(".") or type(error).__name__)
        if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.PoolTimeout):
            return NotConnected(f"Could not connect to {self.url}: {cause}.")
        doubt = "" if call.repeatable else " The request may have been carried out, so it was not sent again."
        return Unavailable(f"No whole answer came from {self.url}: {cause}.{doubt}")

    def redacted(self, text: str) -> str:
        return text.replace(self._key.get_secret_value(), "[key]") if self._key else text


def _checked_url(text: str) -> httpx.URL:
    """No complaint quotes the address, which might be a key in the wrong place."""
    advice = f"Write the gateway's address like {DEFAULT_URL}, with no query."
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL:
        raise ValueError(advice) from None
    if url.scheme not in ("http", "https") or not url.host or "?" in text or "#" in text:
        raise ValueError(advice)
    if url.userinfo:
        raise ValueError("The address cannot hold a login. Pass key=, or an httpx client with its own auth as http=.")
    return url


def _checked_key(key: str) -> SecretStr:
    """httpx would quote a header that it cannot send. A key read from a file often ends with a newline."""
    if not _KEY.fullmatch(key.strip()):
        raise ValueError("The key is empty, or has a character that no key has.")
    return SecretStr(key.strip())

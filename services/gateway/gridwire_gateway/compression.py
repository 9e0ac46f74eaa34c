"""Gzip, for clients that ask. A compressed answer has an ETag of its own, as caches need."""

import re
import zlib

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gridwire_gateway.priority import Priority

_SMALLEST_BYTES = 1000
_BYTES_AT_ONCE = 16_384
# A low level, since time on the event loop is scarcer than bytes.
_LEVEL = 3
_GZIP_CONTAINER = 16 + zlib.MAX_WBITS
_TAG_ENDING = '-gzip"'
_REFUSED = re.compile(r"q=0(\.0*)?")


def accepts_gzip(headers: Headers) -> bool:
    weights = {}
    for choice in ",".join(headers.getlist("accept-encoding")).lower().split(","):
        coding, _, weight = choice.partition(";")
        weights[coding.strip()] = weight.strip()
    return not _REFUSED.fullmatch(weights.get("gzip", weights.get("*", "q=0")))


def gzipped(body: bytes) -> bytes:
    return zlib.compress(body, _LEVEL, _GZIP_CONTAINER)


async def _gzipped_in_slices(body: bytes, priority: Priority) -> bytes:
    compressor = zlib.compressobj(_LEVEL, wbits=_GZIP_CONTAINER)
    starts = priority.paced(range(0, len(body), _BYTES_AT_ONCE))
    pieces = [compressor.compress(body[start : start + _BYTES_AT_ONCE]) async for start in starts]
    return b"".join([*pieces, compressor.flush()])


class Compression:
    """Routes know the plain tags alone. An answer that is sent in pieces, as a stream is, is left as it is."""

    def __init__(self, app: ASGIApp, priority: Priority) -> None:
        self._app = app
        self._priority = priority

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        asked = MutableHeaders(scope=scope)
        wanted, held = accepts_gzip(asked), ",".join(asked.getlist("if-none-match"))
        if wanted and held:
            asked["if-none-match"] = held.replace(_TAG_ENDING, '"')
        start: Message | None = None

        async def send_encoded(message: Message) -> None:
            nonlocal start
            if message["type"] == "http.response.start":
                start = message
                return
            if start is not None:
                MutableHeaders(scope=start).add_vary_header("Accept-Encoding")
                if wanted and not message.get("more_body"):
                    await self._encode(start, message, held)
                await send(start)
                start = None
            await send(message)

        await self._app(scope, receive, send_encoded)

    async def _encode(self, start: Message, content: Message, held: str) -> None:
        headers, body = MutableHeaders(scope=start), content.get("body", b"")
        if start["status"] == 200 and len(body) >= _SMALLEST_BYTES and "content-encoding" not in headers:
            content["body"] = await _gzipped_in_slices(body, self._priority)
            headers.update({"Content-Encoding": "gzip", "Content-Length": str(len(content["body"]))})
        if plain_tag := headers.get("etag"):
            gzip_tag = plain_tag.removesuffix('"') + _TAG_ENDING
            if "content-encoding" in headers or (start["status"] == 304 and gzip_tag in held):
                headers["ETag"] = gzip_tag

"""Answers that a client can revalidate."""

import hashlib

from fastapi import Request, Response

JSON = "application/json"


def is_current(request: Request, etag: str) -> bool:
    """`If-None-Match` may be a list, and compares weakly."""
    held = ",".join(request.headers.getlist("if-none-match"))
    return bool(held) and any(tag.strip().removeprefix("W/") in (etag, "*") for tag in held.split(","))


def validators(etag: str) -> dict[str, str]:
    # Caches must ask every time, since a state can lapse with no change to the game.
    return {"ETag": etag, "Cache-Control": "no-cache"}


def tagged(request: Request, body: bytes, media_type: str = JSON, headers: dict[str, str] | None = None) -> Response:
    etag = f'"{hashlib.blake2b(body + repr(headers).encode(), digest_size=12).hexdigest()}"'
    headers = validators(etag) | (headers or {})
    return Response(None, 304, headers) if is_current(request, etag) else Response(body, 200, headers, media_type)

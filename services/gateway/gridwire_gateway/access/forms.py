"""Forms that another site cannot submit: each holds a token made from a cookie that the site cannot read."""

import hmac
from urllib.parse import parse_qs, urlsplit

from fastapi import HTTPException, Request, Response

from gridwire_gateway.bodies import read_text
from gridwire_gateway.context import gateway_of

Form = dict[str, list[str]]


def token_for(cookie: str) -> str:
    return hmac.new(cookie.encode(), b"form", "sha256").hexdigest()


async def read_form(request: Request, cookie_name: str) -> Form:
    form = parse_qs(await read_text(request))
    cookie = request.cookies.get(cookie_name)
    has_token = cookie and hmac.compare_digest(field(form, "token").encode(), token_for(cookie).encode())
    if not (has_token and _is_from_here(request)):
        raise HTTPException(403, "That form is out of date, or came from another site. Open the page again.")
    return form


def field(form: Form, name: str) -> str:
    return form.get(name, [""])[0].strip()


def _is_from_here(request: Request) -> bool:
    """A site on a sibling host or port can plant a cookie, so the browser's own word is asked for too."""
    if site := request.headers.get("sec-fetch-site"):
        return site in ("same-origin", "none")
    if (origin := request.headers.get("origin")) is None:
        return True
    public = gateway_of(request).settings.gateway_url
    return origin.partition("://")[2] in {request.headers.get("host"), public and urlsplit(public).netloc}


def set_cookie(request: Request, response: Response, name: str, value: str, seconds: int | None = None) -> None:
    addresses = (request.url.scheme, request.headers.get("origin"), gateway_of(request).settings.gateway_url)
    is_secure = any(address and address.startswith("https") for address in addresses)
    response.set_cookie(name, value, seconds, secure=is_secure, httponly=True, samesite="lax")

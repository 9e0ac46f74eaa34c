"""With `GRIDWIRE_ACCESS=keys` nothing passes without a key or a sign-in. An account's own routes never do."""

import asyncio
import json
import math
import time
from urllib.parse import quote

from fastapi import HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gridwire_accounts.keys import Caller, hashed, hashed_token
from gridwire_core.errors import Outage
from gridwire_core.metrics import GATEWAY_REFUSALS
from gridwire_core.service import background
from gridwire_gateway.access.keeper import Keeper
from gridwire_gateway.api.changes import wants_stream
from gridwire_gateway.paths import is_feed
from gridwire_gateway.problems import refusal, unavailable

COOKIE = "gridwire_sign_in"
SIGN_IN = "/account/sign-in"
DISABLED = "This account is disabled. Its operator can enable it."

_FOR_ANYONE = frozenset({"/privacy", "/openapi.json", "/favicon.ico", SIGN_IN})
_NO_ACCOUNTS = "This Gridwire is open, and has no accounts. They need GRIDWIRE_ACCOUNTS_DATABASE_URL."
_CHALLENGE = {"WWW-Authenticate": "Bearer"}
_REVOKED = f"event: revoked\ndata: {json.dumps({'detail': 'The key is no longer in force.'})}\n\n".encode()
_STREAM_RETRY_SECONDS = 5


class Guard:
    def __init__(self, app: ASGIApp, keeper: Keeper | None, needs_keys: bool) -> None:
        self._app = app
        self._keeper = keeper
        self._needs_keys = needs_keys
        for limit in ("rate", "account_streams"):
            GATEWAY_REFUSALS.labels(limit)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"]
        is_own = path.startswith(("/v1/account", "/account"))
        is_free = not (self._needs_keys or is_own) or path in _FOR_ANYONE or path.startswith("/static/")
        if is_free and (self._keeper or not is_own):
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        try:
            keeper, secret_hash, caller = await self._admit(request)
        except HTTPException as error:
            await (await _turn_away(request, error))(scope, receive, send)
            return
        except Outage:
            await (await unavailable(request, "Keys cannot be checked now. Try again shortly."))(scope, receive, send)
            return
        scope["caller"] = caller
        if is_feed(path) and wants_stream(request):
            await self._stream(keeper, secret_hash, caller, request, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _admit(self, request: Request) -> tuple[Keeper, bytes, Caller]:
        if (keeper := self._keeper) is None:
            raise HTTPException(404, _NO_ACCOUNTS)
        if (secret_hash := _secret_hash(request)) is None:
            raise HTTPException(401, "Send a key, as `Authorization: Bearer KEY`.", _CHALLENGE)
        if (caller := await keeper.caller(secret_hash)) is None:
            raise HTTPException(401, "That key is unknown, or no longer in force.", _CHALLENGE)
        if caller.is_disabled:
            raise HTTPException(403, DISABLED)
        if wait := keeper.spend(caller):
            GATEWAY_REFUSALS.labels("rate").inc()
            detail = f"This account may make {caller.limits.requests_per_minute} requests a minute."
            raise HTTPException(429, detail, {"Retry-After": str(math.ceil(wait))})
        return keeper, secret_hash, caller

    async def _stream(
        self, keeper: Keeper, secret_hash: bytes, caller: Caller, request: Request, receive: Receive, send: Send
    ) -> None:
        if keeper.streams[caller.account_id] >= caller.limits.streams:
            GATEWAY_REFUSALS.labels("account_streams").inc()
            detail = f"This account may have {caller.limits.streams} streams open."
            error = HTTPException(429, detail, {"Retry-After": str(_STREAM_RETRY_SECONDS)})
            await (await refusal(request, error))(request.scope, receive, send)
            return
        keeper.streams[caller.account_id] += 1
        try:
            await _WatchedStream(keeper, secret_hash, send).run(self._app, request.scope, receive)
        finally:
            keeper.streams[caller.account_id] -= 1


class _WatchedStream:
    """Its key is looked up again before each piece is sent, and each second between them."""

    def __init__(self, keeper: Keeper, secret_hash: bytes, send: Send) -> None:
        self._keeper = keeper
        self._secret_hash = secret_hash
        self._send = send
        self._is_open = False

    async def run(self, app: ASGIApp, scope: Scope, receive: Receive) -> None:
        async def answer() -> None:
            await app(scope, receive, self._send_if_in_force)

        async with background(answer(), self._until_revoked()) as (answering, watching):
            await asyncio.wait([answering, watching], return_when=asyncio.FIRST_COMPLETED)
            if answering.done():
                answering.result()
                return
        if self._is_open:
            await self._send({"type": "http.response.body", "body": _REVOKED})

    async def _send_if_in_force(self, message: Message) -> None:
        if message.get("more_body"):
            # The watcher ends the stream if the key is revoked. If it only cannot be checked, the piece waits.
            while not await self._is_in_force():
                await _next_second()
        self._is_open = message["type"] == "http.response.start" or bool(message.get("more_body"))
        await self._send(message)

    async def _until_revoked(self) -> None:
        await _next_second()
        while await self._is_in_force() is not False:
            await _next_second()

    async def _is_in_force(self) -> bool | None:
        try:
            caller = await self._keeper.caller(self._secret_hash)
        except Outage:
            return None
        return caller is not None and not caller.is_disabled


async def _next_second() -> None:
    """Every stream wakes at once, so they share one lookup."""
    await asyncio.sleep(1 - time.monotonic() % 1)


def _secret_hash(request: Request) -> bytes | None:
    """A browser sends its cookie unasked, so on the API a cookie reads data and does nothing more."""
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return hashed(key.strip())
    path = request.scope["path"]
    if path.startswith("/v1/account") or (path.startswith("/v1") and request.method != "GET"):
        return None
    return hashed_token(token) if (token := request.cookies.get(COOKIE)) else None


async def _turn_away(request: Request, error: HTTPException) -> Response:
    path, query = request.scope["path"], request.scope["query_string"].decode("latin-1")
    if error.status_code != 401 or path.startswith("/v1"):
        return await refusal(request, error)
    wanted = (path + (f"?{query}" if query else "")) if request.method == "GET" else "/account"
    return RedirectResponse(f"{SIGN_IN}?next={quote(wanted)}", 303, {"Cache-Control": "no-store"})


def caller_of(request: Request) -> Caller:
    caller: Caller = request.scope["caller"]
    return caller

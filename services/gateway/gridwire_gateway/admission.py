"""Who is let in. Game polls always are. Streams are counted, and every other request takes its league's turn."""

import asyncio
import math
import time
from collections import Counter
from typing import Literal

import structlog
from fastapi import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gridwire_core.metrics import GATEWAY_REFUSALS
from gridwire_gateway.api.changes import wants_stream
from gridwire_gateway.paths import is_feed, is_game_poll, league_at
from gridwire_gateway.priority import Priority
from gridwire_gateway.problems import unavailable
from gridwire_schemas.base import LEAGUE_NAMES

log = structlog.get_logger()

Limit = Literal["streams", "waiting"]

_AT_WORK = 8
_LONGEST_WAIT_SECONDS = 5
_REPORT_AGAIN_SECONDS = 10
_REFUSALS: dict[Limit, str] = {
    "streams": "This gateway holds as many streams as it can. Try again shortly, or read /v1/changes as pages.",
    "waiting": "Too many requests are waiting. Try again shortly.",
}


class Admission:
    def __init__(self, app: ASGIApp, priority: Priority, most_streams: int, most_waiting: int) -> None:
        self._app = app
        self._priority = priority
        self._most: dict[Limit, int] = {"streams": most_streams, "waiting": most_waiting}
        self._streams = 0
        self._waiting: Counter[str] = Counter()
        # A league whose queries hang must not use up another's turns.
        self._turns = {league: asyncio.Semaphore(_AT_WORK) for league in LEAGUE_NAMES}
        self._unreported: Counter[Limit] = Counter()
        self._reported_at = dict.fromkeys(self._most, -math.inf)
        for limit in self._most:
            GATEWAY_REFUSALS.labels(limit)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if is_game_poll(scope["path"]):
            with self._priority.poll():
                await self._app(scope, receive, send)
        elif is_feed(scope["path"]) and wants_stream(Request(scope)):
            await self._stream(scope, receive, send)
        elif await self._take_turn(league := league_at(scope["path"])):
            await self._work(league, scope, receive, send)
        else:
            await self._refuse("waiting", scope, receive, send)

    async def _stream(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._streams >= self._most["streams"]:
            await self._refuse("streams", scope, receive, send)
            return
        self._streams += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._streams -= 1

    async def _take_turn(self, league: str) -> bool:
        if self._waiting[league] >= self._most["waiting"]:
            return False
        self._waiting[league] += 1
        try:
            async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                return await self._turns[league].acquire()
        except TimeoutError:
            return False
        finally:
            self._waiting[league] -= 1

    async def _work(self, league: str, scope: Scope, receive: Receive, send: Send) -> None:
        """The turn ends when the answer is ready, so a client that is slow to read it keeps nobody waiting."""
        working = True

        def end_turn() -> None:
            nonlocal working
            if working:
                working = False
                self._turns[league].release()

        async def send_answer(message: Message) -> None:
            end_turn()
            await send(message)

        try:
            await self._priority.give_way()
            await self._app(scope, receive, send_answer)
        finally:
            end_turn()

    async def _refuse(self, limit: Limit, scope: Scope, receive: Receive, send: Send) -> None:
        GATEWAY_REFUSALS.labels(limit).inc()
        self._unreported[limit] += 1
        if (now := time.monotonic()) - self._reported_at[limit] >= _REPORT_AGAIN_SECONDS:
            self._reported_at[limit] = now
            log.warning("request.refused", limit=limit, most=self._most[limit], refused=self._unreported.pop(limit))
        response = await unavailable(Request(scope), _REFUSALS[limit])
        # Kept alive, the connection would hold one of the files that we are short of.
        response.headers["Connection"] = "close"
        await response(scope, receive, send)

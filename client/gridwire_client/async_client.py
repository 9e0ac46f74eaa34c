"""The client for asyncio, line for line the twin of the blocking one."""

from asyncio import sleep
from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing
from itertools import count
from typing import Self

import httpx

from gridwire_client.async_routes import AsyncRoutes
from gridwire_client.base import T, parsed
from gridwire_client.calls import Call, changes_of
from gridwire_client.changes import Change, ChangePage
from gridwire_client.errors import GridwireError, Unavailable, warn
from gridwire_client.event_stream import FrameParser
from gridwire_client.gateway import DEFAULT_CACHE_BYTES, DEFAULT_URL, Answer, Gateway
from gridwire_client.paging import Pages
from gridwire_client.position import Position, latest
from gridwire_client.retries import Retries
from gridwire_client.rows import M, Rows


class AsyncGridwire(AsyncRoutes):
    """A Gridwire gateway, with the arguments and methods of `Gridwire`. The tasks of one loop may share it."""

    def __init__(
        self,
        url: str = DEFAULT_URL,
        *,
        key: str | None = None,
        timeout: float = 30,
        retries: int = 3,
        max_wait: float = 60,
        cache_bytes: int = DEFAULT_CACHE_BYTES,
        http: httpx.AsyncClient | None = None,
    ) -> None:
        self._gateway = Gateway(url, key, timeout, cache_bytes)
        self._retries = Retries(retries, max_wait)
        self._owns_http = http is None
        self._http = http or httpx.AsyncClient(trust_env=self._gateway.may_use_proxy)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._gateway.url!r})"

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_exception: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        if self._owns_http:
            await self._http.aclose()

    def changes(
        self,
        cursor: str | None = None,
        *,
        league: str = "nfl",
        topic: str | Iterable[str] | None = None,
        live: bool = False,
        team: str | Iterable[str] | None = None,
        game_id: str | Iterable[str] | None = None,
        player_id: str | Iterable[str] | None = None,
        follow: bool = True,
    ) -> "AsyncFeed":
        """The change feed, for `async for`. `Gridwire.changes` describes the arguments."""
        query = {"topic": topic, "live": live or None, "team": team, "game_id": game_id, "player_id": player_id}
        return AsyncFeed(
            self, Position(self._gateway, self._retries, Call("GET", changes_of(league), query), cursor), follow
        )

    async def latest_cursor(self, league: str = "nfl") -> str:
        """Where the feed ends now. Take it before reading data, and follow from it to miss nothing."""
        return (await self._one(latest(league), ChangePage)).cursor

    async def _one(self, call: Call, shape: type[T]) -> T:
        return parsed(shape, await self._body(call))

    async def _body(self, call: Call) -> bytes:
        answer = await self._answer(call)
        for warning in answer.warnings:
            warn(warning)
        return answer.body

    async def _rows(self, call: Call, model: type[M], limit: int | None, cursor: str | None) -> Rows[M]:
        pages = Pages(call, model, limit, cursor)
        while pages.wanted:
            pages.add(await self._answer(pages.wanted))
        return pages.rows

    async def _answer(self, call: Call) -> Answer:
        tries = count()
        while True:
            try:
                return await self._try_once(call)
            except GridwireError as error:
                if (seconds := self._retries.pause(call, error, next(tries))) is None:
                    raise
            await sleep(seconds)

    async def _try_once(self, call: Call) -> Answer:
        request, kept = self._gateway.request(self._http, call)
        try:
            response = await self._http.send(request, follow_redirects=False)
        except httpx.RequestError as error:
            raise self._gateway.failure(call, error) from None
        return self._gateway.answer(call, response, kept)

    async def _stream_once(self, position: Position) -> AsyncGenerator[Change, None]:
        """It always ends in an error, since a stream has no end of its own."""
        call, parser = position.stream_call(), FrameParser()
        request = self._gateway.stream_request(self._http, call)
        try:
            async with aclosing(await self._http.send(request, stream=True, follow_redirects=False)) as response:
                if not response.is_success:
                    await response.aread()
                    raise self._gateway.refusal(call, response)
                position.connected(response)
                async for chunk in response.aiter_bytes():
                    for change in position.through_frames(parser.frames(chunk)):
                        yield change
        except httpx.RequestError as error:
            raise self._gateway.failure(call, error) from None
        raise Unavailable("The gateway ended the stream.")


class AsyncFeed:
    """Changes, in order. Leaving a loop closes its connection, and the next loop goes on from there."""

    def __init__(self, client: AsyncGridwire, position: Position, follow: bool) -> None:
        self._client = client
        self._position = position
        self._follow = follow

    @property
    def cursor(self) -> str | None:
        """Just after the last change that was given. Save it, and pass it to `changes` to resume."""
        return self._position.cursor

    def __aiter__(self) -> AsyncGenerator[Change, None]:
        self._position.begin()
        return self._followed() if self._follow else self._until_caught_up()

    async def _followed(self) -> AsyncGenerator[Change, None]:
        while True:
            try:
                async with aclosing(self._client._stream_once(self._position)) as changes:
                    async for change in changes:
                        yield change
            except GridwireError as error:
                if (seconds := self._position.pause(error)) is None:
                    raise
                await sleep(seconds)

    async def _until_caught_up(self) -> AsyncGenerator[Change, None]:
        while True:
            for change in self._position.through_page(await self._client._answer(self._position.page_call())):
                yield change
            if self._position.caught_up:
                return

"""The blocking client. It only sends and waits: what to send, and what an answer means, it shares with its twin."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import count
from time import sleep
from typing import Self

import httpx

from gridwire_client.base import T, parsed
from gridwire_client.calls import Call, changes_of
from gridwire_client.changes import Change, ChangePage
from gridwire_client.errors import GridwireError, Unavailable, warn
from gridwire_client.event_stream import FrameParser
from gridwire_client.gateway import DEFAULT_CACHE_BYTES, DEFAULT_URL, Answer, Gateway
from gridwire_client.paging import Pages
from gridwire_client.position import Position, latest
from gridwire_client.retries import Retries
from gridwire_client.routes import Routes
from gridwire_client.rows import M, Rows


class Gridwire(Routes):
    """A Gridwire gateway. Threads may share one.

    Args:
        url: The gateway's address, without `/v1`.
        key: An account's key, for a gateway that asks for one.
        timeout: The seconds to wait for a connection, and for each piece of an answer.
        retries: How many times a request is sent again, where that is safe.
        max_wait: The longest wait between two tries, in seconds.
        cache_bytes: The most that is kept of answers, to revalidate by their ETags. Zero keeps none.
        http: An httpx client of your own, for a proxy or a private authority. It is yours to close.
    """

    def __init__(
        self,
        url: str = DEFAULT_URL,
        *,
        key: str | None = None,
        timeout: float = 30,
        retries: int = 3,
        max_wait: float = 60,
        cache_bytes: int = DEFAULT_CACHE_BYTES,
        http: httpx.Client | None = None,
    ) -> None:
        self._gateway = Gateway(url, key, timeout, cache_bytes)
        self._retries = Retries(retries, max_wait)
        self._owns_http = http is None
        self._http = http or httpx.Client(trust_env=self._gateway.may_use_proxy)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._gateway.url!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._owns_http:
            self._http.close()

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
    ) -> "Feed":
        """The change feed, to loop over. It reconnects by itself, with no gap and no repeat.

        Args:
            cursor: Where to resume. `now` skips the past. Default: the oldest change that is kept.
            league: Whose feed it is: `nfl`, `nba` or `mlb`.
            topic: Only these topics, such as `games`.
            live: Include live data, which is provisional.
            team: Only changes about this team.
            game_id: Only changes about this game.
            player_id: Only changes about this player.
            follow: Wait for more. With False, the loop ends once it has caught up.
        """
        query = {"topic": topic, "live": live or None, "team": team, "game_id": game_id, "player_id": player_id}
        return Feed(
            self, Position(self._gateway, self._retries, Call("GET", changes_of(league), query), cursor), follow
        )

    def latest_cursor(self, league: str = "nfl") -> str:
        """Where the feed ends now. Take it before reading data, and follow from it to miss nothing."""
        return self._one(latest(league), ChangePage).cursor

    def _one(self, call: Call, shape: type[T]) -> T:
        return parsed(shape, self._body(call))

    def _body(self, call: Call) -> bytes:
        answer = self._answer(call)
        for warning in answer.warnings:
            warn(warning)
        return answer.body

    def _rows(self, call: Call, model: type[M], limit: int | None, cursor: str | None) -> Rows[M]:
        pages = Pages(call, model, limit, cursor)
        while pages.wanted:
            pages.add(self._answer(pages.wanted))
        return pages.rows

    def _answer(self, call: Call) -> Answer:
        tries = count()
        while True:
            try:
                return self._try_once(call)
            except GridwireError as error:
                if (seconds := self._retries.pause(call, error, next(tries))) is None:
                    raise
            sleep(seconds)

    def _try_once(self, call: Call) -> Answer:
        request, kept = self._gateway.request(self._http, call)
        try:
            response = self._http.send(request, follow_redirects=False)
        except httpx.RequestError as error:
            raise self._gateway.failure(call, error) from None
        return self._gateway.answer(call, response, kept)

    def _stream_once(self, position: Position) -> Iterator[Change]:
        """It always ends in an error, since a stream has no end of its own."""
        call, parser = position.stream_call(), FrameParser()
        request = self._gateway.stream_request(self._http, call)
        try:
            with closing(self._http.send(request, stream=True, follow_redirects=False)) as response:
                if not response.is_success:
                    response.read()
                    raise self._gateway.refusal(call, response)
                position.connected(response)
                for chunk in response.iter_bytes():
                    yield from position.through_frames(parser.frames(chunk))
        except httpx.RequestError as error:
            raise self._gateway.failure(call, error) from None
        raise Unavailable("The gateway ended the stream.")


class Feed:
    """Changes, in order. Leaving a loop closes its connection, and the next loop goes on from there."""

    def __init__(self, client: Gridwire, position: Position, follow: bool) -> None:
        self._client = client
        self._position = position
        self._follow = follow

    @property
    def cursor(self) -> str | None:
        """Just after the last change that was given. Save it, and pass it to `changes` to resume."""
        return self._position.cursor

    def __iter__(self) -> Generator[Change, None, None]:
        self._position.begin()
        return self._followed() if self._follow else self._until_caught_up()

    def _followed(self) -> Generator[Change, None, None]:
        while True:
            try:
                yield from self._client._stream_once(self._position)
            except GridwireError as error:
                if (seconds := self._position.pause(error)) is None:
                    raise
                sleep(seconds)

    def _until_caught_up(self) -> Generator[Change, None, None]:
        while True:
            yield from self._position.through_page(self._client._answer(self._position.page_call()))
            if self._position.caught_up:
                return

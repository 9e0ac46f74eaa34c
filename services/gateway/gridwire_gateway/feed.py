"""The change feed. One loop reads the outbox for a league's streams, and each holds nothing but its position."""

import asyncio
import json
import time
from bisect import bisect_right
from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_core.errors import Outage
from gridwire_core.league import League
from gridwire_core.metrics import FEED_CLIENTS
from gridwire_core.service import Runtime
from gridwire_gateway.live import read_with_live
from gridwire_gateway.shared_reads import Coalesced
from gridwire_leagues import LEAGUES
from gridwire_schemas.base import NFL, lane_label
from gridwire_schemas.topics import CHANGE_FEED

SQL = load_queries(__file__)

EXPIRED = "The cursor has expired, so changes may have been missed. Read the games again, and resume from `now`."
_POLL_SECONDS = 0.1
_KEEP_ALIVE_SECONDS = 15
_RECENT_EVENTS = 4096
_EVENTS_AT_ONCE = 200


class CursorExpired(Exception):
    """It is older than what is kept, or from another database."""


@dataclass(frozen=True, slots=True)
class Entry:
    position: int
    topic: str
    json: str
    frame: bytes
    teams: Sequence[str]
    game_id: str | None
    players: Sequence[str]


@dataclass(frozen=True)
class Wanted:
    """The events of these topics that are about one of each list that is given."""

    topics: Collection[str]
    teams: Sequence[str] | None = None
    game_ids: Sequence[str] | None = None
    players: Sequence[str] | None = None

    def takes(self, entry: Entry) -> bool:
        return (
            entry.topic in self.topics
            and (self.teams is None or any(team in self.teams for team in entry.teams))
            and (self.game_ids is None or entry.game_id in self.game_ids)
            and (self.players is None or any(player in self.players for player in entry.players))
        )


@dataclass(frozen=True)
class Batch:
    entries: list[Entry]
    position: int
    """Everything up to here has been considered."""
    more: bool


class Feed:
    def __init__(self, runtime: Runtime, database: Database) -> None:
        self._runtime = runtime
        self._database = database
        self._events = _events_query(LEAGUES[database.league])
        self._everything = Wanted([topic.name for topic in CHANGE_FEED if topic.league == database.league])
        self._bounds = Coalesced(self._read_bounds)
        self._streams = 0
        self._recent: list[Entry] = []
        self._covered: tuple[int, int] | None = None
        """`_recent` holds every event after the first of these positions, up to the second."""
        self._news = asyncio.Event()
        self._rung_at = time.monotonic()
        self._wanted = asyncio.Event()

    async def read(self, after: int | None, wanted: Wanted, most: int) -> Batch:
        """From the oldest event kept if `after` is None. With `most` 0, only where the feed ends now."""
        async with read_with_live(self._database) as connection:
            ((horizon, end),) = await connection.fetch(SQL["bounds"])
            if after is not None and not horizon <= after <= end:
                raise CursorExpired
            about = (wanted.teams, wanted.game_ids, wanted.players)
            asked = (after or horizon, list(wanted.topics), most + 1, *about)
            rows = await connection.fetch(self._events, *asked) if most else []
        entries = [_entry(*row) for row in rows[:most]]
        return Batch(entries, entries[-1].position, True) if len(rows) > most else Batch(entries, end, False)

    async def start(self, after: int | None, skip_past: bool) -> int:
        """Where a stream begins. A crowd that connects at once shares the lookup."""
        horizon, end = await self._bounds(None)
        if after is not None and not horizon <= after <= end:
            raise CursorExpired
        return end if skip_past else after or horizon

    async def _read_bounds(self, _key: None) -> tuple[int, int]:
        async with read_with_live(self._database) as connection:
            ((horizon, end),) = await connection.fetch(SQL["bounds"])
        return horizon, end

    async def run(self) -> None:
        try:
            await self._runtime.repeat(
                lane_label(self._database.league, "feed"), self._advance, _POLL_SECONDS, self._wanted
            )
        finally:
            self._ring()

    async def _advance(self) -> None:
        if time.monotonic() - self._rung_at > _KEEP_ALIVE_SECONDS:
            self._ring()
        if not self._streams:
            self._recent, self._covered = [], None
            return
        try:
            after, most = (self._covered[1], 1000) if self._covered else (None, 0)
            batch = await self.read(after, self._everything, most)
        except CursorExpired:
            self._recent, self._covered = [], None
            return
        if self._covered is None or batch.position != self._covered[1]:
            start = self._covered[0] if self._covered else batch.position
            self._recent += batch.entries
            if (surplus := len(self._recent) - _RECENT_EVENTS) > 0:
                start = self._recent[surplus - 1].position
                del self._recent[:surplus]
            self._covered = (start, batch.position)
            self._ring()
        if batch.more:
            self._wanted.set()

    def _ring(self) -> None:
        news, self._news, self._rung_at = self._news, asyncio.Event(), time.monotonic()
        news.set()

    async def stream(self, position: int, wanted: Wanted) -> AsyncIterator[bytes]:
        """A client that is slow is simply not asked for more, and one that falls behind reads from the database."""
        self._streams += 1
        FEED_CLIENTS.inc()
        try:
            yield b"retry: 2000\nid: %d\n\n" % position
            sent_at = time.monotonic()
            while not self._runtime.stopping.is_set():
                news, batch = self._news, await self._next_batch(position, wanted)
                position = batch.position
                if batch.entries or time.monotonic() - sent_at >= _KEEP_ALIVE_SECONDS / 2:
                    # The bare id keeps a quiet stream alive, and its cursor from expiring.
                    yield _joined(*(entry.frame for entry in batch.entries)) or b"id: %d\n\n" % position
                    sent_at = time.monotonic()
                if not batch.more:
                    await news.wait()
        except CursorExpired:
            yield f"event: expired\ndata: {json.dumps({'detail': EXPIRED})}\n\n".encode()
        finally:
            self._streams -= 1
            FEED_CLIENTS.dec()

    async def _next_batch(self, position: int, wanted: Wanted) -> Batch:
        if self._covered is None:
            return Batch([], position, more=False)
        start, end = self._covered
        if position < start:
            try:
                return await self.read(position, wanted, _EVENTS_AT_ONCE)
            except Outage:
                await asyncio.sleep(1)
                return Batch([], position, more=True)
        first = bisect_right(self._recent, position, key=attrgetter("position"))
        entries = self._recent[first : first + _EVENTS_AT_ONCE]
        more = first + _EVENTS_AT_ONCE < len(self._recent)
        reached = entries[-1].position if more else max(position, end)
        return Batch(list(filter(wanted.takes, entries)), reached, more)


@lru_cache(maxsize=8)
def _joined(*frames: bytes) -> bytes:
    """The server holds each stream's last piece until its next, so streams that are level share theirs."""
    return b"".join(frames)


def _events_query(league: League) -> str:
    lines = " || ".join(f'@.part == "{part.name}"' for part in league.parts if "player_id" in part.model.model_fields)
    if league.name == NFL:
        return SQL["events"].format(role_at=1, teams=SQL["teams_in_key"], player=SQL["player"], lines=lines)
    role_at = len(f"{league.name}.") + 1
    return SQL["events"].format(role_at=role_at, teams=SQL["teams_of_game"], player=SQL["player_of_line"], lines=lines)


def _entry(position: int, topic: str, text: str, teams: list[str], game_id: str | None, players: list[str]) -> Entry:
    return Entry(position, topic, text, f"id: {position}\ndata: {text}\n\n".encode(), teams, game_id, players)
